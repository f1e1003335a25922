import pytest

from nox_client.language import _
from nox_client.locales import NAMES, load
from tests.support.phone import open_web_door, play_together

# Text that is cut off or runs out of its box. Names may be, and what only a screen reader gets.
CUT_OFF = """[...document.querySelectorAll("body *:not(.unseen, .unseen *, bdi *, svg *, select)")]
    .filter((e) => e.clientWidth && e.scrollWidth > e.clientWidth + 1 && !e.querySelector("bdi"))
    .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
    .map((e) => e.outerHTML)"""


def said(code, message):
    return load(code).plain(_(message))


def language_of(phone):
    return phone.page.get_attribute("html", "lang")


def test_the_first_screen_changes_the_language_and_the_choice_is_kept(phone, machine):
    _server, link = open_web_door(machine)
    bob = phone(locale="de-AT")
    bob.page.goto(link)
    bob.wait_for(said("de", "What is your name?"))
    bob.tap(bob.page.get_by_role("link", name="繁體中文"))
    bob.page.get_by_label(said("zh_TW", "What is your name?")).fill("Bob")
    bob.page.keyboard.press("Enter")
    bob.wait_for(said("zh_TW", "Play against bots"))
    assert language_of(bob) == "zh-TW"

    bob.page.goto(link)
    bob.wait_for(said("zh_TW", "Play against bots"))
    bob.page.keyboard.type(",")
    bob.page.select_option("select[name=language]", "ru")
    bob.wait_for(said("ru", "Settings"))
    assert language_of(bob) == "ru"
    bob.wait_until(lambda: said("ru", "Reconnecting…") in bob.page.text_content("#offline"))


@pytest.mark.parametrize("code", NAMES)
def test_a_game_fits_the_narrowest_phone(phone, machine, code):
    _server, link = open_web_door(machine)
    bob, cut = phone((320, 454), locale=code.replace("_", "-"), reduced_motion="reduce"), set()

    def check(*actions, shows):
        for action in actions:
            bob.tap(f"[data-do^='{action}']:visible:not([inert] *)")
        bob.page.wait_for_selector(shows)
        assert bob.page.evaluate("main.scrollWidth <= main.clientWidth"), shows
        assert bob.page.evaluate("document.body.scrollWidth") <= 320, shows
        cut.update(bob.page.evaluate(CUT_OFF))

    bob.page.goto(link)
    check(shows="#name")
    bob.page.keyboard.type("Bob\n")
    check(shows=".lobby")
    check("tutorial", shows="#task")
    bob.page.go_back()
    check("puzzles", shows=".table")
    bob.page.go_back()
    check("open", shows=".waiting")
    bob.page.select_option("select[name=target]", "50")
    check("bot", "start", shows="[data-card]")
    bob.wait_for_turn().tap("[data-card]")
    check(shows=".aiming")
    play_together([bob])
    check(shows=".over")
    check("review", shows=".chances")
    assert not cut
