// The client's full screen, sized to fill the window.

import { controls } from "./controls.js";
import { ring } from "./ring.js";
import { followFinger } from "./touch.js";

// Six players fit each of these, in columns and lines.
const SHAPES = [[46, 36], [80, 24], [100, 20]];
const LARGEST = [400, 150];
const LARGEST_FONT = 20;
const SMALLEST_FONT = 6;

// Zoomed or emulated screens report this wrongly. xterm.js does without it, as it must on iPhones.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

export function screen(link, touch) {
  const frame = document.getElementById("screen");
  const tell = (message) => link.send(JSON.stringify(message));
  const terminal = globalThis.terminal = new xterm.Terminal({
    allowProposedApi: true,
    fontFamily: '"Nox Mono", Menlo, "DejaVu Sans Mono", "Noto Sans Symbols", monospace',
    scrollback: 0,
    theme: { background: "#121212" },
  });
  const focus = () => touch || terminal.focus();
  const panel = controls(tell, focus);
  let dragging = false;

  function fit() {
    const { clientWidth: width, clientHeight: height } = frame;
    const drawn = frame.querySelector(".xterm-screen");
    const cells = () => [
      Math.floor(width * terminal.cols / drawn.clientWidth),
      Math.floor(height * terminal.rows / drawn.clientHeight),
    ];
    const room = ([columns, lines]) =>
      Math.max(...SHAPES.map(([c, l]) => Math.min(columns / c, lines / l)));
    const options = terminal.options;
    // Cells are whole pixels, so the estimate is made a little too large and then walked down.
    const estimate = Math.ceil(options.fontSize * room(cells())) + 1;
    options.fontSize = Math.min(Math.max(estimate, SMALLEST_FONT), LARGEST_FONT);
    while (room(cells()) < 1 && options.fontSize > SMALLEST_FONT) options.fontSize -= 0.25;
    terminal.resize(...cells().map((count, n) => Math.min(Math.max(count, 2), LARGEST[n])));
  }

  const ready = document.fonts.load('16px "Nox Mono"').catch(() => {}).then(() => {
    terminal.open(frame);
    terminal.loadAddon(new xterm.CanvasAddon());
    terminal.loadAddon(new xterm.Unicode11Addon());
    terminal.unicode.activeVersion = "11";
    // Phone keyboards and xterm.js do not get on, so only a real field brings one up.
    if (touch) terminal.textarea.inputMode = "none";
    // After a click on the screen, typing goes on in the field.
    terminal.textarea.addEventListener("focus", panel.keepTyping);
    followFinger(frame, terminal, (keys) => tell({ keys }), () => dragging);
    fit();
    let width = frame.clientWidth;
    new ResizeObserver(() => {
      // A keyboard that takes part of the height comes and goes.
      if (frame.clientWidth !== width || !panel.typing()) fit();
      width = frame.clientWidth;
    }).observe(frame);
  });
  const tellSize = () => tell({ size: [terminal.cols, terminal.rows] });
  terminal.onResize(tellSize);
  terminal.onData((keys) => tell({ keys: keys.slice(0, 1000) }));
  terminal.onTitleChange((title) => document.title = title || "Nox");
  terminal.onBell(ring);

  return {
    async size() {
      await ready;
      return { columns: terminal.cols, lines: terminal.rows };
    },
    opened() {
      tellSize();
      if (!panel.typing()) focus();
    },
    take(message) {
      if (message.screen) return terminal.write(message.screen);
      dragging = message.dragging;
      document.documentElement.classList.toggle("light", message.light);
      panel.show(message);
    },
    say() {},
  };
}
