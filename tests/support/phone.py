"""A guest at the web door, in a real browser with a phone's screen and touch."""

import re
import time

from tests.support.peer import PATIENCE
from tests.support.terminal import ENTER

QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
_ROWS = """() => {
  const lines = globalThis.terminal?.buffer.active;
  const rows = Array.from({ length: lines ? terminal.rows : 0 }, (_, y) => lines.getLine(y));
  return rows.map((row) => row.translateToString(true, 0, terminal.cols)).join("\\n");
}"""
_PLAY = "  play  "


class Phone:
    def __init__(self, browser, size=(390, 844), context=None, touch=True):
        self.context = context or browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=2,
            is_mobile=touch,
            has_touch=touch,
            ignore_https_errors=True,
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    @property
    def text(self):
        return self.page.evaluate(_ROWS)

    @property
    def reconnecting(self):
        return bool(self.page.get_by_role("status").text_content())

    def arrive(self, link, name):
        self.page.goto(link)
        self.page.keyboard.type(f"{name}\n")
        return self

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not (result := holds()):
            assert time.monotonic() < deadline, (
                self.text,
                self.page.inner_text("body"),
                self.errors,
            )
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return result

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text))

    def point_of(self, pattern, down=0):
        """The middle of the match, in pixels, or of the cell `down` rows from there."""
        found = self.wait_for(pattern)
        before = found.string[: found.start()]
        x, y = len(before.rpartition("\n")[2]) + len(found[0]) / 2, before.count("\n") + down + 0.5
        box = self.page.locator(".xterm-screen").bounding_box()
        columns, lines = self.page.evaluate("[terminal.cols, terminal.rows]")
        return box["x"] + x * box["width"] / columns, box["y"] + y * box["height"] / lines

    def tap(self, pattern, down=0):
        self.page.touchscreen.tap(*self.point_of(pattern, down))

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).tap()

    def write(self, line):
        self.page.wait_for_selector("#text:focus")
        self.page.keyboard.type(f"{line}\n")

    def point_of_card(self):
        return self.point_of("(?<=Your )hand", down=2)

    def pick_a_card(self):
        self.wait_for("Tap a card")
        self.page.touchscreen.tap(*self.point_of_card())
        self.wait_for(_PLAY)

    def play_a_card(self):
        self.pick_a_card()
        before = _progress(self.text)
        self.tap(_PLAY)
        self.wait_until(lambda: _progress(self.text) != before)

    def swipe(self, start, end):
        screen = self.context.new_cdp_session(self.page)
        for step in range(11):
            x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def turn_to(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})


def open_web_door(machine, *flags):
    server = machine.server("--web", 0, *flags)
    return server, server.wait_for(r"opens (http\S+)")[1]


def start_against_bots(phone, bots=1):
    phone.tap("Play now")
    for seated in range(2, bots + 2):
        phone.press("add a bot")
        phone.wait_for(f"{seated} of 6")
    phone.tap("Start the game")
    phone.wait_for("Tap a card")
    return phone


def play_together(phones, terminals, until):
    """Play every seat's turns until all of them show `until`."""

    def due():
        while any([terminal.read(0.005) for terminal in terminals]):  # noqa: C419
            pass
        texts = {player: player.text for player in (*phones, *terminals)}
        for player, text in texts.items():
            if re.search(r"End of round|YOUR TURN[\s\S]*(Tap|Pick) a card", text):
                return player, text
        return all(re.search(until, text) for text in texts.values())

    while (step := phones[0].wait_until(due)) is not True:
        player, text = step
        if player in terminals:
            player.type(" " if "End of round" in text else f"1{ENTER}")
        elif "End of round" in text:
            player.tap("go on")
        else:
            player.play_a_card()
        player.wait_until(lambda each=player, old=text: _progress(each.text) != _progress(old))


def _progress(text):
    """The round and the size of the deck, which only the server's answer to a move changes."""
    return re.findall(r"[Rr]ound \d+|\d+ (?:left|to draw)", text.partition("\n")[0])
