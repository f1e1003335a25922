import re

import pytest

from tests.support.openssh import needs_ssh, ssh
from tests.support.phone import (
    GO_ON,
    MY_TURN,
    PICKED,
    open_web_door,
    play_together,
    short_game,
    short_table,
    start_against_bots,
    waiting_for_ann,
)
from tests.support.terminal import ENTER, final_scores


@needs_ssh
def test_a_phone_ssh_and_a_terminal_play_a_game_and_a_rematch(phone, machine):
    server, link = open_web_door(machine, "--ssh", 0)
    plain, code = short_table(machine, server)
    bob = phone().arrive(link + code, "Bob")
    bob.wait_for("2 of 6")
    cy = machine.terminal(*ssh(server.wait_for(r"ssh -p (\d+)")[1], "Cy"))
    cy.wait_for("Play now: join")
    cy.type(ENTER)
    cy.wait_for("3 of 6")
    plain.type(f"start{ENTER}quit{ENTER}")
    plain.wait_for_exit()
    ann = machine.client(server.address, "Ann")

    play_together([bob], [ann, cy])

    logged = server.wait_for(r"finished and .* won: (.*)\.")[1]
    scores = {name: int(total) for name, total in re.findall(r"(\w+) (\d+)", logged)}
    assert final_scores(ann) == final_scores(cy) == scores
    for name, total in scores.items():
        bob.wait_for(rf"{name}\s+{total}\b")
    ann.type("r")
    cy.type("r")
    bob.press("rematch")
    for player in (ann, bob, cy):
        player.wait_for("Round 1")


def test_a_tournament_by_touch_with_a_television(phone, machine):
    server, link = open_web_door(machine)
    ann = phone((360, 580), reduced_motion="reduce").arrive(link, "Ann")
    television = phone((1280, 720), touch=False, reduced_motion="reduce")
    television.page.goto(f"{link}watch")
    ann.press("tournament")
    ann.page.select_option("#layer select[name=games]", "1")
    ann.press("Open it")
    bob = phone((660, 310), reduced_motion="reduce").arrive(link, "Bob")
    bob.press("Play now: enter")
    television.wait_for("(?s)Ann.*Bob")
    ann.wait_for("2 entered")
    ann.press("Begin the tournament")
    television.wait_for("Round 1")
    late = phone().arrive(link + server.wait_for(r"Tournament (\w+)")[1], "Cy")
    late.wait_for("last game has begun")
    late.tap(late.page.locator("tr", has_text="game 1 of 1"))
    late.wait_for("The last game is being played")
    assert not late.button("enter").count()
    assert not late.has(".invitation")

    play_together([ann, bob], until=".podium")

    champion = server.wait_for(r"is over: (\w+)")[1]
    bob.wait_for(rf"{champion}.* the tournament")


def test_aiming_needs_no_link_and_works_while_waiting(phone, machine):
    bob, sent = phone(), []
    bob.page.on("websocket", lambda socket: socket.on("framesent", lambda said: sent.append(said)))
    ann, card = waiting_for_ann(machine, *open_web_door(machine), bob)
    assert bob.page.title() == "Nox"
    sent.clear()
    bob.tap("[data-card]")
    bob.press("A new stack in Ann's kitty")
    assert "Ann" in bob.page.inner_text("#preview")
    assert not [each for each in sent if isinstance(each, str)]
    ann.type(card + ENTER)
    bob.wait_until(lambda: bob.page.title() == "Your turn - Nox")
    assert (bob.has("body.called"), bob.has(".spot.fresh") > 0) == (1, True)
    bob.press("Play")
    ann.hear("Bob gave you")


def test_a_drag_plays_only_if_it_ends_on_a_place(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone().arrive(link, "Ann"))
    before, card = ann.position, ann.middle_of("[data-card]")
    ann.swipe(card, ann.middle_of("#top h1"))
    assert (ann.has(PICKED), ann.position) == (1, before)
    ann.swipe(card, ann.middle_of(".kitty:not(.own) .new"))
    ann.wait_for("You gave")


@pytest.mark.parametrize("size", [(320, 454), (660, 310)])
def test_no_tap_near_the_third_card_plays(phone, machine, size):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone(size).arrive(link, "Ann"))
    before, box = ann.position, ann.page.locator("[data-card]").last.bounding_box()
    for x, y in [(box["width"] + 5, box["height"] / 2), (box["width"] / 2, box["height"] + 5)]:
        if not ann.has(PICKED):
            ann.tap("[data-card]")
        ann.page.touchscreen.tap(box["x"] + x, box["y"] + y)
    ann.press("How to play")
    ann.page.get_by_role("dialog").wait_for()
    assert ann.position == before


def test_a_tap_that_comes_with_the_rounds_scores_does_not_skip_them(phone, machine):
    bob = short_game(machine, *open_web_door(machine), phone())
    bob.page.evaluate("""new MutationObserver(() => {
      const button = document.querySelector("#hand [data-do=onward]");
      if (button && !globalThis.tapped) globalThis.tapped = !button.click();
    }).observe(document.body, { childList: true, subtree: true })""")
    while bob.wait_until(lambda: bob.has(f"{MY_TURN}, {GO_ON}")) and bob.has(MY_TURN):
        bob.play_a_card()
    bob.press("How to play")
    bob.page.get_by_role("dialog").wait_for()
    assert (bob.page.evaluate("tapped"), bob.has(GO_ON)) == (True, 1)


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_card_flies_unless_motion_is_reduced(phone, machine, motion, flies):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone(reduced_motion=motion).arrive(link, "Ann"))
    ann.page.evaluate("""globalThis.flown = false; new MutationObserver(
      () => flown ||= Boolean(document.querySelector(".flying"))
    ).observe(document.body, { childList: true })""")
    ann.play_a_card()
    assert ann.page.evaluate("flown") == flies


def test_an_exported_game_is_downloaded_and_replayed_elsewhere(phone, machine):
    play_together([bob := short_game(machine, *open_web_door(machine), phone())])
    bob.press("replay")
    bob.wait_for("move 0 of")
    with bob.page.expect_download() as download:
        bob.press("Menu", "export")
    path = machine.folder / download.value.suggested_filename
    download.value.save_as(path)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("(?s)Replay.*Bob")
    viewer.type("s")
    viewer.wait_for("Shuffle checked")


def test_six_kitties_fit_whichever_way_the_phone_is_turned(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone().arrive(link, "Ann"), 5)
    for width, height in [(660, 310), (390, 664), (844, 390), (360, 580)]:
        ann.turn_to(width, height)

        def fits(width=width, height=height):
            # A row of stacks is as wide as six, however many it has.
            boxes = [each.bounding_box() for each in ann.page.locator(".spot, .stacks").all()]
            return all(
                min(box["width"], box["height"]) >= 44
                and 0 <= box["x"] <= width - box["width"]
                and 0 <= box["y"] <= height - box["height"]
                for box in boxes
            )

        ann.wait_until(fits)
        assert ann.page.evaluate("kitties.scrollHeight <= kitties.clientHeight")


def test_a_whole_game_by_keyboard_is_announced_move_by_move(phone, machine):
    server, link = open_web_door(machine)
    host, code = short_table(machine, server, "bot easy")
    bob = phone((1280, 720), touch=False).arrive(link + code, "Bob")
    bob.wait_for("3 of 6")
    host.type(f"leave{ENTER}")
    bob.page.evaluate("""globalThis.heard = []; new MutationObserver((changes) => heard.push(
      ...changes.flatMap((each) => [...each.addedNodes].map((line) => line.textContent))
    )).observe(said, { childList: true })""")
    bob.wait_for("Start the game")
    keyboard = bob.page.keyboard
    bob.wait_until(lambda: keyboard.press("Tab") or bob.has("[data-do=start]:focus"))
    keyboard.press("Enter")
    bob.wait_for_turn()
    keyboard.type("c")
    bob.write("good luck")
    bob.wait_for("Bob good luck")
    keyboard.press("Escape")
    bob.wait_until(lambda: not bob.has(".chatting"))
    moves = 0
    while bob.wait_until(lambda: bob.has(f"{MY_TURN}, {GO_ON}, .over")) and not bob.has(".over"):
        if bob.has(MY_TURN):
            before, moves = bob.position, moves + 1
            keyboard.type("2\n")
            bob.wait_until(lambda old=before: bob.position != old)
        else:
            keyboard.type(" ")
            bob.wait_until(lambda: not bob.has(GO_ON))
    heard = bob.page.evaluate("heard")
    assert sum(line.startswith("You added") for line in heard) == moves
    assert sum(line.startswith("Easy bot") for line in heard) >= moves - 1


def test_a_hinted_place_comes_into_sight_where_the_kitties_scroll(phone, machine):
    from playwright.sync_api import expect

    ann = phone((320, 400)).arrive(open_web_door(machine)[1], "Ann")
    ann.press("Play now")
    ann.page.select_option("select[name=hints]", "True")
    for seated in range(2, 7):
        ann.press("Add a bot")
        ann.wait_for(f"{seated} of 6")
    ann.press("Start the game")
    ann.wait_for_turn().press("Hint")
    ann.wait_for("Hint:")
    assert ann.has("#kitties.overfull")
    expect(ann.page.locator(".spot[aria-pressed=true]")).to_be_in_viewport(ratio=0.9)
