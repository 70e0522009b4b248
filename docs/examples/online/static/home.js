// The home page: this browser's tables, and the form that opens a new one.
// The presets come from the server, which also checks the rules.

import { $, card, el, notify } from "./dom.js";
import { GAMES, gameName, listed } from "./words.js";

const UNREACHABLE = "The server cannot be reached.";

const form = $("rules");
const numbers = [...form.querySelectorAll("input")];
const menus = [...form.querySelectorAll("[data-options]")];

const optionsOf = (field) =>
  numbers.includes(field) ? { [field.name]: field.value ? Number(field.value) : null } : JSON.parse(field.value || "{}");

export async function showHome(token, goTo) {
  const presets = await fetch("/presets").then((reply) => reply.json(), () => notify(UNREACHABLE, { lasting: true }));
  if (!presets) return;
  await listTables(token);
  onpageshow = ({ persisted }) => persisted && listTables(token); // Back may restore the page as it was left.
  const changed = new Set(); // Choosing another game leaves these fields as they are.
  form.oninput = ({ target }) => {
    changed.add(target);
    notify("");
    for (const field of form.elements) field.ariaInvalid = null;
  };

  form.preset.append(...Object.keys(presets).map((name) => el("option", { value: name }, GAMES[name] ?? name)));
  form.preset.value = "INTERNET";
  form.preset.onchange = () => {
    const rules = presets[form.preset.value];
    const fits = ({ value }) => Object.entries(JSON.parse(value)).every(([name, set]) => rules[name] === set);
    for (const input of numbers) if (!changed.has(input)) input.value = rules[input.name] ?? "";
    for (const menu of menus) if (!changed.has(menu)) menu.selectedIndex = [...menu.options].findIndex(fits);
  };
  form.preset.onchange();

  let opening = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (opening) return;
    opening = true;
    const rules = Object.assign({}, presets[form.preset.value], ...[...numbers, ...menus].map(optionsOf));
    try {
      const reply = await (await fetch("/tables", { method: "POST", body: JSON.stringify({ token, rules }) })).json();
      if (reply.url) return goTo(reply.url);
      notify(reply.options?.length ? markConflict(reply.options) : reply.message, { lasting: true });
    } catch {
      notify(UNREACHABLE);
    }
    opening = false;
  };

  $("fan").append(...["TS", "JD", "QC", "KH", "AS"].map((code) => card(code)));
  $("home").hidden = false;
}

async function listTables(token) {
  const tables = await fetch("/my-tables", { method: "POST", body: JSON.stringify({ token }) }).then((reply) => reply.json(), () => []);
  const link = (table) => el(
    "a",
    { class: "button", href: table.url },
    el("span", { class: "name" }, table.names.length ? table.names.flatMap((name) => [", ", el("bdi", {}, name)]).slice(1) : "Nobody is seated yet"),
    el("small", {}, gameName(table).split(":")[0], " · ", table.round_number ? `Round ${table.round_number}` : "Not started", table.your_turn && el("b", {}, " · Your turn")),
  );
  $("tables").replaceChildren(...tables.map((table) => el("li", {}, link(table))));
  $("mine").hidden = !tables.length;
}

// Mark the fields that set the options at fault, and say what is wrong in the form's own words.
function markConflict(options) {
  const fieldOf = (option) => [...numbers, ...menus].find((field) => option in optionsOf(field)) ?? form.preset;
  const fields = [...new Set(options.map(fieldOf))];
  for (const field of fields) field.ariaInvalid = "true";
  (fields.find((field) => field !== form.preset) ?? form.preset).focus();
  if (fields.every((field) => numbers.includes(field))) return "Give a target score or a round limit, so that the game can end.";
  const choice = (field) => field.selectedOptions?.[0].text ?? (field.value || "None");
  const named = fields.map((field) => `${field.labels[0].firstChild.data.trim()} “${choice(field)}”`);
  return `${listed(named, "and")} do not go together. Change a field that is marked.`;
}
