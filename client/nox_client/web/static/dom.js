// Finding elements, changing them no more than is needed, and what a tab keeps across a reload.

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement | null} */
export const one = (selector, within = document) => within.querySelector(selector);

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (
  selector,
  within = document,
) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** One that every page has. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event @param {string} selector @returns {HTMLElement | null} */
export const hit = (event, selector) =>
  event.target instanceof Element ? event.target.closest(selector) : null;

/** @param {Element} element @param {string} name @param {unknown} value Null removes it. */
export function set(element, name, value) {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

/** What stays keeps its focus, its scroll position and what is typed in it. @param {string} id @param {string} html */
export function replace(id, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const [old, fresh] = [document.getElementById(id), template.content.firstElementChild];
  if (old && fresh) morph(old, fresh);
}

/** @param {Element} old @param {Element} fresh */
function morph(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    set(old, name, fresh.getAttribute(name));
  }
  const olds = [...old.childNodes];
  const chosen = fresh instanceof HTMLSelectElement && fresh.value;
  for (const child of [...fresh.childNodes]) {
    const twin = olds.shift();
    if (!twin) old.append(child);
    else if (twin instanceof Element && child instanceof Element && isSame(twin, child)) {
      if (!child.hasAttribute("data-part")) morph(twin, child);
    } else if (!twin.isEqualNode(child)) twin.replaceWith(child);
  }
  for (const left of olds) left.remove();
  if (old instanceof HTMLSelectElement && chosen) old.value = chosen;
}

/** A button that would now do something else is a new button. @param {Element} a @param {Element} b */
const isSame = (a, b) =>
  a.tagName === b.tagName &&
  ["id", "data-do"].every((name) => a.getAttribute(name) === b.getAttribute(name));

/** @type {Record<string, any>} */
export const kept = {};
try {
  Object.assign(kept, JSON.parse(sessionStorage.getItem("nox") ?? "{}"));
} catch { /* Storage is forbidden, so a reload forgets these. */ }

/** @param {Record<string, unknown>} values */
export function keep(values) {
  try {
    sessionStorage.setItem("nox", JSON.stringify(Object.assign(kept, values)));
  } catch { /* As above. */ }
}
