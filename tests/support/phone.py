"""A guest at the web door, in a real browser with a phone's screen and touch."""

import math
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
MY_TURN, GO_ON = "#hand[data-playable]", "#hand [data-do=onward]:not([aria-disabled])"
PICKED = "[data-card][aria-pressed=true]"
_DOUBLE_TAP_SECONDS, _DOUBLE_TAP_PIXELS = 0.45, 30


class Phone:
    def __init__(self, browser, size=(390, 664), context=None, touch=True, **options):
        self.context = context or browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=touch,
            has_touch=touch,
            ignore_https_errors=True,
            **options,
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_forbidden)
        self._tap = self.page.touchscreen.tap if touch else self.page.mouse.click
        self._last_tap = (0, 0), 0

    def _note_forbidden(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def text(self):
        return self.page.inner_text("body")

    @property
    def reconnecting(self):
        return self.has("#offline p:visible")

    @property
    def position(self):
        return self.page.evaluate("document.querySelector('#hand')?.dataset.position")

    def has(self, selector):
        return self.page.locator(selector).count()

    def arrive(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("What is your name?").fill(name)
        self.page.keyboard.press("Enter")
        return self

    def wait_until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not (result := holds()):
            assert time.monotonic() < deadline, (self.text, self.errors)
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return result

    def wait_for(self, pattern):
        return self.wait_until(lambda: re.search(pattern, self.text))

    def middle_of(self, target):
        target = self.page.locator(target) if isinstance(target, str) else target
        # Until it is in sight, at rest and enabled, with nothing over it.
        target.first.click(trial=True)
        box = target.first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, target):
        """Deliberately, and so never as the second half of a double tap."""
        point, (last, when) = self.middle_of(target), self._last_tap
        if math.dist(point, last) < _DOUBLE_TAP_PIXELS:
            self.wait_until(lambda: time.monotonic() - when > _DOUBLE_TAP_SECONDS)
            point = self.middle_of(target)
        self._tap(*point)
        self._last_tap = point, time.monotonic()

    def button(self, label):
        named = self.page.get_by_role("button", name=re.compile(f"^{label}", re.IGNORECASE))
        return named.and_(self.page.locator(":not([inert] *)"))

    def press(self, *labels):
        for label in labels:
            self.tap(self.button(label))

    def write(self, line):
        self.page.wait_for_selector("input:focus")
        self.page.keyboard.type(f"{line}\n")

    def wait_for_turn(self):
        self.page.wait_for_selector(MY_TURN)
        return self

    def play_a_card(self):
        before = self.wait_for_turn().position
        if not self.has(PICKED):
            self.tap("[data-card]")
        self.tap("#play")
        self.wait_until(lambda: self.position != before)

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


def restart(machine, server, link, *flags):
    """On the same ports, after a kill."""
    server.kill()
    web = re.search(r":(\d+)/", link)[1]
    machine.server("--web", web, *flags, port=server.address.port).wait_for("opens http")


def short_table(machine, server, *commands):
    """Ann opens it in plain mode and stays as its host."""
    ann = machine.client(server.address, "Ann", "--plain")
    ann.type(ENTER.join(["open target 10 hints off", *commands, ""]))
    return ann, ann.hear(r"Table (\w+), where")[1]


def short_game(machine, server, link, phone):
    """Bob is left with Ann's table and a bot, and starts."""
    ann, code = short_table(machine, server, "bot easy")
    phone.arrive(link + code, "Bob").wait_for("3 of 6")
    ann.type(f"leave{ENTER}quit{ENTER}")
    phone.press("Start the game")
    return phone.wait_for_turn()


def waiting_for_ann(machine, server, link, phone):
    """Bob plays with Ann, who is returned with the card that she is about to play."""
    ann, code = short_table(machine, server)
    phone.arrive(link + code, "Bob").wait_for("Ann is the host")
    ann.type(f"start{ENTER}")
    phone.page.wait_for_selector("[data-card]")
    if phone.has(MY_TURN):
        phone.play_a_card()
    return ann, ann.hear(r"Your hand: \w+ (\d+)")[1]


def start_against_bots(phone, bots=1):
    phone.press("Play now")
    for seated in range(2, bots + 2):
        phone.press("Add a bot")
        phone.wait_for(f"{seated} of 6")
    phone.press("Start the game")
    return phone.wait_for_turn()


def play_together(phones, terminals=(), until="#main.over"):
    """Play every seat's turns, until the phones show `until` and the terminals final scores."""

    def due():
        while any([terminal.read(0.005) for terminal in terminals]):  # noqa: C419
            pass
        for each in terminals:
            if re.search(r"End of round|YOUR TURN[\s\S]*Pick a card", each.text):
                return each
        for each in phones:
            if each.has(f"{MY_TURN}, {GO_ON}"):
                return each
        over = all("Final scores" in each.text for each in terminals)
        return over and all(each.has(until) for each in phones)

    while (player := phones[0].wait_until(due)) is not True:
        if player in terminals:
            before = _progress(player.text)
            player.type(" " if "End of round" in player.text else f"1{ENTER}")
            player.wait_until(lambda each=player, old=before: _progress(each.text) != old)
        elif player.has(MY_TURN):
            player.play_a_card()
        else:
            player.tap(GO_ON)
            player.wait_until(lambda each=player: not each.has(GO_ON))


def _progress(text):
    """The round and the size of the deck, which only the server's answer to a move changes."""
    return re.findall(r"[Rr]ound \d+|\d+ (?:left|to draw)", text.partition("\n")[0])
