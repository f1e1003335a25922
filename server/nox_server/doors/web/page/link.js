// The connection to the door. Phones sleep and change networks, so it mends itself.

const RETRY_MS = 200;
const KNOCK_MS = 1000;
const OPEN_MS = 4000;
const BEAT_MS = 500;
const MISSED_BEATS = 2;

export const ROOT = new URL("../../", import.meta.url);

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A reload keeps the name, and with it the running client. A copy of the tab must not. */
function tabName() {
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  let name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  try {
    name = reloaded && sessionStorage.getItem("tab") || name;
    sessionStorage.removeItem("tab");
    addEventListener("pagehide", () => sessionStorage.setItem("tab", name));
    addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
  } catch { /* Storage is forbidden, so a reload takes a little longer. */ }
  return name;
}

export class Link {
  #page;
  #socket = null;
  #tab = tabName();
  #status = document.getElementById("status");

  constructor(page) {
    this.#page = page;
  }

  /** False if the link is down. Nothing is kept for later, so no move is ever made late. */
  send(text) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(text);
    return open;
  }

  async run() {
    for (let unasked = false;;) {
      await this.#getIn();
      const code = await this.#stay(unasked);
      unasked = code < 4000;
      if (unasked) {
        this.#status.textContent = "Reconnecting…";
        await pause(code ? RETRY_MS : 0);
      } else {
        await this.#page.ended(code);
      }
    }
  }

  // Browsers put off a WebSocket that has failed a few times, but never a fetch.
  async #getIn() {
    for (let form = { key: this.#page.key }, tries = 0;; tries++) {
      try {
        // A guess waits its turn, and a slow network gets a longer try now and then.
        const patience = form.password || form.key
          ? 60_000
          : KNOCK_MS * (tries % 16 === 15 ? 5 : 1);
        const request = {
          method: "POST",
          body: JSON.stringify(form),
          signal: AbortSignal.timeout(patience),
        };
        const response = await fetch(`${ROOT}-/knock`, request);
        if (response.status === 403) {
          this.#status.textContent = "";
          await this.#page.refused(await response.text());
          continue;
        }
        const { need, problem } = await response.json();
        this.#status.textContent = "";
        const answer = await this.#page.ask(need, problem);
        if (!need) return;
        form = { ...form, [need]: answer };
      } catch {
        this.#status.textContent = "Reconnecting…";
        await pause(RETRY_MS);
      }
    }
  }

  /** The code with which the socket closed. */
  async #stay(unasked) {
    const query = new URLSearchParams({ tab: this.#tab, unasked, ...await this.#page.wishes() });
    const socket = this.#socket = new WebSocket(
      `${ROOT.href.replace("http", "ws")}-/socket?${query}`,
    );
    let missed = -OPEN_MS / BEAT_MS;
    let heart;
    const code = await new Promise((resolve) => {
      socket.onopen = () => this.#page.opened();
      socket.onmessage = ({ data }) => {
        missed = 0;
        if (typeof data === "string") this.#page.heard(data);
      };
      socket.onclose = (event) => resolve(event.code);
      // A dead link gives no sign, and closing it would wait for an answer too.
      heart = setInterval(() => {
        if (++missed > MISSED_BEATS) resolve(0);
        this.send(new Uint8Array(1));
      }, BEAT_MS);
    });
    clearInterval(heart);
    socket.onopen = socket.onmessage = this.#socket = null;
    socket.close();
    return code;
  }
}
