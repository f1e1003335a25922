import re

from tests.support.phone import open_web_door

MARKUP = "<img src=x>[b]&amp;"


def test_a_first_visit_is_small_asks_no_other_host_and_is_then_cached(phone, machine):
    _, link = open_web_door(machine)
    ann, asked, sizes = phone(), [], []
    network = ann.context.new_cdp_session(ann.page)
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda sent: asked.append(sent["request"]["url"]))
    network.on("Network.webSocketCreated", lambda made: asked.append(made["url"]))
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    ann.arrive(link, "Ann").wait_for("Play now")
    assert 100_000 < sum(sizes) < 600_000
    sizes.clear()
    ann.page.goto(link)
    ann.wait_for("Play now")
    assert sum(sizes) < 5000
    assert all(url.startswith((link, link.replace("http", "ws"), "data:")) for url in asked)


def test_names_and_chat_stay_text_in_both_modes(phone, machine):
    _, link = open_web_door(machine)
    reader = phone().arrive(f"{link}?plain", "Ann")
    log = reader.page.get_by_role("log")
    log.get_by_text("Press Enter").wait_for()
    writer = phone().arrive(link, MARKUP)
    writer.press("chat")
    writer.write(MARKUP)
    log.get_by_text(f"{MARKUP} says: {MARKUP}").wait_for()
    writer.wait_for(re.escape(f": {MARKUP}"))
    assert reader.page.locator("img").count() == writer.page.locator("img").count() == 0


def test_plain_mode_is_real_text_and_a_field(phone, machine):
    _, link = open_web_door(machine)
    ann = phone()
    ann.page.goto(link)
    ann.page.get_by_role("link", name="plain text").tap()
    ann.page.wait_for_url("**/?plain")
    ann.page.get_by_label("What is your name?").fill("Renée")
    ann.press("Play")
    log = ann.page.get_by_role("log")
    log.get_by_text("Press Enter").wait_for()
    for command in ("open", "bot easy", "start"):
        ann.write(command)
    hand = log.get_by_text("Your hand: ").last.inner_text()
    ann.wait_until(lambda: ann.page.title() == "Your turn - Nox")
    ann.write(hand.partition("Your hand: ")[2].partition(",")[0])
    log.get_by_text("You added").wait_for()


def test_a_taken_name_is_asked_for_again(phone, machine):
    _, link = open_web_door(machine)
    phone().arrive(link, "Ann").wait_for("Play now")
    other = phone().arrive(link, "Ann")
    other.wait_for("Who is playing")
    other.write("Bob")
    other.wait_for("You are Bob")


def test_the_chat_is_above_a_keyboard_and_what_is_typed_is_shown_once(phone, machine):
    _, link = open_web_door(machine)
    ann = phone((360, 640)).arrive(link, "Ann")
    for place, way in [("Lobby", "open table"), ("waiting room", "leave")]:
        ann.wait_for(place)
        ann.press("chat")
        ann.write(f"in the {place}")
        assert ann.point_of(f"Ann: in the {place}")[1] < 640 * 0.4
        assert "Say something" not in ann.text
        ann.press("Close")
        ann.press(way)


def test_a_swipe_scrolls_a_list_and_neither_chooses_nor_moves_the_page(phone, machine):
    _, link = open_web_door(machine)
    ann = phone((640, 360)).arrive(link, "Ann")
    ann.wait_for("Play now")
    ann.press("more")
    ann.wait_for("open table")
    assert "your seat code" not in ann.text
    ann.swipe((320, 250), (320, 10))
    ann.wait_for("your seat code")
    assert ann.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]
    ann.tap("your seat code")
    ann.wait_for(r"\w{4}-\w{4}")
