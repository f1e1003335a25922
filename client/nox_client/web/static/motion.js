// Shows a move happening. The page is always the newest one, and this only plays over it.

import { all, one } from "./dom.js";

const FLIGHT = { duration: 380, easing: "ease-in-out" };
const COUNT_MS = 900;

/** A copy that lies over the page, where the card is. @param {HTMLElement} card */
export function copyOf(card) {
  const [copy, at] = [document.createElement("div"), card.getBoundingClientRect()];
  copy.className = "flying";
  copy.append(one(".face", card)?.cloneNode(true) ?? "");
  copy.style.cssText =
    `left: ${at.x}px; top: ${at.y}px; width: ${at.width}px; height: ${at.height}px;
    --width: ${at.width}px; --tall: ${at.height}px`;
  document.body.append(copy);
  return copy;
}

/** @param {DOMRect} from @param {DOMRect} to */
const shift = (from, to) => `translate(${from.x - to.x}px, ${from.y - to.y}px)`;

/** @param {Element} stack */
const slotOf = (stack) => [...stack.parentElement?.children ?? []].indexOf(stack);

/** Counted in places, because the same update may resize the table. @param {number} slot @param {Element} stack */
const fromSlot = (slot, stack) => `translateX(calc(${slot - slotOf(stack)} * (100% + 2px)))`;

/** @param {HTMLElement} copy @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function briefly(copy, frames, timing) {
  const motion = copy.animate(frames, { fill: "both", ...timing });
  motion.onfinish = motion.oncancel = () => copy.remove();
}

/** Call it before the page changes, and what it returns afterwards. @param {DOMRect} [held] Where the reader's last card set out. */
export function prepareMotion(held) {
  const turn = Number(one("#hand")?.dataset.turn);
  const stacks = new Map(
    all(".spot:not(.new)").map((each) => [
      each.dataset.place,
      { slot: slotOf(each), face: one(".face", each)?.cloneNode(true) },
    ]),
  );
  const worths = new Map(
    all(".worth > b").map((each) => [each.closest(".kitty")?.id, each.textContent]),
  );
  return () => {
    const now = one("#hand")?.dataset;
    const still = document.body.matches(".still, .chatting") || document.hidden ||
      matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (still || !now?.step || Number(now.turn) !== turn + 1) return;
    const [by, card, seat, onto] = now.step.split(" ");
    const [landed, player] = [one(`[data-place="${seat}:${card}"]`), one(`#kitty-${by}`)];
    for (const total of all("[data-from]")) countUp(total);
    if (!landed || !player) return;
    const to = landed.getBoundingClientRect();
    // What lay there stays until the card has come, and its twin then slides beneath it.
    for (const top of new Set([onto, card])) {
      const before = stacks.get(`${seat}:${top}`);
      if (!before?.face) continue;
      const copy = copyOf(landed);
      copy.replaceChildren(before.face);
      const start = fromSlot(before.slot, landed);
      const slides = top === card && onto !== "0" && onto !== card;
      briefly(copy, [{ transform: start }, { transform: slides ? start : "none", offset: 0.5 }, {
        transform: "none",
        opacity: 1,
        offset: 0.99,
      }, { opacity: 0 }], { duration: FLIGHT.duration * (slides ? 2 : 1) });
    }
    for (const other of all(`#kitty-${seat} .spot:not(.new)`)) {
      const before = other !== landed && stacks.get(other.dataset.place);
      if (!before) continue;
      const frames = [{ transform: fromSlot(before.slot, other) }, { transform: "none" }];
      other.animate(frames, { ...FLIGHT, delay: FLIGHT.duration, fill: "backwards" });
    }
    const from = player.matches(".own") && held ||
      (one(".name", player) ?? player).getBoundingClientRect();
    briefly(
      copyOf(landed),
      [{ transform: `${shift(from, to)} scale(.6)` }, { transform: "none" }],
      FLIGHT,
    );
    one(".face", landed)?.animate([{ opacity: 0 }, { opacity: 0 }], FLIGHT);
    const worth = one(`#kitty-${seat} .worth > b:not([aria-hidden])`);
    const loss = Number(worths.get(`kitty-${seat}`)) - Number(worth?.textContent);
    if (loss > 0 && !worths.get(`kitty-${seat}`)?.startsWith("+")) showLoss(landed, loss);
  };
}

/** @param {HTMLElement} card @param {number} loss */
function showLoss(card, loss) {
  const [flash, at] = [document.createElement("div"), card.getBoundingClientRect()];
  flash.className = "flash bad";
  flash.textContent = `−${loss}`;
  flash.setAttribute("aria-hidden", "true");
  flash.style.cssText = `left: ${Math.min(at.x, innerWidth - 70)}px; top: ${at.y}px`;
  document.body.append(flash);
  const frames = [{ opacity: 0 }, { opacity: 1, offset: 0.1 }, { opacity: 1, offset: 0.7 }, {
    opacity: 0,
    transform: "translateY(-1.5rem)",
  }];
  briefly(flash, frames, { duration: 1100, delay: FLIGHT.duration });
  const shake = [0, -4, 4, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  card.parentElement?.animate(shake, { duration: 250, delay: FLIGHT.duration });
}

/** @param {HTMLElement} total */
function countUp(total) {
  const digits = /** @type {Text} */ (total.firstChild);
  const [from, to, began] = [
    Number(total.dataset.from),
    Number(digits.data),
    performance.now() + FLIGHT.duration,
  ];
  const tick = () => {
    const share = Math.min(Math.max((performance.now() - began) / COUNT_MS, 0), 1);
    // A newer page replaces the text, and this one is then seen by nobody.
    digits.data = `${Math.round(from + (to - from) * share)}`;
    if (share < 1) requestAnimationFrame(tick);
  };
  tick();
}
