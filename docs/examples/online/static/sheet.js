// Draws the side panels: the score, the sheet, the last trick and the rules.

import { $, card, classes, el, fill } from "./dom.js";
import { isTieBreak } from "./reasons.js";
import { capitalized, counted, gameName, isBlindNumber, isNil, justScored, shortAction, signed, team, who, withMinusSign, withPlayersNames } from "./words.js";

// The sheet leaves out these items of a score, which follow at a glance from the bids and tricks.
const OBVIOUS = ["contract", "overtricks"];
const START = { points: 0, bags: 0 };

export function drawSheet(frame) {
  const { rules, scores, rounds, last_trick, round_number, spades_broken } = frame.view;
  const summary = [
    frame.about && gameName(frame.about).split(":")[0],
    `Round ${round_number}${rules.max_rounds >= round_number ? ` of ${rules.max_rounds}` : ""}`,
    isTieBreak(frame) && "tie-break",
    rules.target !== null && `${rules.must_exceed ? "past" : "to"} ${rules.target}`,
    spades_broken && rules.must_break_spades && "spades broken",
  ];
  fill($("summary"), summary.filter(Boolean).join(" · "));
  fill($("scores"), scores.map((score, index) => standing(frame, score, index)));
  fill($("last"), last_trick?.plays.map(([seat, code]) =>
    el("div", { class: classes({ winner: seat === last_trick.winner }) }, card(code, frame), el("bdi", { class: "name" }, who(frame, seat)))));
  fill($("sentences"), frame.about && [
    el("li", {}, el("b", {}, gameName(frame.about))),
    ...frame.about.sentences.map((sentence) => el("li", {}, withPlayersNames(frame, sentence))),
  ]);

  const hasGrown = $("sheet").querySelectorAll("tbody tr").length !== rounds.length;
  fill($("sheet"), rounds.length > 0 && sheet(frame));
  if (hasGrown) $("sheet").scrollTop = $("sheet").scrollHeight;
}

// What a team carries from round to round, besides its points.
function bagsAndSets({ view: { rules } }, { bags, sets, set_streak }) {
  return [
    counted(bags, "bag"),
    rules.set_limit && `${sets} of ${counted(rules.set_limit, "set")}`,
    rules.set_streak_limit && `${set_streak} of ${counted(rules.set_streak_limit, "set")} in a row`,
  ].filter(Boolean).join(" · ");
}

function standing(frame, score, index) {
  const { teams, contracts, tricks_won, bids, rules } = frame.view;
  const helps = (seat) => rules.failed_nil_tricks === "help" || !isNil(frame, bids[seat]);
  const won = teams[index].filter(helps).reduce((sum, seat) => sum + tricks_won[seat], 0);
  const bid = bids[teams[index][0]];
  const progress = contracts[index] === null ? "" : `bid ${isBlindNumber(bid) ? bid : contracts[index]} · won ${won}`;
  return el(
    "div",
    { class: `panel team${index}` },
    el("bdi", { class: "name" }, team(frame, index)),
    el("b", {}, withMinusSign(score.points)),
    el("small", {}, bagsAndSets(frame, score)),
    teams[index].length > 1 && el("small", { class: "contract" }, progress),
  );
}

const row = (label, cells) => el("tr", {}, el("th", { scope: "row" }, label), cells.map((cell) => el("td", {}, cell)));

const table = (frame, ...rows) => el(
  "table",
  {},
  el("thead", {}, el("tr", {}, el("td"), frame.view.teams.map((_, index) => el("th", { class: `team${index}`, scope: "col" }, team(frame, index))))),
  el("tbody", {}, ...rows),
);

// A hint is not part of a team's bid, and a blind number stands for both partners.
function bids(frame, round, index) {
  const made = frame.view.teams[index].map((seat) => round.bids[seat]);
  if (isBlindNumber(made[0])) return made[0];
  const isOneBid = frame.view.rules.bidding === "team" && made[0] && !made.some((bid) => isNil(frame, bid));
  return isOneBid ? String(round.contracts[index]) : made.map((bid) => shortAction(frame, bid)).join("+");
}

const tricks = (round, seats) => seats.map((seat) => round.tricks_won[seat]).join("+");

// The items under which any team scored in a round, such as "bag_penalty".
const itemsOf = ({ items }) => Object.keys(items[0]).filter((item) => item !== "total" && items.some((each) => each[item]));

const itemName = (item) => item.replaceAll("_", " ");

function sheet(frame) {
  const entry = (round) => (seats, index) => [
    el("small", {}, `${bids(frame, round, index)} / ${tricks(round, seats)}`),
    ...itemsOf(round)
      .filter((item) => round.items[index][item] && !OBVIOUS.includes(item))
      .map((item) => el("small", {}, `${itemName(item)} ${signed(round.items[index][item])}`)),
    el("span", { class: "quiet" }, signed(round.items[index].total), " "),
    el("b", {}, withMinusSign(round.scores[index].points)),
    el("small", {}, bagsAndSets(frame, round.scores[index])),
  ];
  return table(frame, frame.view.rounds.map((round) => row(round.number, frame.view.teams.map(entry(round)))));
}

export function roundResult(frame) {
  const { rounds, teams } = frame.view;
  const round = justScored(frame);
  const total = (score) => [el("b", {}, withMinusSign(score.points)), el("small", {}, bagsAndSets(frame, score))];
  if (!round) return table(frame, row("Score", frame.view.scores.map(total)));
  return table(
    frame,
    row("Before", (rounds.at(-2)?.scores ?? teams.map(() => START)).map(total)),
    row("Bid / won", teams.map((seats, index) => `${bids(frame, round, index)} / ${tricks(round, seats)}`)),
    itemsOf(round).map((item) => row(capitalized(itemName(item)), round.items.map((items) => (items[item] ? signed(items[item]) : "·")))),
    row("Score", round.scores.map(total)),
  );
}
