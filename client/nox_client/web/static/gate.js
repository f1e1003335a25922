// What stands before the game: a question, or the reason why the game has stopped.

import { all, one, part } from "./dom.js";

const KEY = /^[ -]*(\d[ -]*){12}$/;

// The name can be sent before the door has said that it needs one, or before this script has come.
let typedAhead = part("name").getAttribute("value") ?? "";
/** @type {(text: string) => void} */
let submitted = (text) => void (typedAhead = text);
part("gate").addEventListener("submit", (event) => {
  event.preventDefault();
  submitted(/** @type {Element} */ (event.target).querySelector("input")?.value ?? "");
});

/** @param {boolean} shown */
export function showGate(shown) {
  part("gate").hidden = !shown;
  part("app").hidden = shown;
}

/** The person's language is not the one that this page came in. @param {string} language */
export async function speak(language) {
  document.documentElement.lang = language;
  const html = await fetch(`?language=${language}`).then((answer) => answer.text(), () => "");
  const other = new DOMParser().parseFromString(html, "text/html");
  if (other.documentElement.lang !== document.documentElement.lang || !part("gate").hidden) return;
  for (const id of ["gate", "offline"]) {
    part(id).replaceChildren(...other.getElementById(id)?.children ?? []);
  }
}

/** @param {string} id @param {string} problem @returns {Promise<string>} */
function submission(id, problem) {
  showGate(true);
  for (const form of all("#gate form")) form.hidden = form.id !== id;
  one("[role=alert]", part(id))?.replaceChildren(problem);
  one("input, button", part(id))?.focus();
  // What was refused can be mended, or typed over.
  if (problem) part(id).querySelector("input")?.select();
  return new Promise((resolve) => submitted = resolve);
}

/** @param {string} need @param {string} problem @returns {Promise<string>} */
export async function ask(need, problem) {
  const early = typedAhead;
  typedAhead = "";
  if (need === "name" && early) return early;
  const text = await submission(`ask-${need}`, problem);
  if (need !== "key") return text;
  // Anything else may be the password, which must not be sent without https.
  const key = text.normalize("NFKC").trim();
  return KEY.test(key) ? key : ask(need, part("key").dataset.notAKey ?? "");
}

/** Until the person taps. @param {string | number} why @param {string} instead The door's own words. */
export async function halt(why, instead = "") {
  const reason = /** @type {HTMLElement} */ (one(`#halt-${why} .reason`));
  reason.dataset.usual ??= reason.textContent ?? "";
  reason.textContent = instead || reason.dataset.usual;
  await submission(`halt-${why}`, "");
}
