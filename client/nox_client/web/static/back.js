// Makes the browser's Back close what is open. Each open thing has a step in the tab's history.

import { send } from "./link.js";

let depth = 0;
let unwinding = false;

/** @returns {number} */
const level = () => history.state?.level ?? 0;

/** @param {number} wanted */
export function setDepth(wanted) {
  depth = wanted;
  if (unwinding) return;
  while (level() < depth) history.pushState({ level: level() + 1 }, "");
  unwinding = level() > depth;
  if (unwinding) history.go(depth - level());
}

addEventListener("popstate", () => {
  const asked = !unwinding && level() < depth;
  unwinding = false;
  if (!(asked && send({ type: "back" }))) setDepth(depth);
});
