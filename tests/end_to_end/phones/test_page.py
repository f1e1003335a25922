"""It behaves as a web page should."""

import pytest

from tests.support.phone import open_web_door, play_together, short_game, start_against_bots

MARKUP = "<img src=x>[b]&amp;"


def test_a_first_visit_is_small_asks_no_other_host_and_is_then_cached(phone, machine):
    _, link = open_web_door(machine)
    ann, asked, sizes = phone(), [], []
    network = ann.context.new_cdp_session(ann.page)
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda sent: asked.append(sent["request"]["url"]))
    network.on("Network.webSocketCreated", lambda made: asked.append(made["url"]))
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    ann.arrive(f"{link}?plain", "Ann").wait_for("Play now")
    assert 10_000 < sum(sizes) < 50_000
    sizes.clear()
    ann.page.goto(link)
    ann.wait_for("Play now")
    assert sum(sizes) < 10_000
    assert all(url.startswith((link, link.replace("http", "ws"))) for url in asked)


def test_names_and_chat_stay_text(phone, machine):
    _, link = open_web_door(machine)
    reader, writer = phone().arrive(link, "Ann"), phone().arrive(link, MARKUP)
    reader.press("Play now")
    writer.press("Play now: join")
    writer.wait_for("2 of 6")
    writer.press("Chat")
    writer.write(MARKUP)
    reader.wait_until(lambda: f"{MARKUP}: {MARKUP}" in reader.text)
    reader.press("Start the game")
    reader.wait_for("Round 1")
    reader.press("Chat")
    reader.wait_until(lambda: f"{MARKUP} {MARKUP}" in reader.text)
    assert reader.has("img") == writer.has("img") == 0


def test_back_closes_what_is_open_and_asks_before_it_leaves_a_game(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone().arrive(link, "Ann"))
    for way, opened in [
        ("Menu", ".dialog"),
        ("Chat", ".chatting #chat"),
        ("How to play", ".dialog"),
    ]:
        ann.press(way)
        ann.page.wait_for_selector(opened)
        ann.page.go_back()
        ann.page.wait_for_selector(opened, state="detached")
    for _ in range(2):
        ann.page.go_back()
        ann.wait_for(r"Leave for good\?")
        ann.press("No, go back")
        ann.wait_until(lambda: ann.page.evaluate("history.state.level") == 1)
    ann.play_a_card()


def test_the_chat_stays_open_under_a_swipe_and_its_field_above_a_keyboard(phone, machine):
    _, link = open_web_door(machine)
    ann = phone((360, 580)).arrive(link, "Ann")
    ann.press("Chat")
    ann.write("hello")
    ann.wait_for("Ann hello")
    ann.swipe((180, 150), (180, 400))
    # A keyboard covers the page and leaves its size as it is.
    ann.page.evaluate("""Object.defineProperty(visualViewport, "height", { value: 250 });
      visualViewport.dispatchEvent(new Event("resize"))""")
    for each in (ann.page.locator("#line"), ann.page.get_by_text("hello")):
        assert each.is_visible()
        assert 0 < each.bounding_box()["y"] <= 250 - each.bounding_box()["height"]


def test_text_twice_the_size_runs_off_no_side_and_the_game_is_still_played(phone, machine):
    _, link = open_web_door(machine)
    ann = phone((360, 580))
    ann.context.new_cdp_session(ann.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    start_against_bots(ann.arrive(link, "Ann"), 3).play_a_card()
    assert ann.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert ann.page.evaluate("[main.scrollWidth, document.body.scrollWidth]") == [360, 360]


@pytest.mark.parametrize(("scheme", "size"), [("dark", (320, 454)), ("light", (1280, 720))])
def test_axe_finds_nothing_serious_on_any_screen_and_none_is_too_wide(phone, machine, scheme, size):
    from axe_playwright_python.sync_playwright import Axe

    server, link = open_web_door(machine)
    bob, found = phone(size, color_scheme=scheme, reduced_motion="reduce"), []

    def check(*way, shows):
        bob.press(*way)
        bob.page.wait_for_selector(shows)
        bob.page.wait_for_selector(".wary[aria-disabled]", state="detached")
        assert bob.page.evaluate("main.scrollWidth <= main.clientWidth"), shows
        found.extend(
            (shows, fault["id"], node["html"], node["failureSummary"])
            for fault in Axe().run(bob.page, options={"preload": False}).response["violations"]
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        )

    bob.page.goto(link)
    check(shows="#name")
    short_game(machine, server, link, bob).tap("[data-card]")
    check(shows=".aiming")
    check("Menu", shows=".many")
    for sheet in ("Scores", "Unseen cards", "Moves", "Settings", "Invite"):
        check(sheet, shows=".sheet:not(.many)")
        bob.press("Close", "Menu")
    bob.press("Close")
    check("How to play", shows=".sheet:not(.many)")
    bob.press("Close")
    play_together([bob])
    check(shows=".over")
    check("review", shows=".chances")
    check("Back", "replay", "One round on", shows=".step")
    check("Back", "leave", shows=".lobby")
    bob.press("Menu", "change your name")
    bob.write("W" * 20)
    bob.wait_for("You are now")
    check("ladder", shows=".list")
    check("Back", "Finished games", shows=".list")
    check("Back", "Puzzles", shows=".table")
    check("Back", "Menu", "Tutorial", shows="#task b")
    check("Back", "Join by code", shows=".question")
    check("Close", "Play now", shows=".waiting")
    check("leave", "tournament", shows=".dialog .form")
    check("Open it", shows=".tournament")
    bob.page.keyboard.type("c")
    check(shows="#line:focus")
    bob.page.goto(f"{link}watch")
    check(shows=".room")
    assert not found


def test_a_puzzle_keeps_its_answer_until_asked_and_its_theme_over_a_reload(phone, machine):
    _, link = open_web_door(machine)
    ann = phone(size=(360, 640)).arrive(link, "Ann")
    ann.press("Puzzles", "Menu", "themes", "Stopping")
    ann.wait_for("Stopping, rated")
    ann.page.reload()
    ann.wait_for("Stopping, rated")
    # It goes to a new stack in Ann's own kitty, which stops nothing.
    ann.tap("[data-card]")
    ann.tap("#play")
    ann.wait_for(r"it costs \d+%")
    assert "Best:" not in ann.text
    ann.press("answer")
    ann.wait_for("Best:")
    ann.press("next")
    ann.wait_for("Find the best move")
