// Hands the person's taps, keys and lines to their face, if they were meant.

import { takeClick, takeKey } from "./aim.js";
import { all, hit, keep, one, part, set } from "./dom.js";
import { send } from "./link.js";

const DOUBLE_TAP_MS = 400, DOUBLE_TAP_PIXELS = 24;
const WARY_MS = 800;

/** @type {Record<string, string>} */
let keys = {};
/** @type {{x: number, y: number, time: number, on: Element | null}} */
let lastTap = { x: 0, y: 0, time: -Infinity, on: null };
/** @type {WeakMap<Element, number>} */
const appeared = new WeakMap();

/** @param {Record<string, string>} offered */
export const setKeys = (offered) => keys = offered;

/** A button that comes up by itself, where a finger may be on its way, waits a moment. */
export function holdNewButtons() {
  for (const button of all(".wary")) {
    if (!appeared.has(button)) {
      appeared.set(button, performance.now());
      setTimeout(holdNewButtons, WARY_MS + 20);
    }
    set(button, "aria-disabled", performance.now() - (appeared.get(button) ?? 0) < WARY_MS || null);
  }
}

/** The second half of a double tap must not press what the first has brought up. @param {MouseEvent} event */
function isEcho(event) {
  const { x, y, time, on } = lastTap;
  const near = Math.hypot(event.x - x, event.y - y) < DOUBLE_TAP_PIXELS;
  const echo = event.detail > 0 && near && event.timeStamp - time < DOUBLE_TAP_MS &&
    on !== hit(event, "button, tr");
  if (!echo) {
    lastTap = { x: event.x, y: event.y, time: event.timeStamp, on: hit(event, "button, tr") };
  }
  return echo;
}

/** Takes the seat back from a bot, and clears a notice. */
function touch() {
  if (one(".stood-in, #notice:not(:empty)")) send({ type: "touch" });
}

/** @param {number} way */
const answer = (way) =>
  send({ type: "answer", text: one("#layer")?.querySelector("input")?.value ?? "", way });

part("app").addEventListener("click", (event) => {
  if (isEcho(event) || hit(event, ".wary[aria-disabled]")) return;
  const { do: action, send: type, way } =
    hit(event, "[data-do], [data-send], [data-way]")?.dataset ?? {};
  if (takeClick(event)) touch();
  else if (action !== undefined) send({ type: "do", action });
  else if (type === "menu" || type === "back") send({ type });
  else if (way) answer(Number(way));
  else if (event.target === one("#layer.sheet")) send({ type: "back" });
  else touch();
});

part("app").addEventListener("submit", (event) => {
  event.preventDefault();
  const field = part("chat").querySelector("input");
  if (hit(event, "#layer")) answer(0);
  else if (field && send({ type: "say", text: field.value })) keep({ draft: field.value = "" });
});

part("app").addEventListener("input", ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    send({ type: "choose", field: target.name, value: target.value });
  } else if (target instanceof HTMLInputElement && target.id === "line") {
    keep({ draft: target.value });
  }
});

/** Keys keep their places on a keyboard with other letters, or with digits that need Shift. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  if (/^Digit[123]$/.test(code) && !/^[!@#]$/.test(key)) return code.slice(-1);
  if (/^\p{L}$/u.test(key) && !/^[a-z]$/i.test(key) && code.startsWith("Key")) key = code.slice(-1);
  return key.length === 1 ? key.toLowerCase() : key;
}

addEventListener("keydown", (event) => {
  if (part("app").hidden || event.ctrlKey || event.altKey || event.metaKey || event.isComposing) {
    return;
  }
  const key = keyOf(event);
  const covered = !part("layer").hidden || document.body.matches(".chatting");
  if (key === "Escape" && covered) send({ type: "back" });
  else if (key === "Escape" && hit(event, "input")) hit(event, "input")?.blur();
  else if (hit(event, "input, select") || !part("layer").hidden) return;
  else if (takeKey(key, event)) touch();
  else if (
    !Object.keys(keys).includes(key) || (/^(Enter| )$/.test(key) && hit(event, "button:not(.spot)"))
  ) return;
  else if (
    !(event.repeat && !key.startsWith("Arrow")) &&
    !one(`.wary[aria-disabled][data-do="${keys[key]}"]`)
  ) {
    send({ type: "do", action: keys[key] });
  }
  event.preventDefault();
});
