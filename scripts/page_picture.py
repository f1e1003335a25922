"""Remake the README's picture of the page by playing it. It needs the group `browser`."""

import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.phone import GO_ON, MY_TURN, QUIET_BROWSER, Phone, start_against_bots
from tests.support.process import ServerProcess

PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "page.png"
_LEAST_CARDS, _LEAST_DAMAGE = 13, 10
_BEST_ATTACK = """() => [...document.querySelectorAll("[data-move]")].map(({ dataset }) => {
  const [card, place] = dataset.move.split(" ");
  const worth = document.querySelector(`#kitty-${parseInt(place)}:not(.own) .worth > b`);
  return [worth ? worth.textContent - dataset.worth : 0, card, place];
}).sort((a, b) => b[0] - a[0])[0]"""


@contextmanager
def stage():
    """A browser, and the link to a server."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        program = Path(sys.executable).with_name("nox-server")
        server = ServerProcess(program, Path(folder), "--web", 0)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_BROWSER
        )
        try:
            yield browser, server.wait_for(r"opens (http\S+)")[1]
        finally:
            server.kill()


def aim_an_attack(phone):
    """False if the game ended with none worth showing."""
    while phone.wait_until(lambda: phone.has(f"{MY_TURN}, {GO_ON}, .over")):
        if phone.has(".over"):
            break
        if phone.has(GO_ON):
            phone.tap(GO_ON)
            phone.wait_until(lambda: not phone.has(GO_ON))
            continue
        damage, card, place = phone.page.evaluate(_BEST_ATTACK)
        if damage >= _LEAST_DAMAGE and phone.has(".spot .face") >= _LEAST_CARDS:
            phone.tap(f'[data-card="{card}"]')
            phone.tap(f'[data-place="{place}"]')
            return True
        phone.play_a_card()
    return False


def main():
    looks = {"device_scale_factor": 2, "color_scheme": "dark", "reduced_motion": "reduce"}
    while True:
        with stage() as (browser, link):
            phone = start_against_bots(Phone(browser, **looks).arrive(link, "North"), 3)
            if aim_an_attack(phone):
                return phone.page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
