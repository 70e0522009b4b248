// Being at a table: frames come in and are drawn, clicks and keys go out as messages.

import { $, notify } from "./dom.js";
import { drawLog, roundAfter } from "./log.js";
import { refusal } from "./reasons.js";
import { drawSheet } from "./sheet.js";
import { connect, send } from "./socket.js";
import { drawTable } from "./table.js";

const LOST = "The connection is lost. Trying again…";

let shown; // The frame on the screen, with `about` the rules, the `round`'s events, and why it is `offline`.
let waiting; // Frames that wait while a finished trick is left to be seen.
let holding; // The timer for that.
let unanswered; // The message on its way.

export function joinTable(memory, goTo) {
  [shown, waiting, holding, unanswered] = [undefined, [], clearTimeout(holding), undefined];
  notify("");
  $("home").hidden = $("game").hidden = true;
  $("name").value = memory.playerName ?? "";
  $("name").oninput = () => (memory.playerName = $("name").value);
  $("name").onkeydown = ({ key }) => {
    if (key === "Enter") $("seats").querySelector(".sit")?.click();
  };
  $("link").value = location.href;
  $("link").onfocus = () => $("link").select();
  $("invite").onclick = invite;
  $("game").onclick = (event) => click(event, goTo);
  document.onkeydown = press;
  connect(memory.token, (frame) => hear(frame, goTo), lose);
}

function hear(frame, goTo) {
  const asked = unanswered;
  unanswered = undefined;
  if (frame.type === "error") {
    if (frame.reason === "bad_name") $("name").focus();
    return notify(refusal(shown, frame));
  }
  if (frame.rematch && shown && !shown.rematch) {
    goTo(frame.rematch);
    return notify("A rematch begins.");
  }
  if (frame.log) { // The first frame of a connection.
    if ($("notice").textContent === LOST) notify(asked?.turn === frame.turn ? "Your move did not arrive. Please make it again." : "");
    askAboutRules();
  }
  waiting.push(frame);
  if (!holding) catchUp();
}

function lose(error) {
  const offline = error ? refusal(shown, error) : LOST;
  while (waiting.length) catchUp();
  holding = clearTimeout(holding);
  notify(offline, { lasting: true });
  $("nowhere").hidden = !error;
  if (error) $("game").hidden = $("invite").hidden = true;
  else if (shown) drawTable((shown = { ...shown, offline }));
}

async function askAboutRules() {
  try {
    const about = await (await fetch(`${location.pathname}/rules`)).json();
    if (shown) drawSheet((shown = { ...shown, about }));
  } catch {
    // The connection is lost, and the next one asks again.
  }
}

function catchUp() {
  holding = clearTimeout(holding);
  while (waiting.length && !holding) {
    const [before, frame] = [shown, waiting.shift()];
    shown = { ...frame, about: before?.about, round: roundAfter(before?.round, frame) };
    $("game").hidden = $("invite").hidden = false;
    drawTable(shown);
    drawSheet(shown);
    drawLog(shown, before?.round);
    if (shown.turn ? !before?.turn : !before) $("explained").open = !shown.turn;
    if (shown.turn && !before?.turn) scrollTo(0, 0);
    // The prompt takes the focus, not a choice, so that a second Enter cannot bid nil.
    const asked = shown.view.legal.length && shown.turn !== before?.turn;
    if (asked || document.activeElement.matches("body, :disabled, [hidden] *")) {
      $(shown.turn || shown.view.seat !== null ? "prompt" : "name").focus({ preventScroll: true });
    }
    if (shown.events.some((event) => event.type === "trick_won") && !document.hidden) {
      holding = setTimeout(catchUp, 2000 * shown.pace);
    }
  }
}

// A button carries its message, so the page needs to know no rule.
function click(event, goTo) {
  const { action, send: text, go, card } = event.target.closest("button")?.dataset ?? {};
  if (go) return goTo(go);
  if (shown.offline || unanswered) return;
  if (card && !action) return notify($("prompt").textContent);
  if (!action && !text) return;
  const message = action ? { type: "move", turn: shown.turn, action } : JSON.parse(text);
  if ("name" in message && !(message.name = $("name").value).trim()) {
    $("name").focus();
    return notify("Type your name first, to take a seat.");
  }
  notify("");
  send((unanswered = message));
  catchUp();
}

// The arrows start on an allowed choice, and pass over the other cards too, which say why not.
function press(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.matches("input, #sheet")) return;
  const choices = [...document.querySelectorAll("#choices button, #hand button")];
  const allowed = choices.filter((choice) => choice.ariaDisabled !== "true");
  const at = choices.indexOf(document.activeElement);
  (at < 0 ? allowed.at(Math.min(step, 0)) ?? choices[0] : choices.at((at + step) % choices.length))?.focus();
  event.preventDefault();
}

async function invite() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied.");
  } catch {
    // Browsers keep the clipboard from pages that are neither local nor HTTPS.
    prompt("Send your friends this link:", location.href);
  }
}
