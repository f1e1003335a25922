import re

from tests.support.openssh import needs_ssh, ssh
from tests.support.phone import open_web_door, play_together, start_against_bots
from tests.support.terminal import ENTER, final_scores


def short_table(machine, server, *commands):
    """Ann opens it and stays as its host."""
    ann = machine.client(server.address, "Ann", "--plain")
    ann.type(ENTER.join(["open target 10 hints off", *commands, ""]))
    return ann, ann.hear(r"Table (\w+), where")[1]


@needs_ssh
def test_a_phone_ssh_and_a_terminal_play_a_game_and_a_rematch(phone, machine):
    server, link = open_web_door(machine, "--ssh", 0)
    plain, code = short_table(machine, server)
    bob = phone().arrive(link + code, "Bob")
    bob.wait_for(r"Bob \(you\)")
    cy = machine.terminal(*ssh(server.wait_for(r"ssh -p (\d+)")[1], "Cy"))
    cy.wait_for("Play now: join")
    cy.type(ENTER)
    cy.wait_for("3 of 6")
    plain.type(f"start{ENTER}quit{ENTER}")
    plain.wait_for_exit()
    ann = machine.client(server.address, "Ann")

    play_together([bob], [ann, cy], until="Final scores")

    logged = server.wait_for(r"finished and .* won: (.*)\.")[1]
    scores = {name: int(total) for name, total in re.findall(r"(\w+) (\d+)", logged)}
    assert final_scores(ann) == final_scores(cy) == scores
    for name, total in scores.items():
        bob.wait_for(rf"{name} +[━─]* +{total} │")
    ann.type("r")
    cy.type("r")
    bob.wait_for("rematch")
    bob.press("rematch")
    for player in (ann, bob, cy):
        player.wait_for("Round 1")


def test_a_tournament_by_touch(phone, machine):
    server, link = open_web_door(machine)
    ann, bob = phone((360, 640)).arrive(link, "Ann"), phone((844, 390)).arrive(link, "Bob")
    ann.wait_for("2 here")
    ann.press("tournament")
    ann.tap("3 games")
    ann.wait_for("4 games")
    for shorter in ("3 games", "2 games", "1 game"):
        ann.press("← less")
        ann.wait_for(shorter)
    ann.tap("Open it")
    bob.tap("Enter  ")
    ann.wait_for("2 entered")
    ann.tap("Begin the tournament")

    play_together([ann, bob], [], until=r"(wins|share) the tournament")

    champion = server.wait_for(r"is over: (\w+)")[1]
    bob.wait_for(rf"{champion}.* the tournament")


def test_a_dragged_card_is_played_and_the_title_says_whose_turn_it_is(phone, machine):
    server, link = open_web_door(machine)
    ann, code = short_table(machine, server)
    bob = phone().arrive(link + code, "Bob")
    bob.wait_for("Ann is the host")
    assert bob.page.title() == "Nox"
    ann.type(f"start{ENTER}")
    if bob.wait_for("Ann's turn|YOUR TURN")[0] == "Ann's turn":
        ann.type(ann.hear(r"Your hand: \w+ (\d+)")[1] + ENTER)
    bob.wait_until(lambda: bob.page.title() == "Your turn - Nox")
    bob.pick_a_card()
    bob.swipe(bob.point_of_card(), bob.point_of(r" \+ "))
    ann.hear("Bob gave you")
    bob.wait_until(lambda: bob.page.title() == "Nox")


def test_an_exported_game_is_downloaded_and_replayed_elsewhere(phone, machine):
    server, link = open_web_door(machine)
    ann, code = short_table(machine, server, "bot easy")
    bob = phone().arrive(link + code, "Bob")
    bob.wait_for("3 of 6")
    ann.type(f"leave{ENTER}")
    bob.tap("Start the game")
    play_together([bob], [], until="Final scores")
    bob.press("replay")
    bob.wait_for("move 0 of")
    with bob.page.expect_download() as download:
        bob.press("more")
        bob.tap("export")
    path = machine.folder / download.value.suggested_filename
    download.value.save_as(path)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("(?s)Replay.*Bob")
    viewer.type("s")
    viewer.wait_for("Shuffle checked")


def test_six_players_fill_the_screen_whichever_way_the_phone_is_turned(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone((360, 640)).arrive(link, "Ann"), 5)
    for width, height in [(640, 360), (390, 844), (844, 390), (360, 640)]:
        ann.turn_to(width, height)

        def fills(width=width, height=height):
            box = ann.page.locator(".xterm-screen").bounding_box()
            rows, columns = ann.text.splitlines(), ann.page.evaluate("terminal.cols")
            drawn = any(row[columns - 1 :] == "╯" for row in rows) and ann.text.count("bot") >= 5
            return (
                drawn and 0 <= width - box["width"] < 16 and 0 <= height - 48 - box["height"] < 32
            )

        ann.wait_until(fills)
        for button in ann.page.locator("#buttons button").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] + box["width"] <= width


def test_a_desktop_plays_with_mouse_and_keyboard_even_after_a_reload(phone, machine):
    _, link = open_web_door(machine)
    ann = phone((1280, 720), touch=False).arrive(link, "Ann")
    ann.wait_for("Play now")
    ann.page.reload()
    ann.page.mouse.click(*ann.point_of("Play now"))
    for shown, keys in [("waiting room", "b"), ("2 of 6", "\n"), ("Pick a card", "c")]:
        ann.wait_for(shown)
        ann.page.keyboard.type(keys)
    ann.write("good luck")
    ann.wait_for("Ann: good luck")
    ann.page.keyboard.press("Escape")
    ann.page.wait_for_selector("#field", state="hidden")
    ann.page.keyboard.type("1\n")
    ann.wait_for("You added")
