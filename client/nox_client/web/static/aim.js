// Puts a move together from those that the page lists: by taps, by keys or by dragging.

import { all, hit, keep, kept, one, set } from "./dom.js";
import { send } from "./link.js";
import { copyOf } from "./motion.js";

const DRAG_PIXELS = 10;
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** `keyed` has the place of each key. One that has gone keeps its key, so none changes its meaning.
 * @type {{slot: number, card: string, place: string, keyed: string[]} | null} */
let aim = kept.aim ?? null;
let [sentIn, hinted] = ["", ""];
/** Where the reader last let go of a card. @type {DOMRect | undefined} */
export let playedFrom;

const hand = () => one("#hand")?.dataset ?? {};
const cards = () => all("#hand [data-card]");
/** @param {string} place */
const spot = (place) => one(`[data-place="${place}"]`);
/** @param {string} card @param {string} place */
const listed = (card, place) => one(`[data-move="${card} ${place}"]`);
const canPlay = () => "playable" in hand() && hand().position !== sentIn;

/** New stacks first, from the reader's own kitty on, as in the terminal. @param {string} card */
function placesOf(card) {
  /** @param {string} place */
  const rank = (place) =>
    (place.endsWith(":") ? 0 : 20) + (parseInt(place) - Number(hand().you) + 10) % 10;
  return all(`[data-move^="${card} "]`).map((move) => move.dataset.move?.split(" ")[1] ?? "")
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {number} slot */
function pick(slot, place = aim?.place ?? `${hand().you}:`) {
  const card = cards()[slot]?.dataset.card;
  // Staying on the same kitty makes it easy to compare cards.
  if (card) {
    aim = { slot, card, place: listed(card, place) ? place : `${parseInt(place)}:`, keyed: [] };
  }
  showAim();
}

/** @param {string | undefined} place */
function aimAt(place = "") {
  const legal = Boolean(aim && listed(aim.card, place));
  if (aim && legal) aim.place = place;
  showAim();
  return legal;
}

function putBack() {
  aim = null;
  showAim();
}

/** @param {DOMRect} [dropped] */
function play(dropped) {
  if (!aim || !canPlay()) return;
  const [seat, onto] = aim.place.split(":").map(Number);
  const position = hand().position ?? "";
  if (!send({ type: "play", position, card: Number(aim.card), seat, onto: onto || null })) return;
  [sentIn, playedFrom] = [position, dropped ?? cards()[aim.slot].getBoundingClientRect()];
  putBack();
}

/** After any change of the page. */
export function followAim() {
  const [card, place] = hand().hint?.split(" ") ?? [];
  const hint = `${hand().position} ${hand().hint}`;
  sentIn = "";
  if (card && hint !== hinted) pick(cards().findIndex((each) => each.dataset.card === card), place);
  hinted = hint;
  showAim();
}

function showAim() {
  // If its place has gone the card goes back, because Play must not put it elsewhere.
  const move = aim && cards()[aim.slot]?.dataset.card === aim.card && listed(aim.card, aim.place);
  if (!move) aim = null;
  const places = aim ? placesOf(aim.card) : [];
  if (aim) aim.keyed = [...new Set([...aim.keyed, ...places])];
  keep({ aim });
  one("#main")?.classList.toggle("aiming", Boolean(aim));
  cards().forEach((card, slot) => {
    set(card, "aria-pressed", slot === aim?.slot);
    set(card, "data-key", slot + 1);
  });
  for (const each of all("[data-place]")) {
    const place = each.dataset.place ?? "";
    const legal = aim && places.includes(place);
    set(each, "aria-disabled", !legal);
    set(each, "tabindex", legal ? 0 : -1);
    set(each, "aria-pressed", legal ? place === aim?.place : null);
    set(each, "data-key", legal && hand().keys?.[aim?.keyed.indexOf(place) ?? -1] || null);
  }
  for (const then of all(".then")) {
    const here = move && then.closest(".kitty")?.contains(spot(aim?.place ?? ""));
    const [before, after] = [then.previousElementSibling?.textContent, here && move.dataset.worth];
    then.textContent = after && after !== before ? after : "";
    then.className = `then ${Number(after) > Number(before) ? "good" : "bad"}`;
  }
  const preview = one("#preview");
  if (!move) preview?.replaceChildren();
  else if (preview?.firstElementChild?.innerHTML !== move.innerHTML) {
    const told = document.createElement("p");
    told.innerHTML = move.innerHTML;
    preview?.replaceChildren(told);
  }
  for (const button of all("#play")) set(button, "aria-disabled", !(aim && canPlay()));
}

/** Returns whether it was for the table. @param {MouseEvent} event */
export function takeClick(event) {
  const [card, place] = [hit(event, "[data-card]"), hit(event, "[data-place]")];
  if (card && cards().indexOf(card) === aim?.slot) putBack();
  else if (card) pick(cards().indexOf(card));
  else if (place) aimAt(place.dataset.place);
  else if (hit(event, "#play")) play();
  else return false;
  return true;
}

/** Returns whether it was for the table. @param {string} key @param {KeyboardEvent} event */
export function takeKey(key, event) {
  if (!hand().keys) return false;
  const focused = hit(event, "button");
  const keyed = one(`.spot[data-key="${CSS.escape(key)}"]`);
  if (/^[123]$/.test(key)) pick(Number(key) - 1);
  else if (keyed) aimAt(keyed.dataset.place);
  else if (key in STEPS) aim ? step(STEPS[key]) : pick(0);
  else if (key === "Escape" && aim) putBack();
  else if (key === "Enter" && (!focused || focused.matches("[aria-pressed=true], #play"))) {
    if (!event.repeat) aim ? play() : pick(0);
  } else return false;
  if (aim) spot(aim.place)?.focus();
  else focused?.blur();
  return true;
}

/** To the nearest place in that direction. @param {number[]} direction */
function step([across, down]) {
  const from = aim && spot(aim.place)?.getBoundingClientRect();
  if (!aim || !from) return;
  /** @param {string} place */
  const distance = (place) => {
    const to = spot(place)?.getBoundingClientRect() ?? from;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const ahead = x * across + y * down;
    return ahead > 5 ? ahead * (down ? 9 : 1) + Math.abs(x * down) + 9 * Math.abs(y * across) : 1e9;
  };
  const [nearest] = placesOf(aim.card).sort((a, b) => distance(a) - distance(b));
  if (distance(nearest) < 1e9) aimAt(nearest);
}

addEventListener("pointerdown", (down) => {
  const card = hit(down, "[data-card]");
  if (!card || down.button || !hand().keys) return;
  const began = canPlay() && hand().position;
  /** @type {HTMLElement | null} */
  let copy = null;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== down.pointerId) return;
    const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
    if (!copy && Math.hypot(x, y) > DRAG_PIXELS) {
      copy = copyOf(card);
      pick(cards().indexOf(card));
    }
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const landed = copy && aimAt(under?.closest("[data-place]")?.getAttribute("data-place") ?? "");
    if (copy) copy.style.transform = `translate(${x}px, ${y - 30}px) scale(.7)`;
    if (event.type === "pointermove") return;
    for (const kind of KINDS) removeEventListener(kind, follow);
    const dropped = copy?.getBoundingClientRect();
    copy?.remove();
    // One that ends beside the place, or was begun before this turn, only aims.
    if (landed && event.type === "pointerup" && began === hand().position) play(dropped);
  };
  const KINDS = /** @type {const} */ (["pointermove", "pointerup", "pointercancel"]);
  for (const kind of KINDS) addEventListener(kind, follow);
});
