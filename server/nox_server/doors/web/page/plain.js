// Plain mode as real text and a real field, for screen readers.

import { ring } from "./ring.js";

const MOST_LINES = 500;

export function plainText(link) {
  const [log, field, text] = ["log", "field", "text"].map((id) => document.getElementById(id));
  document.getElementById("screen").hidden = document.getElementById("cancel").hidden = true;
  log.hidden = field.hidden = false;
  text.placeholder = text.ariaLabel = "A move or a command";
  text.autocapitalize = "none";
  field.onsubmit = (event) => {
    event.preventDefault();
    if (link.send(text.value)) text.value = "";
    document.title = "Nox";
  };
  // The newest line stays above a phone's keyboard.
  visualViewport.onresize = () => {
    document.body.style.height = `${visualViewport.height * visualViewport.scale}px`;
    log.scrollTop = log.scrollHeight;
  };
  return {
    size: () => ({}),
    opened: () => text.focus(),
    take(message) {
      if (!message.turn) return;
      document.title = "Your turn - Nox";
      ring();
    },
    say(line) {
      log.appendChild(document.createElement("p")).textContent = line.replaceAll("\x07", "");
      if (log.childElementCount > MOST_LINES) log.firstChild.remove();
      log.scrollTop = log.scrollHeight;
    },
  };
}
