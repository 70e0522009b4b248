// Draws the felt, the choices and the hand.

import { $, backs, card, classes, el, fill } from "./dom.js";
import { cardsLeftToGive, eventOf, exchanged } from "./log.js";
import { costOfResigning, explanation, leftOut, prompt } from "./reasons.js";
import { roundResult } from "./sheet.js";
import { cardSign, givesHint, isNil, justScored, lastTricks, listed, partnerOf, shortAction, teamOf, wasSkipped, who, whoWins } from "./words.js";

const SIDES = { 2: ["near", "far"], 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };

// Whoever looks at the table sits at its near side.
const side = ({ seats, view }, seat) => SIDES[seats.length].at(seat - (view.seat ?? 0));

const button = (label, message, look) => el("button", { class: look, "data-send": JSON.stringify(message) }, label);

export function drawTable(frame) {
  const { view, seats } = frame;
  const mine = seats[view.seat];
  const legal = mine?.bot || frame.offline ? [] : view.legal;
  document.title = legal.length ? "Your turn · Spades" : "Spades";
  $("game").dataset.phase = frame.turn ? view.phase : "seating";
  $("game").dataset.turn = frame.turn;
  $("game").style.setProperty("--pace", `${frame.pace}s`);
  $("game").classList.toggle("asked", legal.length > 0);
  $("game").classList.toggle("watching", !mine);
  $("game").classList.toggle("offline", Boolean(frame.offline));
  $("welcome").hidden = frame.turn > 0;
  $("name").disabled = Boolean(mine);

  fill($("seats"), seats.map((_, seat) => plate(frame, seat)));
  drawTrick(frame);
  fill($("centre"), centre(frame));
  fill($("prompt"), prompt(frame));
  fill($("why"), explanation(frame));
  fill($("choices"), choices(frame, legal));
  fill($("note"), note(frame));
  drawHand(frame, legal);
  drawWaysToLeave(frame);
}

function drawWaysToLeave(frame) {
  const { seat } = frame.view;
  const isPlaying = frame.turn > 0 && Boolean(frame.seats[seat]?.may_call_bot);
  fill($("leave"), isPlaying && [button("Let a bot play for me", { type: "bot", seat }), el("button", { "data-asks": "resign" }, "Resign")]);
  if (isPlaying && !frame.offline) fill($("cost"), costOfResigning(frame));
  else $("resign").close();
}

function plate(frame, seat) {
  const { view } = frame;
  const { name, bot, away, idle, may_free } = frame.seats[seat];
  const mine = seat === view.seat;
  // Between rounds, the bids and tricks of the last one stay up.
  const { bids, tricks_won } = justScored(frame) ?? view;
  const about = [!name && !bot && "free", mine && "you", away && "has left", idle && frame.turn > 0 && "idle", bot && "bot"].filter(Boolean);
  const figure = (value, label) => el("span", {}, el("b", {}, value), label);
  return el(
    "div",
    { class: classes({ [`seat ${side(frame, seat)} team${teamOf(frame, seat)}`]: true, active: seat === view.to_act, away }) },
    !mine && el("div", { class: "held", "aria-hidden": "true" }, backs(view.hand_sizes[seat])),
    el(
      "div",
      { class: "plate" },
      frame.turn > 0 && seat === view.dealer && el("span", { class: "dealer", title: "Dealer", role: "img", "aria-label": "Dealer" }, "D"),
      el("bdi", { class: "name" }, who(frame, seat)),
      el("small", {}, about.join(" · ")),
      frame.turn > 0 && view.ending !== "resignation" && el("div", { class: "figures" }, figure(...bidAndLabel(frame, bids, seat)), figure(tricks_won[seat], "won")),
      !frame.turn && !name && button("Sit here", { type: "sit", seat, name: "" }, "sit"),
      !frame.turn && mine && button("Stand up", { type: "stand" }),
      may_free && button("Free the seat", { type: "free", seat }),
    ),
  );
}

function bidAndLabel(frame, bids, seat) {
  const [bid, { dealer }] = [bids[seat], frame.round[0]];
  const shown = shortAction(frame, bid).replace("blind ", "");
  if (wasSkipped(frame, seat, bid, dealer)) return ["–", "no bid"];
  if (bid?.startsWith("blind")) return [shown, "blind"];
  if (frame.view.rules.bidding !== "team" || isNil(frame, bid)) return [shown, "bid"];
  return [shown, givesHint(frame, seat, dealer) && !isNil(frame, bids[partnerOf(frame, seat)]) ? "hint" : "team"];
}

function drawTrick(frame) {
  const { trick, last_trick } = frame.view;
  const finished = !trick.length && last_trick;
  $("trick").className = finished ? `won by-${side(frame, finished.winner)}` : "";
  fill($("trick"), (finished ? finished.plays : trick).map(([seat, code]) => el("div", { class: side(frame, seat) }, card(code, frame))));
}

function centre(frame) {
  const { phase, offered, discarded, rounds, teams, winner, seat } = frame.view;
  if (phase === "draw") {
    const pile = (caption, top) => el("figure", {}, top ?? el("span", { class: "card gap" }), el("figcaption", {}, caption));
    const [shown, dropped] = [offered, discarded.at(-1)].map((code) => (code ? card(code, frame) : null));
    return el("div", { class: "draw" }, pile("Stock", backs(1)), pile("Offered", shown), pile("Discarded", dropped));
  }
  if (!frame.turn || frame.view.to_act !== null) return null;
  const [claim, resignation] = [justScored(frame) && eventOf(frame, "claimed"), eventOf(frame, "resigned")];
  const cheer = teams[winner]?.includes(seat) ? "Well played" : "Game over";
  return el(
    "div",
    // The result waits until the last trick has been seen, if the round ended with one.
    { class: classes({ "result panel": true, "at-once": claim || resignation }), tabindex: 0 },
    el("h2", {}, phase === "over" ? cheer : `Round ${rounds.at(-1).number}`),
    phase === "over" && el("p", { id: "winner" }, whoWins(frame)),
    resignation && el("p", {}, el("bdi", {}, who(frame, resignation.seat)), " resigned"),
    claim && el("figure", { id: "claim" }, el("figcaption", {}, el("bdi", {}, who(frame, claim.seat)), ` took ${lastTricks(claim.hand.length)}`), el("div", {}, claim.hand.map((code) => card(code, frame)))),
    roundResult(frame),
  );
}

const onCard = (action) => /^(play|give) /.test(action);

function choices(frame, legal) {
  if (frame.may_start) return starts(frame);
  if (frame.view.phase === "over") {
    return [
      frame.rematch ? el("button", { class: "primary", "data-go": frame.rematch }, "Go to the rematch")
        : frame.may_rematch && button("Rematch", { type: "rematch" }, "primary"),
      el("a", { class: "button", href: "/" }, "Open a new table"),
    ];
  }
  const { seat, to_act, can_claim } = frame.view;
  return [
    can_claim && legal.length > 0 && button("Take the rest", { type: "claim", turn: frame.turn }, "primary"),
    frame.seats[seat]?.bot && button("Take my seat back", { type: "back" }, "primary"),
    to_act !== seat && frame.seats[to_act]?.may_call_bot && button("Call a bot", { type: "bot", seat: to_act }),
    ...legal.filter((action) => !onCard(action)).map((action) => el("button", { "data-action": action }, shortAction(frame, action))),
  ];
}

// Seats are fixed at the start, so a host who is standing is seated, unless they choose to watch.
function starts(frame) {
  const start = leftOut(frame) ? "Start the game without them" : "Start the game";
  if (frame.view.seat !== null) return button(start, { type: "start" }, "primary");
  const seat = frame.seats.findIndex(({ name }) => !name);
  return [
    seat >= 0 && button(start, { type: "start", seat, name: "" }, "primary"),
    button("Start and only watch", { type: "start" }),
  ];
}

// The line above the hand: what a player needs to remember in this round.
function note(frame) {
  const { rules, seat, to_act, bids, tricks } = frame.view;
  const { given, received } = exchanged(frame);
  const sentence = (start, codes) => codes.length > 0 && `${start} ${listed(codes.map(cardSign), "and")}.`;
  if (to_act === null) return "";
  return [
    !tricks.length && wasSkipped(frame, seat, bids[seat]) && `${who(frame, partnerOf(frame, seat))} bid ${bids[seat]} for your team, so you do not bid.`,
    sentence("You gave", given),
    sentence("You received", received),
    sentence("Gold cards are trumps. Highest:", rules.top_trumps),
  ].filter(Boolean).join(" ");
}

function drawHand(frame, legal) {
  const { hand, hand_sizes, seat, phase, drawn } = frame.view;
  const verb = phase === "exchange" ? "give" : "play";
  const fresh = [...exchanged(frame).received, phase !== "play" && drawn.at(-1)];
  // A card that was given keeps its place until the last is chosen, so that no card moves under the pointer.
  const isGiving = legal.some((action) => action.startsWith("give "));
  const onScreen = [...$("hand").children].map((node) => node.dataset.card);
  const keepsPlaces = isGiving && exchanged(frame).given.length && hand.every((code) => onScreen.includes(code));
  // A card that is not allowed can still be chosen, and the server then says why.
  const held = (code) => {
    if (!hand.includes(code)) return card(code, frame, { disabled: true });
    const allowed = legal.includes(`${verb} ${code}`);
    const action = legal.some(onCard) && `${verb} ${code}`;
    const about = { "aria-disabled": String(!allowed), "aria-describedby": action && !allowed && "why", "data-stays": isGiving && cardsLeftToGive(frame) > 1 };
    return card(code, frame, { isNew: fresh.includes(code), "data-action": action, tabindex: action ? 0 : -1, ...about });
  };
  const cards = (keepsPlaces ? onScreen : hand)?.map(held) ?? backs(hand_sizes[seat] ?? 0);
  const count = Math.max(cards.length, 1);
  $("hand").style.setProperty("--count", count);
  $("hand").style.setProperty("--half", count > 7 ? Math.ceil(count / 2) : count);
  fill($("hand"), cards);
}
