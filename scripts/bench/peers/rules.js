// Standard Nox for both peers, on a plain object that is changed in place.
const COLOURS = "-bgobgogobobgogb";
const TARGET = 500;

function deal(game, shuffle) {
  game.deck = shuffle(Array.from({ length: 90 }, (_, n) => (n % 15) + 1));
  game.hands = game.scores.map(() => game.deck.splice(0, 3));
  game.kitties = game.scores.map(() => []);
  game.active = game.round++ % game.scores.length;
}

function begin(seats, shuffle) {
  const game = { scores: Array(seats).fill(0), round: 0, turn: 0, over: false };
  deal(game, shuffle);
  return game;
}

function worth(kitty) {
  const tops = kitty.map((stack) => stack.at(-1));
  return new Set(tops.map((top) => COLOURS[top])).size === 3 ? tops.reduce((a, b) => a + b) : 0;
}

// Returns false, having changed nothing, if the move is illegal.
function play(game, { card, seat, onto }, shuffle) {
  const hand = game.hands[game.active];
  const kitty = game.kitties[seat];
  if (!kitty || !hand.includes(card)) return false;
  const topped = (top) => kitty.findIndex((stack) => stack.at(-1) === top);
  const twin = topped(card);
  const place = onto ? topped(onto) : twin;
  if (onto && (place < 0 || COLOURS[onto] !== COLOURS[card])) return false;
  if (place < 0) kitty.push([card]);
  else kitty[place].push(card);
  if (twin >= 0 && twin !== place) {
    kitty[place].unshift(...kitty[twin]);
    kitty.splice(twin, 1);
  }
  hand.splice(hand.indexOf(card), 1, ...game.deck.splice(0, 1));
  game.turn++;
  game.active = (game.active + 1) % game.scores.length;
  if (kitty.length === 6 || game.hands.every((each) => !each.length)) {
    game.kitties.forEach((each, n) => (game.scores[n] += worth(each)));
    game.over = Math.max(...game.scores) >= TARGET;
    if (!game.over) deal(game, shuffle);
  }
  return true;
}

module.exports = { begin, play };
