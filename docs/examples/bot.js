// A Spades bot in JavaScript. Seat it with: spades arena "node docs/examples/bot.js" random
const readline = require("node:readline");

const strength = (card) => "23456789TJQKA".indexOf(card.at(-2)) + (card.endsWith("S") ? 2 : 0);

function choose(view, seed) {
  const { legal, hand, phase } = view;
  if (phase === "bid" && hand) {
    const bid = `bid ${Math.max(1, hand.filter((card) => strength(card) > 10).length)}`;
    if (legal.includes(bid)) return bid;
  }
  if (phase === "play") return legal.reduce((a, b) => (strength(b) > strength(a) ? b : a));
  return legal.includes("look") ? "look" : legal[seed % legal.length];
}

// One line in, one line out. The program ends when its input does.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { view, seed } = JSON.parse(line);
  console.log(choose(view, seed));
});
