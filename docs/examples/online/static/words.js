// The page's words for games, people, cards, bids and scores.

export const GAMES = {
  INTERNET: "Internet: blind nil at any time",
  STANDARD: "Standard: blind nil for a team that is behind",
  BASIC: "Basic: spades may be led at any time",
  SUICIDE: "Suicide: one partner must bid nil",
  WHIZ: "Whiz: bid your spades, or nil",
  MIRROR: "Mirror: bid your spades",
  JOKERS: "Jokers: joker, joker, deuce",
  JOKERS_DEUCES: "Jokers and deuces: four top trumps",
  TOURNAMENT: "Tournament: one bid a team, out on three sets",
  SOLO: "Solo: four players, no partners",
  THREE_PLAYERS: "Three players",
  TWO_PLAYERS: "Two players: draw your hand",
};

export function gameName({ preset, changed }) {
  if (!preset) return "House rules";
  const title = GAMES[preset] ?? preset;
  return changed ? `${title.split(":")[0]} with house rules` : title;
}

export const who = (frame, seat) => frame.seats[seat].name ?? frame.seats[seat].bot_name;

export const team = (frame, index) => frame.view.teams[index].map((seat) => who(frame, seat)).join(" & ");

export const teamOf = ({ view }, seat) => view.teams.findIndex((seats) => seats.includes(seat));

export const partnerOf = (frame, seat) => frame.seats[seat].partner;

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const signed = (points) => (points > 0 ? `+${points}` : withMinusSign(points));

export const withMinusSign = (points) => String(points).replace("-", "−");

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (items, word) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${word} `);

export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const JOKERS = { BJ: "big joker", LJ: "little joker" };
const SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

export const cardName = (code) => JOKERS[code] ?? `${RANKS[code[0]] ?? code[0]} of ${SUITS[code[1]]}`;

export const cardSign = (code) => (JOKERS[code] ? `the ${JOKERS[code]}` : code[0].replace("T", "10") + SIGNS[code[1]]);

export const theCard = (code) => `the ${JOKERS[code] ?? cardSign(code)}`;

export const suitOf = ({ view }, code) => (view.rules.top_trumps.includes(code) ? "S" : code[1]);

// Put the players' names and card signs in place of the library's "North-South" and "TD".
// It is done in one pass, so that a player called "AS" does not become a card.
export function withPlayersNames(frame, text) {
  const places = frame.seats.map(({ place }) => place);
  const word = (found) => (found === "-" ? " & " : places.includes(found) ? who(frame, places.indexOf(found)) : cardSign(found));
  const seat = places.join("|");
  return text.replace(new RegExp(`\\b(?:${seat}|-(?=${seat})|[2-9TJQKA][CDHS]|[BL]J)\\b`, "g"), word);
}

export function shortAction({ view }, action) {
  return action === "nil" && !view.zero_is_nil ? "0" : (action?.replace("bid ", "") ?? "–");
}

export const isNil = ({ view }, bid) => view.zero_is_nil && Boolean(bid?.endsWith("nil"));

export const isBlindNumber = (bid) => /^blind \d/.test(bid);

// Whether a seat has a partner who comes later in the bidding order.
export function bidsBeforePartner(frame, seat, dealer = frame.view.dealer) {
  const order = frame.view.bidders[dealer];
  return order.indexOf(seat) < order.indexOf(partnerOf(frame, seat));
}

// A blind number is entered for both partners, but only the first of them bid it.
export const wasSkipped = (frame, seat, bid, dealer) =>
  isBlindNumber(bid) && partnerOf(frame, seat) !== null && !bidsBeforePartner(frame, seat, dealer);

// Where a team has one bid, the partner who speaks first only hints.
export const givesHint = (frame, seat, dealer) => frame.view.rules.bidding === "team" && bidsBeforePartner(frame, seat, dealer);

// The round that has just been played. A resignation ends the game without one.
export const justScored = ({ view }) => (view.to_act === null && view.ending !== "resignation" ? view.rounds.at(-1) : undefined);

export const lastTricks = (count) => (count === 1 ? "the last trick" : `the last ${count} tricks`);

export function whoWins(frame) {
  const { teams, winner } = frame.view;
  return `${team(frame, winner)} ${teams[winner].length > 1 ? "win" : "wins"}`;
}
