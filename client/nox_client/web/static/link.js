// The connection to the door. Phones sleep and change networks, so it mends itself.

import { keep, kept, one } from "./dom.js";
import { ask, halt } from "./gate.js";

const RETRY_MS = 250;
const KNOCK_MS = 8000;
const GUESS_MS = 60_000;
const BEAT_MS = 1000;
// Enough for a round trip of two seconds, and for the three that open a socket.
const MISSED_BEATS = 4;
const OPENING_BEATS = 9;
const FAILED_OPENINGS = 3;
const FAULT = 4004;

const ROOT = new URL("../../", import.meta.url);
const path = location.pathname.slice(ROOT.pathname.length);
let [, key = "", table = ""] = path.match(/(\d*)\/?([a-z]*)/i) ?? [];
const query = table.toLowerCase() === "watch" ? "?watch" : "";
if (query) table = "";
const given = location.hash.match(/^#seat=(.+):(.+)$/);
let seat = given && [...new URLSearchParams(`${given[1]}=${given[2]}`)][0];

// A reload keeps the tab's name, and with it the running client. A copy of the tab must not.
const tab = kept.tab || crypto.getRandomValues(new Uint32Array(2)).join("-");
keep({ tab: "" });
addEventListener("pagehide", () => keep({ tab }));
addEventListener("pageshow", () => keep({ tab: "" }));

/** @type {WebSocket | null} */
let socket = null;
let answered = false;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** @param {boolean} shown */
const showOffline = (shown) => one("#offline p")?.toggleAttribute("hidden", !shown);

/** False if the link is down. Nothing is kept for later, so no move is ever made late. @param {import("./messages.d.ts").FromPage} message */
export function send(message) {
  const open = socket?.readyState === WebSocket.OPEN;
  if (open) socket?.send(JSON.stringify(message));
  return open;
}

/** @param {(update: import("./messages.d.ts").Update) => void} take @param {() => void} stopped */
export async function run(take, stopped) {
  for (let unasked = false, failures = 0;;) {
    await getIn();
    const { code, heard, farewell } = await stay(unasked, take);
    failures = heard ? 0 : failures + 1;
    unasked = code < 4000 && failures < FAILED_OPENINGS;
    showOffline(unasked);
    if (unasked) {
      await pause(RETRY_MS);
      continue;
    }
    // Going back to the same place would meet the same bug.
    if (code === FAULT) keep({ bookmark: {} });
    stopped();
    await halt(code < 4000 ? "socket" : code, farewell);
    failures = 0;
  }
}

// Browsers put off a WebSocket that has failed a few times, but never a fetch.
async function getIn() {
  /** @type {Record<string, string>} */
  let form = seat ? { key, name: seat[0] } : { key };
  if (answered) form = {};
  for (;;) {
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(),
      form.key || form.password ? GUESS_MS : KNOCK_MS,
    );
    try {
      const body = JSON.stringify({ ...form, language: document.documentElement.lang });
      const request = { method: "POST", body, signal: timeout.signal };
      const response = await fetch(`${ROOT}-/knock${query}`, request);
      const text = await response.text();
      clearTimeout(timer);
      if (response.status === 403) {
        showOffline(false);
        await halt("refused", text);
        continue;
      }
      const { need, problem, edition } = JSON.parse(text);
      // The server has been upgraded.
      if (!import.meta.url.includes(edition)) location.reload();
      if (!need) return answered = Boolean(form.name || form.key || form.password);
      showOffline(false);
      if (answered) {
        answered = false;
        await halt("cookies");
        form = { key };
      } else {
        form = { ...form, [need]: await ask(need, problem) };
      }
    } catch {
      showOffline(true);
      await pause(RETRY_MS);
    }
  }
}

/** @param {boolean} unasked @param {(update: import("./messages.d.ts").Update) => void} take */
async function stay(unasked, take) {
  const own = socket = new WebSocket(`${ROOT.href.replace("http", "ws")}-/socket${query}`);
  let [missed, heard, farewell, heart] = [MISSED_BEATS - OPENING_BEATS, false, "", 0];
  own.onopen = () => {
    const touch = matchMedia("(pointer: coarse)").matches;
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const [language, chosen] = [
      document.documentElement.lang,
      location.search.includes("language="),
    ];
    const reader = { touch, zone, language, chosen };
    own.send(JSON.stringify({ tab, unasked, ...reader, table, seat, bookmark: kept.bookmark }));
    [missed, answered] = [0, false];
  };
  own.onmessage = ({ data }) => {
    [missed, heard] = [0, true];
    if (typeof data !== "string") return;
    const update = JSON.parse(data);
    farewell = update.farewell ?? "";
    if (update.state?.bookmark) forgetTheWayIn();
    showOffline(false);
    take(update);
  };
  /** @type {number} */
  const code = await new Promise((resolve) => {
    own.onclose = (event) => resolve(event.code);
    // A dead link gives no sign, and closing it would wait for an answer too.
    heart = setInterval(() => {
      if (++missed > MISSED_BEATS) resolve(0);
      if (own.readyState === WebSocket.OPEN) own.send(new Uint8Array(1));
    }, BEAT_MS);
  });
  clearInterval(heart);
  own.onopen = own.onmessage = socket = null;
  own.close();
  return { code, heard, farewell };
}

/** A reload must not go back to a table that they have left, nor the address show a secret. */
function forgetTheWayIn() {
  const address = `${ROOT}${query.slice(1)}`;
  [key, table, seat] = ["", "", null];
  if (location.href !== address) history.replaceState(history.state, "", address);
}
