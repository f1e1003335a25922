// Nox on boardgame.io: run it for the server, or require it for the players.
const { INVALID_MOVE } = require("boardgame.io/core");
const rules = require("./rules");

const game = {
  name: "nox",
  disableUndo: true,
  setup: ({ ctx, random }) => rules.begin(ctx.numPlayers, random.Shuffle),
  moves: {
    play: {
      client: false,
      move: ({ G, random }, move) => (rules.play(G, move, random.Shuffle) ? undefined : INVALID_MOVE),
    },
  },
  turn: { maxMoves: 1, order: { first: ({ G }) => G.active, next: ({ G }) => G.active } },
  endIf: ({ G }) => G.over || undefined,
  playerView: ({ G: { deck, hands, ...open }, playerID }) => ({
    ...open,
    deck: deck.length,
    cards: hands.map((hand) => hand.length),
    hand: hands[playerID],
  }),
};

async function seatTable(port, saw) {
  const { Client, LobbyClient } = require("boardgame.io/client");
  const { SocketIO } = require("boardgame.io/multiplayer");
  const server = `https://127.0.0.1:${port}`;
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch("nox", { numPlayers: 4 });
  for (const seat of [0, 1, 2, 3]) {
    const playerID = String(seat);
    const joined = await lobby.joinMatch("nox", matchID, { playerID, playerName: `P${seat}` });
    const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
    const credentials = joined.playerCredentials;
    const client = Client({ game, numPlayers: 4, multiplayer, matchID, playerID, credentials, debug: false });
    client.subscribe((state) => state && saw(seat, state.G, client.moves.play));
    client.start();
  }
}

if (require.main === module) {
  const { Server } = require("boardgame.io/server");
  const place = { host: "127.0.0.1", port: 0 };
  const key = require("fs").readFileSync(process.argv[2]);
  Server({ games: [game], origins: [], https: { key, cert: key } })
    .run({ port: place })
    .then(({ appServer }) => console.log(`listening on 127.0.0.1:${appServer.address().port}`));
}
module.exports = { seatTable };
