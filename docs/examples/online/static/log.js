// The round's events: draws the log, and finds the cards given and received in an exchange.

import { $, el } from "./dom.js";
import { cardName, cardSign, givesHint, isBlindNumber, isNil, lastTricks, listed, shortAction, signed, team, who, whoWins } from "./words.js";

const LOG_LINES = 150; // More than any one round has.
const ACTION_WORDS = {
  look: "looks",
  exchange: "asks to exchange",
  decline: "does not exchange",
  keep: "keeps a card",
  discard: "discards a card",
};

// The events since the last deal. A connection's first frame has them all, as its `log`.
export function roundAfter(earlier, frame) {
  const events = [...(frame.log ?? earlier), ...frame.events];
  return events.slice(Math.max(0, events.findLastIndex(({ type }) => type === "dealt")));
}

export const eventOf = ({ round }, type) => round.find((event) => event.type === type);

export function exchanged({ round, view }) {
  const gives = round.filter(({ seat, action }) => seat === view.seat && action?.startsWith("give "));
  const received = round.filter(({ type }) => type === "cards_received").flatMap(({ cards }) => cards);
  return { given: gives.map(({ action }) => action.slice(-2)), received };
}

export const cardsLeftToGive = (frame) => frame.view.rules.exchange_cards - exchanged(frame).given.length;

export function drawLog(frame, earlier) {
  if (frame.log) $("log").replaceChildren();
  let dealer = earlier?.[0]?.dealer;
  for (const event of [...(frame.log ?? []), ...frame.events]) {
    dealer = event.dealer ?? dealer;
    const line = narrate(frame, event, dealer);
    if (line) $("log").prepend(el("li", { class: event.type }, line));
    $("log").children[LOG_LINES]?.remove();
  }
}

// Some events are not worth a line, and give none.
function narrate(frame, event, dealer) {
  switch (event.type) {
    case "dealt": return `${who(frame, dealer)} deals round ${event.round_number}`;
    case "acted": return `${who(frame, event.seat)} ${actionInWords(frame, event, dealer)}`;
    case "card_seen": return `You see the ${cardName(event.card)}`;
    case "cards_received": return `You receive the ${event.cards.map(cardName).join(" and the ")}`;
    case "trick_won": return `${who(frame, event.trick.winner)} takes the trick`;
    case "claimed": return `${who(frame, event.seat)} takes ${lastTricks(event.hand.length)} with ${listed(event.hand.map(cardSign), "and")}`;
    case "resigned": return `${who(frame, event.seat)} resigns`;
    case "round_scored": return frame.view.rounds[event.round.number - 1].items.map(({ total }, index) => `${team(frame, index)} ${signed(total)}`).join(", ");
    case "game_over": return whoWins(frame);
  }
}

function actionInWords(frame, { seat, action }, dealer) {
  if (action === null) return "gives a card";
  if (action in ACTION_WORDS) return ACTION_WORDS[action];
  const [verb, code] = action.split(" ");
  if (verb === "play" || verb === "give") return `${verb}s the ${cardName(code)}`;
  const bid = shortAction(frame, action);
  if (isNil(frame, action) || frame.view.teams.length === frame.seats.length) return `bids ${bid}`;
  if (!isBlindNumber(action) && givesHint(frame, seat, dealer)) return `hints ${bid}`;
  return isBlindNumber(action) || frame.view.rules.bidding === "team" ? `bids ${bid} for the team` : `bids ${bid}`;
}
