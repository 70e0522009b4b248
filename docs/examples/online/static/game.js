// The page at a table: it draws the server's frames, and sends clicks and keys as messages.

import { $, ask, notify } from "./dom.js";
import { cardsLeftToGive, drawLog, roundAfter } from "./log.js";
import { ending, refusal } from "./reasons.js";
import { drawSheet } from "./sheet.js";
import { connect, send } from "./socket.js";
import { drawTable } from "./table.js";
import { whoWins } from "./words.js";

const LOST = "The connection is lost. Trying again…";

let shown; // The frame on the screen, with `about` the rules, the `round`'s events, and why it is `offline`.
let queued; // Frames that wait while a finished trick stays on the screen.
let pauseTimer; // Ends that wait.
let unanswered; // The message that the server has not answered yet.
let lastCard; // The card that was last chosen, to explain a refusal.
let turnNotice; // A notice that is true only until the next move.

export function joinTable(storage, goTo) {
  [shown, queued, pauseTimer, unanswered] = [undefined, [], clearTimeout(pauseTimer), undefined];
  notify("");
  $("resign").close();
  $("home").hidden = $("game").hidden = true;
  $("name").value = storage.playerName ?? "";
  $("name").oninput = () => (storage.playerName = $("name").value);
  $("name").onkeydown = ({ key, isComposing, keyCode }) => {
    // An input method's Enter only confirms its text. Safari shows that by the key code alone.
    if (key === "Enter" && !isComposing && keyCode !== 229) $("seats").querySelector(".sit")?.click();
  };
  $("link").value = location.href;
  $("link").onfocus = () => $("link").select();
  $("invite").onclick = invite;
  $("game").onclick = (event) => onClick(event, goTo);
  document.onkeydown = onKey;
  connect(storage.token, (frame) => onFrame(frame, goTo), onDisconnect);
}

function onFrame(frame, goTo) {
  const asked = unanswered;
  unanswered = undefined;
  if (frame.type === "error") {
    if (frame.reason === "bad_name") $("name").focus();
    return notifyForThisTurn(refusal(shown, frame, lastCard));
  }
  if (frame.rematch && shown && !shown.rematch) {
    // The result may have been up for only a moment.
    const result = shown.view.is_over ? `${ending(shown)} ${whoWins(shown)}. ` : "";
    goTo(frame.rematch);
    return notify(`${result}A rematch begins.`);
  }
  if (frame.log) { // The first frame of a connection.
    if ($("notice").textContent === LOST) notifyForThisTurn(notArrived(asked, frame));
    fetchRules();
  }
  queued.push(frame);
  if (!pauseTimer) showQueuedFrames();
}

function notArrived(asked, frame) {
  if (asked?.type === "resign" && !frame.view.is_over) return "Your resignation did not arrive, so the game goes on.";
  return asked?.turn === frame.turn ? "Your move did not arrive. Please make it again." : "";
}

function onDisconnect(error) {
  const offline = error ? refusal(shown, error) : LOST;
  while (queued.length) showQueuedFrames();
  pauseTimer = clearTimeout(pauseTimer);
  notify(offline, { lasting: true });
  $("nowhere").hidden = !error;
  if (error) $("game").hidden = $("invite").hidden = true;
  else if (shown) drawTable((shown = { ...shown, offline }));
}

function notifyForThisTurn(text) {
  notify(text);
  turnNotice = $("notice").textContent;
}

async function fetchRules() {
  try {
    const about = await (await fetch(`${location.pathname}/rules`)).json();
    if (shown) drawSheet((shown = { ...shown, about }));
  } catch {
    // The connection is lost, and the next one asks again.
  }
}

function showQueuedFrames() {
  pauseTimer = clearTimeout(pauseTimer);
  while (queued.length && !pauseTimer) {
    const [before, frame] = [shown, queued.shift()];
    shown = { ...frame, about: before?.about, round: roundAfter(before?.round, frame) };
    $("game").hidden = $("invite").hidden = false;
    if (!frame.log && shown.turn !== before.turn && $("notice").textContent === turnNotice) notify("");
    drawTable(shown);
    drawSheet(shown);
    drawLog(shown, before?.round);
    if (shown.turn ? !before?.turn : !before) $("explained").open = !shown.turn;
    if ((shown.turn && !before?.turn) || (shown.view.is_over && !before.view.is_over)) scrollTo(0, 0);
    if (shown.turn && before?.turn === 0 && shown.view.seat === null && !before.may_start) notify("The game has started without you, so you are watching.");
    // The prompt takes the focus, not a choice, so that a second Enter cannot bid nil.
    const asked = shown.view.legal.length && shown.turn !== before?.turn;
    if (asked || document.activeElement.matches("body, :disabled, [hidden] *")) {
      $(shown.turn || shown.view.seat !== null ? "prompt" : "name").focus({ preventScroll: true });
    }
    if (shown.events.some((event) => event.type === "trick_won") && !document.hidden) {
      pauseTimer = setTimeout(showQueuedFrames, 2000 * shown.pace);
    }
  }
}

// A button carries its message, so the page needs to know no rule.
function onClick(event, goTo) {
  const { action, send: text, go, asks, card } = event.target.closest("button")?.dataset ?? {};
  if (go) return goTo(go);
  if (shown.offline) return;
  if (asks) return ask($(asks));
  // A resignation has been confirmed, so it is sent even while a move is unanswered.
  if (unanswered && !isNextCardToGive(action) && !event.target.closest("#resign")) return;
  if (card && !action) return notifyForThisTurn($("prompt").textContent);
  if (!action && !text) return;
  lastCard = card;
  const message = action ? { type: "move", turn: unanswered ? unanswered.turn + 1 : shown.turn, action } : JSON.parse(text);
  if ("name" in message && !(message.name = $("name").value).trim()) {
    $("name").focus();
    return notifyForThisTurn("Type your name first, to take a seat.");
  }
  notify("");
  send((unanswered = message));
  showQueuedFrames();
}

// In an exchange, a player may choose the next card before the server has confirmed the last.
function isNextCardToGive(action) {
  const areGives = [action, unanswered.action].every((each) => each?.startsWith("give "));
  return areGives && action !== unanswered.action && unanswered.turn + 1 - shown.turn < cardsLeftToGive(shown);
}

// The arrow keys start on an allowed bid or card, never on a claim. They also reach the other cards, so that a player can ask why not.
function onKey(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || event.metaKey || event.target.matches("input, #sheet")) return;
  const choices = [...document.querySelectorAll("#choices button, #hand button:enabled")];
  const allowed = choices.filter((choice) => choice.dataset.action && choice.ariaDisabled !== "true");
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
