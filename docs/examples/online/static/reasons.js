// What is asked of a player and why, why a move was refused, and why the game ended.

import { SUITS, cardSign, counted, givesHint, isBlindNumber, isNil, listed, partnerOf, shortAction, suitOf, team, who, whoWins, withMinusSign, withPlayersNames } from "./words.js";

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

function question(frame) {
  const { phase, seat, legal, trick, rules, bids } = frame.view;
  if (legal.some(isBlindNumber)) return "Look at your cards, or bid blind?";
  if (legal.includes("look")) return "Bid blind nil, or look at your cards?";
  if (legal.includes("exchange")) return `Exchange ${counted(rules.exchange_cards, "card")} with your partner?`;
  if (phase === "bid" && givesHint(frame, seat)) return "Give a hint: how many could you take?";
  if (phase === "bid" && rules.bidding === "team") {
    const partner = partnerOf(frame, seat);
    return `${who(frame, partner)} ${isNil(frame, bids[partner]) ? "bids" : "hints"} ${shortAction(frame, bids[partner])}. What does your team bid?`;
  }
  return {
    draw: "Keep this card, or take the next instead?",
    bid: "How many tricks will you take?",
    exchange: "Choose a card to give your partner.",
    play: trick.length ? "Your turn." : "Your lead.",
  }[phase];
}

// The line under the prompt.
export function explanation(frame) {
  const { phase, seat, to_act, legal, restriction, rules, bids } = frame.view;
  const awaited = frame.seats[to_act];
  if (frame.offline || frame.stalled) return "";
  if (phase === "over") return ending(frame);
  if (to_act !== seat && awaited?.may_call_bot) return `${awaited.name} ${awaited.idle ? "has not moved for a while" : "has left"}. You can call a bot.`;
  if (!legal.length || awaited.bot) return "";
  if (legal.some(isBlindNumber)) return `A blind number is your whole team's bid, and ${rules.blind_set_doubled ? "wins or loses" : "wins"} double.`;
  if (legal.includes("look")) return `A blind nil wins ${rules.blind_nil_bonus} if you take no trick, and loses as much if you do.`;
  if (restriction) return ruleInWords(frame, restriction);
  if (phase !== "bid") return "";
  if (givesHint(frame, seat)) return `${who(frame, partnerOf(frame, seat))} will then bid for your team.`;
  return rules.bidding === "suicide" && !bids[partnerOf(frame, seat)] ? "In Suicide, if you do not bid nil, your partner must." : "";
}

// Word a restriction or a refusal from its rule's number. A rule that is not listed here keeps the library's message.
function ruleInWords(frame, { rule, message }) {
  const { rules, trick, hand, seat, bids } = frame.view;
  const partner = partnerOf(frame, seat);
  const beside = bids[partner] && rules.bidding !== "team" ? `${who(frame, partner)} bid ${shortAction(frame, bids[partner])}. ` : "";
  const spades = hand?.filter((code) => suitOf(frame, code) === "S").length;
  const limits = [rules.min_team_bid && `at least ${rules.min_team_bid}`, rules.cap_team_bid && `at most ${hand?.length}`];
  const total = limits.some(Boolean) ? `${partner === null ? "You" : "Your team"} must bid ${listed(limits.filter(Boolean), "and")}.` : "";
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
    "5.2": trick[0] && `You must follow ${SUITS[suitOf(frame, trick[0][1])]}.`,
    "5.4": "You may not lead a spade until one has been played.",
    "5.5": "You may not play a spade to the first trick.",
  }[rule] ?? withPlayersNames(frame, message);
}

export function refusal(frame, error) {
  if (error.reason === "stale") return "The game had already moved on, so that move was not made.";
  if (!error.allowed) return error.message;
  const cards = error.allowed.filter((action) => action.startsWith("play ")).map((action) => cardSign(action.slice(-2)));
  return ruleInWords(frame, error) + (error.rule && cards.length ? ` Play ${listed(cards, "or")}.` : "");
}

export function ending(frame) {
  const { rules, scores, rounds, winner } = frame.view;
  const teams = (test) => listed(scores.flatMap((score, index) => (test(score) ? team(frame, index) : [])), "and");
  const tooOften = ({ sets }) => rules.set_limit && sets >= rules.set_limit;
  const inARow = ({ set_streak }) => rules.set_streak_limit && set_streak >= rules.set_streak_limit;
  return {
    target: `${team(frame, winner)} ${rules.must_exceed ? "passed" : "reached"} ${withMinusSign(rules.target)}.`,
    floor: `${teams(({ points }) => points < rules.floor + !rules.must_exceed)} hit the floor of ${withMinusSign(rules.floor)}, which ends the game.`,
    rounds: `The limit of ${counted(rules.max_rounds, "round")} is reached.`,
    boston: `${team(frame, winner)} took every trick: a Boston wins the game.`,
    sets: scores.some(tooOften)
      ? `${teams(tooOften)} went out on ${counted(rules.set_limit, "set")}.`
      : `${teams(inARow)} went out on ${counted(rules.set_streak_limit, "set")} in a row.`,
  }[rounds.at(-1).ending] ?? "";
}
