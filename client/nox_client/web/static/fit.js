// Measures what CSS in Safari 15 cannot: the room beside a keyboard, and the largest cards that fit.

import { one } from "./dom.js";

const PLACES = 6;
const SMALLEST = 38;
const TALLEST = 1.5;
// In pixels, as table.css has them: what a kitty takes besides its cards.
const ACROSS = 23, DOWN = 12;

/** @param {HTMLElement | null} kitties */
export function fit(kitties) {
  if (!kitties) return;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [room, seats] = [kitties.getBoundingClientRect(), kitties.children.length];
  /** Of a label beside its cards. @param {number} letters */
  const labelWidth = (letters) => letters * (letters > 1.3 * rem ? 5.8 : 4.6);
  const ways = [1, 2, 3].flatMap((columns) =>
    [true, false].map((above) => {
      const across = (room.width - 3) / columns - ACROSS;
      const down = (room.height - 4) / Math.ceil(seats / columns) - DOWN;
      const wished = Math.max(0.8 * rem, Math.min(down / 5, across / 26, 2 * rem));
      const letters = above ? wished : Math.min(wished, Math.max(down / 3.7, 0.65 * rem));
      const height = down - (above ? 1.55 * letters + 3 : 0);
      const label = above ? 0 : labelWidth(letters);
      const width = Math.min((across - label) / PLACES, height * 1.1);
      const tall = Math.min(height, width * TALLEST);
      // A name has more room above its cards, which is worth a little of their size.
      return {
        columns,
        above,
        letters,
        width,
        tall,
        merit: width * tall * (above ? 1.1 : 1) * Math.sign(width),
      };
    })
  );
  let best = ways.reduce((a, b) => b.merit > a.merit ? b : a);
  // With very large text or very little room, the kitties scroll.
  const overfull = best.tall < SMALLEST * 0.8 || best.width < SMALLEST * 0.8;
  if (overfull) {
    const across = room.width - 3 - ACROSS, letters = 0.7 * rem;
    const above = across - labelWidth(letters) < SMALLEST * PLACES;
    const width = Math.min((across - (above ? 0 : labelWidth(letters))) / PLACES, 60);
    best = { ...ways[0], above, letters, width, tall: SMALLEST };
  }
  kitties.className = `${best.above ? "above" : ""} ${overfull ? "overfull" : ""}`;
  kitties.style.setProperty("--columns", `${best.columns}`);
  for (const name of /** @type {const} */ (["letters", "width", "tall"])) {
    kitties.style.setProperty(`--${name}`, `${Math.floor(best[name] * 2) / 2}px`);
  }
}

const sizes = new ResizeObserver(() => fit(one("#kitties")));

/** After any change of the page. */
export function keepFitting() {
  const kitties = one("#kitties");
  sizes.disconnect();
  if (kitties) sizes.observe(kitties);
  fit(kitties);
}

function clearTheKeyboard() {
  const [seen, style] = [visualViewport, document.documentElement.style];
  // Zooming shrinks what is seen too, and must not change the page.
  const covered = seen && seen.scale < 1.01 && seen.height < innerHeight;
  style.setProperty("--height", covered ? `${seen.height}px` : null);
  style.setProperty("--top", covered ? `${seen.offsetTop}px` : null);
}

visualViewport?.addEventListener("resize", clearTheKeyboard);
visualViewport?.addEventListener("scroll", clearTheKeyboard);
