// What is asked of a player and why, why a move was refused, and why the game ended.

import { eventOf, exchanged } from "./log.js";
import { SUITS, capitalized, cardSign, counted, givesHint, isBlindNumber, isNil, lastTricks, listed, partnerOf, shortAction, suitOf, team, teamOf, theCard, who, whoWins, withMinusSign, withPlayersNames } from "./words.js";

export function prompt(frame) {
  const { phase, seat, to_act } = frame.view;
  if (frame.offline) return frame.offline;
  if (frame.stalled) return "The server cannot save the game, so it waits. Nothing is lost.";
  if (!frame.turn) return seatingPrompt(frame);
  if (phase === "over") return `${whoWins(frame)}.`;
  const watching = seat === null ? "You are watching. " : "";
  if (phase === "deal") return `${watching}The next round is about to be dealt.`;
  if (frame.seats[seat]?.bot) return "A bot is playing for you.";
  return to_act === seat ? question(frame) : `${watching}Waiting for ${who(frame, to_act)} to ${phase}…`;
}

function seatingPrompt({ view, seats, may_start }) {
  if (view.seat !== null) return may_start ? "Start when your friends are seated." : "Waiting for the host to start.";
  return seats.every(({ name }) => name) ? "Every seat is taken, so you are watching." : "Type your name and take a seat, or stay and watch.";
}

// Who could only watch if the game started now, in words. Guests at a full table have nothing to lose.
export function leftOut({ seats, unseated: { host, guests } }) {
  if (seats.every(({ name }) => name)) return host ? "The host has no seat, and could only watch." : "";
  return guests ? `${counted(guests, "guest")} ${guests > 1 ? "have" : "has"} no seat yet, and could only watch.` : "";
}

function beforeStart(frame) {
  const keepsSeat = frame.unseated.host && frame.seats.some(({ name }) => !name);
  return `${keepsSeat ? "The host has not sat down, so a seat will be kept for them. " : ""}${leftOut(frame)}`;
}

function question(frame) {
  const { phase, seat, legal, trick, rules, bids, offered } = frame.view;
  if (legal.some(isBlindNumber)) return "Look at your cards, or bid blind?";
  if (legal.includes("look")) return "Bid blind nil, or look at your cards?";
  if (legal.includes("exchange")) return `Exchange ${counted(rules.exchange_cards, "card")} with your partner?`;
  if (phase === "bid" && givesHint(frame, seat)) return "Give a hint: how many could you take?";
  if (phase === "bid" && rules.bidding === "team") {
    const partner = partnerOf(frame, seat);
    return `${who(frame, partner)} ${isNil(frame, bids[partner]) ? "bids" : "hints"} ${shortAction(frame, bids[partner])}. What does your team bid?`;
  }
  return {
    draw: offered && `Keep ${theCard(offered)}, or discard it?`,
    bid: "How many tricks will you take?",
    exchange: `Choose a card to give your partner: ${exchanged(frame).given.length + 1} of ${rules.exchange_cards}.`,
    play: trick.length ? "Your turn." : "Your lead.",
  }[phase];
}

// The line under the prompt.
export function explanation(frame) {
  const { phase, seat, to_act, legal, restriction, rules, bids, hand, hand_size, drawn, can_claim } = frame.view;
  const awaited = frame.seats[to_act];
  if (frame.offline || frame.stalled) return "";
  if (!frame.turn) return frame.may_start ? beforeStart(frame) : "";
  if (phase === "over") return ending(frame) + (frame.seats[seat]?.bot ? " A rematch gives you your seat back." : "");
  if (phase === "deal") return isTieBreak(frame) ? "The game would end now, but the lead is tied, so another round is played." : "";
  if (to_act !== seat && awaited?.may_call_bot) return `${awaited.name} ${awaited.idle ? "has not moved for a while" : "has left"}. You can call a bot.`;
  if (phase === "exchange") return whyExchange(frame);
  if (!legal.length || awaited.bot) return "";
  if (phase === "draw") return `Keep it, and the next card is thrown away. Discard it, and you take the next card. Draws left: ${hand_size - drawn.length}.`;
  if (legal.some(isBlindNumber)) return `A blind number is your whole team's bid, and ${rules.blind_set_doubled ? "wins or loses" : "wins"} double.`;
  if (legal.includes("look")) return `A blind nil wins ${rules.blind_nil_bonus} if you take no trick, and loses as much if you do.`;
  if (restriction) return ruleInWords(frame, restriction);
  if (can_claim) return `You are sure of ${lastTricks(hand.length)}${isNil(frame, bids[seat]) ? ", but you bid nil" : ""}. Take the rest, or play on.`;
  if (phase !== "bid") return "";
  if (givesHint(frame, seat)) return `${who(frame, partnerOf(frame, seat))} will then bid for your team.`;
  return rules.bidding === "suicide" && !bids[partnerOf(frame, seat)] ? "In Suicide, if you do not bid nil, your partner must." : "";
}

function whyExchange(frame) {
  const { rules, seat, to_act, legal, bids } = frame.view;
  const cards = counted(rules.exchange_cards, "card");
  // The seat that accepted gives first, and its partner gives back. Until then, seats are only asked.
  const { seat: first } = frame.round.findLast(({ action }) => action === "exchange") ?? {};
  const partner = who(frame, partnerOf(frame, to_act));
  const isAsked = ![to_act, partnerOf(frame, to_act)].includes(first);
  if (!isAsked && !legal.length) return `${who(frame, to_act)} and ${partner} are exchanging ${cards}.`;
  if (!isAsked) return first === seat ? `${partner} will then give you ${cards} back.` : `${partner} chose to exchange, so you give ${cards} back. Any will do.`;
  const conditions = [
    rules.exchange_bid !== "any" && `has bid ${shortAction(frame, bids[to_act])}`,
    rules.exchange_deficit !== null && `is at least ${rules.exchange_deficit} behind`,
  ].filter(Boolean);
  const player = conditions.length ? `A player who ${listed(conditions, "and")}` : "At this table, any player";
  return `${player} may give the partner ${cards}, and get ${rules.exchange_cards} back.`;
}

// Word a restriction or a refusal from its rule's number. A rule that is not listed here keeps the library's message.
function ruleInWords(frame, { rule, message }, tried) {
  const { rules, trick, hand, seat, bids, legal } = frame.view;
  const partner = partnerOf(frame, seat);
  const beside = bids[partner] && rules.bidding !== "team" ? `${who(frame, partner)} bid ${shortAction(frame, bids[partner])}. ` : "";
  const spades = hand?.filter((code) => suitOf(frame, code) === "S").length;
  const limits = [rules.min_team_bid && `at least ${rules.min_team_bid}`, rules.cap_team_bid && `at most ${hand?.length}`];
  const total = limits.some(Boolean) ? `${partner === null ? "You" : "Your team"} must bid ${listed(limits.filter(Boolean), "and")}.` : "";
  // A top trump such as the 2♦ looks like a card of another suit, which makes the rules of play surprising.
  const disguised = [trick[0]?.[1], tried, legal[0]?.slice(-2)].find((code) => rules.top_trumps.includes(code) && code[1] !== "S");
  const isTrump = disguised ? `${capitalized(theCard(disguised))} is a trump, and counts as a spade. ` : "";
  return {
    "3.2": `In this game nobody may bid 0. ${total}`,
    "3.3": `${beside}Partners may not both bid nil. ${total}`,
    "3.4": beside + total,
    "3.5": {
      suicide: `${beside}In Suicide exactly one partner bids nil. ${total}`,
      whiz: `In Whiz you bid nil or the number of spades that you hold: ${spades}.`,
      mirror: `In Mirror you bid the number of spades that you hold: ${spades}.`,
    }[rules.bidding],
    "3.6": `${total} Your bid must leave your partner a way to do so.`,
    "3.12": `The table's bids may not add up to exactly ${hand?.length}.`,
    "5.1": "The lowest club leads first.",
    "5.2": trick[0] && `${isTrump}You must follow ${SUITS[suitOf(frame, trick[0][1])]}.`,
    "5.4": `${isTrump}You may not lead a spade until one has been played.`,
    "5.5": `${isTrump}You may not play a spade to the first trick.`,
  }[rule] ?? withPlayersNames(frame, message);
}

export function refusal(frame, error, tried) {
  // The same move may have arrived by an earlier connection, so this does not say that it was not made.
  if (error.reason === "stale") return "The game had already moved on. This is how it stands now.";
  if (!error.allowed) return error.message;
  const cards = error.allowed.filter((action) => action.startsWith("play ")).map((action) => cardSign(action.slice(-2)));
  return ruleInWords(frame, error, tried) + (error.rule && cards.length ? ` Play ${listed(cards, "or")}.` : "");
}

// The tests of a team's score that make the game due to end.
function endings({ view: { rules } }) {
  return {
    atTarget: ({ points }) => rules.target !== null && points >= rules.target + rules.must_exceed,
    atFloor: ({ points }) => rules.floor !== null && points <= rules.floor - rules.must_exceed,
    setTooOften: ({ sets }) => rules.set_limit && sets >= rules.set_limit,
    setInARow: ({ set_streak }) => rules.set_streak_limit && set_streak >= rules.set_streak_limit,
  };
}

// A game that goes on although it was due to end can only have been tied.
export function isTieBreak(frame) {
  const { rules, rounds, scores, round_number, phase } = frame.view;
  const isPastLimit = rules.max_rounds !== null && round_number > rules.max_rounds;
  return phase !== "over" && rounds.length > 0 && (isPastLimit || Object.values(endings(frame)).some((test) => scores.some(test)));
}

// What a player is told before resigning.
export function costOfResigning(frame) {
  const { seat, teams } = frame.view;
  const partner = partnerOf(frame, seat);
  const winner = teams.length === 2 ? `${team(frame, 1 - teamOf(frame, seat))} will win` : "of the others, the one with the most points will win";
  return `${partner === null ? "" : `You resign for ${who(frame, partner)} too. `}The game ends for everyone, and ${winner}.`;
}

function resignation(frame) {
  const { scores, teams, winner } = frame.view;
  const { seat } = eventOf(frame, "resigned");
  const resigned = `${who(frame, seat)} resigned${partnerOf(frame, seat) === null ? "" : " for the team"}.`;
  if (teams.length === 2) return resigned;
  const isTied = scores.some(({ points }, index) => ![seat, winner].includes(index) && points === scores[winner].points);
  return `${resigned} Of the others, ${team(frame, winner)} ${isTied ? `shares the lead, and is the first on ${who(frame, seat)}'s left` : "has the most points"}.`;
}

export function ending(frame) {
  const { rules, scores, round_number, winner } = frame.view;
  if (frame.view.ending === "resignation") return resignation(frame);
  const { atFloor, setTooOften, setInARow } = endings(frame);
  const teams = (test) => listed(scores.flatMap((score, index) => (test(score) ? team(frame, index) : [])), "and");
  const limit = `limit of ${counted(rules.max_rounds, "round")}`;
  return {
    target: `${team(frame, winner)} ${rules.must_exceed ? "passed" : "reached"} ${withMinusSign(rules.target)}.`,
    floor: `${teams(atFloor)} hit the floor of ${withMinusSign(rules.floor)}, which ends the game.`,
    rounds: round_number > rules.max_rounds ? `The lead was tied at the ${limit}, and round ${round_number} broke the tie.` : `The ${limit} is reached.`,
    boston: `${team(frame, winner)} took every trick: a Boston wins the game.`,
    sets: scores.some(setTooOften)
      ? `${teams(setTooOften)} went out on ${counted(rules.set_limit, "set")}.`
      : `${teams(setInARow)} went out on ${counted(rules.set_streak_limit, "set")} in a row.`,
  }[frame.view.ending] ?? "";
}
