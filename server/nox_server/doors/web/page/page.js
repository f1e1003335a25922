// Puts the page together: the gate, the link, and the screen or plain text.

import { ask, halt } from "./gate.js";
import { Link, ROOT } from "./link.js";
import { plainText } from "./plain.js";
import { screen } from "./screen.js";

const ENDINGS = {
  4000: ["You have left the game.", "Come back"],
  4001: ["Nox is now open in another tab.", "Play here"],
  4002: ["Every place at this door is taken just now. Please try again in a moment.", "Try again"],
  4003: ["This page sent more than the server takes.", "Come back"],
};
// The client starts a message for the page with this. Any other line is text for the person.
const MESSAGE = "\x1e";

// The script that carries xterm.js has added the styles of its own page.
document.querySelector("head style")?.remove();

const plain = new URLSearchParams(location.search).has("plain");
const mode = plain ? "plain" : matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
document.body.className = mode;
if (plain) {
  const other = document.getElementById("other-mode");
  other.href = "?";
  other.textContent = "Play on the full screen";
}

function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
}

let [, key, table] = location.pathname.slice(ROOT.pathname.length).match(/(?:(\d+)\/)?(.*)/);
let lastWords = "";
const link = new Link({
  ask,
  key,
  refused: (reason) => halt(reason, "Try again"),
  async wishes() {
    lastWords = "";
    return { mode, table, ...await view.size() };
  },
  opened: () => view.opened(),
  heard(line) {
    if (table || key) {
      // A reload or a reconnection must not go back to a table that they have left.
      table = key = "";
      history.replaceState(null, "", `${ROOT}${location.search}`);
    }
    if (line.startsWith(MESSAGE)) {
      const message = JSON.parse(line.slice(1));
      return message.file ? download(...message.file) : view.take(message);
    }
    lastWords = line;
    view.say(line);
  },
  ended(code) {
    const [text, again] = ENDINGS[code];
    document.title = "Nox";
    return halt(code === 4000 && lastWords || text, again);
  },
});
const view = plain ? plainText(link) : screen(link, mode === "touch");
link.run();
