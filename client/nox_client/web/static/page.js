// Puts each update on the page.

import { followAim, playedFrom } from "./aim.js";
import { ring, stayAwake } from "./attention.js";
import { setDepth } from "./back.js";
import { all, keep, kept, one, part, replace } from "./dom.js";
import { keepFitting } from "./fit.js";
import { showGate, speak } from "./gate.js";
import { holdNewButtons, setKeys } from "./input.js";
import { run } from "./link.js";
import { prepareMotion } from "./motion.js";

const LINES_KEPT = 20;

let rungFor = "";
let covering = "";
let depthShown = 0;
/** How far each place under this one was scrolled. @type {{look: string, top: number}[]} */
const scrolled = [];
/** @type {Element | null} */
let focusedBefore = null;

/** @param {import("./messages.d.ts").Update} update */
function take({ parts, state, said = [], file }) {
  if (parts) {
    const [move, look] = [prepareMotion(playedFrom), placeShown()];
    scrolled[depthShown] = { look, top: part("main").scrollTop };
    showGate(false);
    for (const [id, html] of Object.entries(parts)) replace(id, html);
    if (look !== placeShown()) {
      const left = state && state.depth < depthShown ? scrolled[state.depth] : undefined;
      part("main").scrollTop = left?.look === placeShown() ? left.top : 0;
    }
    keepFitting();
    followAim();
    if (parts.task) {
      one(".spot[aria-pressed=true], .compared")?.scrollIntoView({ block: "nearest" });
    }
    holdNewButtons();
    move();
  }
  if (state) takeState(state);
  followFocus();
  for (const line of said) part("said").appendChild(document.createElement("p")).append(line);
  for (const old of all("#said p").slice(0, -LINES_KEPT)) old.remove();
  if (file) download(...file);
}

/** One list is told from another by its rows. */
function placeShown() {
  const rows = all("#main.list [data-do]").map((row) => row.getAttribute("data-do"));
  return [...part("main").classList, ...rows].join();
}

/** @param {import("./messages.d.ts").State} state */
function takeState({ title, language, marks, depth, ring: call, keys, bookmark }) {
  document.title = title;
  if (language && language !== document.documentElement.lang) speak(language);
  document.body.className = marks.join(" ");
  if (call && call !== rungFor && !marks.includes("silent")) ring();
  rungFor = call || rungFor;
  if (bookmark) keep({ bookmark });
  setKeys(keys);
  setDepth(depthShown = depth);
  stayAwake();
}

/** It goes into whatever opens, and back to where it was when that closes. */
function followFocus() {
  const [layer, line] = [part("layer"), part("chat").querySelector("input")];
  if (line && !line.value) line.value = kept.draft ?? "";
  for (const id of ["top", "main", "side"]) part(id).toggleAttribute("inert", !layer.hidden);
  const field = layer.querySelector("input");
  const now = layer.hidden
    ? (document.body.matches(".chatting") ? "chat" : "")
    : `${one("h2", layer)?.textContent} ${field?.labels?.[0].textContent}`;
  if (now === covering) return;
  if (!covering) focusedBefore = document.activeElement;
  covering = now;
  if (field) field.value = field.defaultValue;
  const wanted = !now ? focusedBefore : now === "chat" ? line : field ?? one(".content", layer);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  if (wanted instanceof HTMLElement) wanted.focus();
  one(".content", layer)?.scrollTo(0, 0);
  field?.select();
}

/** @param {string} name @param {string} text */
function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
}

run(
  take,
  () =>
    takeState({
      title: "Nox",
      language: "",
      marks: [],
      depth: 0,
      ring: "",
      keys: {},
      bookmark: null,
    }),
);
