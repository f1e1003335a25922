// The same load as ../load.py, through a peer's own client library.
const [peer, port, tables, interval, warmUp, seconds] = process.argv.slice(2);
const { seatTable } = require(`./${peer}`);
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time * 1000));
let latencies = [];

async function seated() {
  const views = [];
  let turn = 0, sent, due, ready;
  const move = () => {
    const { active, over } = views[0].view;
    if (over) return;
    [turn, sent] = [turn + 1, performance.now()];
    views[active].play({ card: views[active].view.hand[0], seat: active });
  };
  const everyoneSawIt = new Promise((resolve) => (ready = resolve));
  await seatTable(port, (seat, view, play) => {
    views[seat] = { view, play };
    if (![0, 1, 2, 3].every((n) => views[n]?.view.turn === turn)) return;
    ready();
    if (sent === undefined) return;
    latencies.push(performance.now() - sent);
    [sent, due] = [undefined, due + interval * 1000];
    due > performance.now() ? setTimeout(move, due - performance.now()) : setImmediate(move);
  });
  await everyoneSawIt;
  return (delay) => setTimeout(() => ((due = performance.now()), move()), delay * 1000);
}

(async () => {
  const starts = [];
  while (starts.length < tables) starts.push(...(await Promise.all(Array.from({ length: 10 }, seated))));
  starts.forEach((start) => start(Math.random() * interval));
  await pause(warmUp);
  latencies = [];
  console.log("measuring");
  await pause(seconds);
  latencies.sort((a, b) => a - b);
  const p99 = latencies[Math.floor(latencies.length * 0.99)];
  console.log(JSON.stringify({ moves: latencies.length, p99, dropped: null }));
})();
