// Turns a finger into a terminal's mouse: a tap clicks, and a swipe scrolls or drags a card.

const [BUTTON, HELD, WHEEL_UP, WHEEL_DOWN] = [0, 32, 64, 65];
const SLACK_PIXELS = 12;

export function followFinger(frame, terminal, type, dragging) {
  const drawn = frame.querySelector(".xterm-screen");
  let start = null;
  let latest, moved, scrolledTo, drags;

  function cellOf({ clientX, clientY }) {
    const { left, top, width, height } = drawn.getBoundingClientRect();
    const along = (share, cells) => Math.min(Math.max(Math.ceil(share * cells), 1), cells);
    return [
      along((clientX - left) / width, terminal.cols),
      along((clientY - top) / height, terminal.rows),
    ].join(";");
  }
  const report = (code, at, end = "M") => `\x1b[<${code};${cellOf(at)}${end}`;

  const handlers = {
    touchstart(finger) {
      [start, latest, moved, scrolledTo, drags] = [
        finger,
        finger,
        false,
        finger.clientY,
        dragging(),
      ];
    },
    touchmove(finger) {
      const distance = Math.hypot(finger.clientX - start.clientX, finger.clientY - start.clientY);
      if (!moved && distance <= SLACK_PIXELS) return;
      let keys = drags && !moved ? report(BUTTON, start) : "";
      if (drags && cellOf(finger) !== cellOf(latest)) keys += report(HELD, finger);
      const line = drawn.clientHeight / terminal.rows;
      const lines = Math.trunc((finger.clientY - scrolledTo) / line);
      scrolledTo += lines * line;
      keys += report(lines > 0 ? WHEEL_UP : WHEEL_DOWN, start).repeat(Math.abs(lines));
      [latest, moved] = [finger, true];
      if (keys) type(keys);
    },
    touchend() {
      if (!moved) type(report(BUTTON, start) + report(BUTTON, start, "m"));
      else if (drags) type(report(BUTTON, latest, "m"));
      start = null;
    },
    touchcancel() {
      // The card goes back to where it came from.
      if (moved && drags) type(report(HELD, start) + report(BUTTON, start, "m"));
      start = null;
    },
  };
  for (const [kind, handle] of Object.entries(handlers)) {
    frame.addEventListener(kind, (event) => {
      event.preventDefault();
      event.stopPropagation();
      const own = (each) => start ? each.identifier === start.identifier : kind === "touchstart";
      const finger = [...event.changedTouches].find(own);
      if (finger) handle(finger);
    }, { capture: true, passive: false });
  }
}
