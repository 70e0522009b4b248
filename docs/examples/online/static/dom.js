// Helpers that build the page's elements. Text only ever becomes a text node, so a name cannot be markup.

import { JOKERS, capitalized, cardName, suitOf } from "./words.js";

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

// Replace an element's children. One that has not changed stays, so that it keeps the focus and is not animated again.
export function fill(parent, ...children) {
  const wanted = el("div", {}, ...children).childNodes;
  const kept = [...parent.childNodes];
  [...wanted].forEach((node, place) => {
    if (!kept[place]) parent.append(node);
    else if (!kept[place].isEqualNode(node)) kept[place].replaceWith(node);
    delete kept[place];
  });
  kept.forEach((node) => node.remove());
}

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

let fading;
export function notify(text, { lasting = false } = {}) {
  clearTimeout(fading);
  $("notice").textContent = capitalized(text);
  if (text && !lasting) fading = setTimeout(notify, 5000, "");
}

// A click may put a new button under the pointer. Cover the spot briefly, so that a double click cannot hit it.
// A button that stays in its place needs no cover.
const DOUBLE_CLICK = 700;
export function guardAgainstDoubleClick({ target, detail, clientX, clientY }) {
  if (!detail || !target.closest("button:not([data-stays])")) return;
  const cover = document.body.appendChild(el("div", { class: "shield", onmousedown: () => false }));
  cover.style.translate = `${clientX}px ${clientY}px`;
  setTimeout(() => cover.remove(), DOUBLE_CLICK);
}

// A modal dialog lies above the page, so the cover moves into it.
export function ask(dialog) {
  dialog.append(...document.querySelectorAll(".shield"));
  dialog.showModal();
}

function picture(id) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS($("pictures").namespaceURI, tag));
  use.setAttribute("href", `#${id}`);
  svg.append(use);
  return svg;
}

// A card such as "AS". With a frame, it shows whether it is a trump. With attributes, it is a button.
export function card(code, frame, { isNew, ...attributes } = {}) {
  const [rank, suit] = code;
  const index = JOKERS[code] ? code : rank.replace("T", "10");
  const red = "DH".includes(suit) || code === "BJ";
  const trump = frame && suitOf(frame, code) === "S";
  const look = classes({ card: true, red, trump, new: isNew, court: "JQK".includes(rank) || JOKERS[code] });
  const label = [cardName(code), trump && "trump", isNew && "new"].filter(Boolean).join(", ");
  const isButton = Object.keys(attributes).length > 0;
  return el(
    isButton ? "button" : "span",
    { class: look, "data-card": code, "aria-label": label, role: !isButton && "img", ...attributes },
    el("span", { class: "index" }, index, picture(suit)),
    el("span", { class: "face" }, picture(suit)),
    frame?.view.rules.top_trumps.includes(code) && el("span", { class: "top" }, picture("S")),
  );
}

export const backs = (count) => Array.from({ length: count }, () => el("span", { class: "card back" }));
