// Nox on Colyseus: run it for the server, or require it for the players.
const rules = require("./rules");

function shuffle(cards) {
  for (let place = cards.length - 1; place > 0; place--) {
    const other = require("crypto").randomInt(place + 1);
    [cards[place], cards[other]] = [cards[other], cards[place]];
  }
  return cards;
}

function serve() {
  const { Room, Server } = require("@colyseus/core");
  const { schema, StateView } = require("@colyseus/schema");
  const { WebSocketTransport } = require("@colyseus/ws-transport");
  const Stack = schema({ cards: ["uint8"] });
  const Seat = schema({
    session: "string",
    score: "uint16",
    cards: "uint8",
    kitty: [Stack],
    hand: { type: "string", view: true },
  });
  const State = schema({ turn: "uint16", active: "uint8", deck: "uint8", over: "boolean", seats: [Seat] });

  class Table extends Room {
    maxClients = 4;
    state = new State();

    onCreate() {
      this.game = rules.begin(4, shuffle);
      this.onMessage("play", (client, move) => {
        const mover = this.state.seats[this.game.active];
        if (mover.session === client.sessionId && rules.play(this.game, move, shuffle)) this.show();
      });
    }

    onJoin(client) {
      const seat = new Seat().assign({ session: client.sessionId });
      this.state.seats.push(seat);
      client.view = new StateView();
      client.view.add(seat);
      this.show();
    }

    // Touches only what differs, so that patches stay small.
    show() {
      const { turn, active, deck, over, scores, hands, kitties } = this.game;
      this.state.assign({ turn, active, over, deck: deck.length });
      this.state.seats.forEach((seat, n) => {
        seat.assign({ score: scores[n], cards: hands[n].length, hand: hands[n].join() });
        while (seat.kitty.length > kitties[n].length) seat.kitty.pop();
        kitties[n].forEach((cards, place) => {
          if (place === seat.kitty.length) seat.kitty.push(new Stack());
          const shown = seat.kitty[place].cards;
          if (shown.length !== cards.length) shown.push(...cards.slice(shown.length));
        });
      });
    }
  }

  const key = require("fs").readFileSync(process.argv[2]);
  const transport = new WebSocketTransport({ server: require("https").createServer({ key, cert: key }) });
  const server = new Server({ transport, greet: false });
  server.define("nox", Table);
  server.listen(0, "127.0.0.1").then(() => console.log(`listening on 127.0.0.1:${transport.server.address().port}`));
}

async function seatTable(port, saw) {
  const client = new (require("colyseus.js").Client)(`wss://127.0.0.1:${port}`);
  let id;
  for (const seat of [0, 1, 2, 3]) {
    const room = await (id ? client.joinById(id) : client.create("nox"));
    id = room.roomId;
    room.onStateChange(({ turn, active, over, seats }) => {
      const hand = seats[seat].hand.split(",").map(Number);
      saw(seat, { turn, active, over, hand }, (move) => room.send("play", move));
    });
  }
}

if (require.main === module) serve();
module.exports = { seatTable };
