import pytest

from nox_protocol.wire.address import Address
from tests.support.phone import (
    open_web_door,
    play_together,
    restart,
    short_game,
    short_table,
    start_against_bots,
    waiting_for_ann,
)
from tests.support.relay import relay_in_a_thread
from tests.support.terminal import ENTER


def mended(phone):
    phone.wait_until(lambda: phone.reconnecting)
    phone.wait_until(lambda: not phone.reconnecting)


def test_a_reload_and_a_restart_keep_the_aimed_card_and_the_half_typed_line(phone, machine):
    server, link = open_web_door(machine, "--password", "pässe")
    ann = start_against_bots(phone().arrive(link, "Ann"))
    ann.tap("[data-card] >> nth=1")
    ann.tap(".kitty:not(.own) .new")
    preview = ann.page.inner_text("#preview")
    ann.press("Chat")
    ann.page.wait_for_selector("#line:focus").type("good lu")
    ann.page.reload()
    ann.page.wait_for_selector("#line:focus")
    server.kill()
    ann.wait_until(lambda: ann.reconnecting)
    restart(machine, server, link, "--password", "pässe")
    ann.wait_until(lambda: not ann.reconnecting)
    ann.write("ck")
    ann.wait_for("Ann good luck")
    ann.press("Close")
    ann.wait_until(lambda: ann.page.inner_text("#preview") == preview)
    ann.press("Play")
    ann.wait_for("You gave")


def test_a_lesson_goes_on_where_it_was_with_a_new_client(phone, machine):
    server, link = open_web_door(machine)
    ann = phone().arrive(link, "Ann")
    ann.press("New to Nox")
    first = ann.wait_for_turn().page.inner_text("#task")
    ann.play_a_card()
    task, position = ann.wait_for_turn().page.inner_text("#task"), ann.position
    assert task != first
    ann.page.goto("about:blank")
    restart(machine, server, link)
    ann.page.goto(link)
    assert (ann.wait_for_turn().page.inner_text("#task"), ann.position) == (task, position)


def test_a_review_is_still_open_after_a_restart(phone, machine):
    server, link = open_web_door(machine)
    play_together([bob := short_game(machine, server, link, phone())])
    bob.press("review")
    chart = bob.page.inner_html(".chances")
    bob.page.goto("about:blank")
    restart(machine, server, link)
    bob.page.goto(link)
    assert bob.page.inner_html(".chances") == chart


def test_moves_that_were_missed_are_shown(phone, machine):
    server, link = open_web_door(machine)
    ann, card = waiting_for_ann(machine, server, link, bob := phone())
    bob.page.goto("about:blank")
    ann.type(card + ENTER)
    ann.hear("You added")
    bob.page.goto(link)
    bob.wait_for(r"While you were away:\s+Ann added")


def test_a_reload_does_not_lead_back_to_a_table_that_was_left(phone, machine):
    server, link = open_web_door(machine)
    bob = phone().arrive(link + short_table(machine, server)[1], "Bob")
    bob.press("leave")
    bob.wait_for("Play now")
    bob.page.reload()
    bob.wait_for("Play now")


@pytest.mark.parametrize("cut", [True, False], ids=["cut", "silent"])
def test_a_broken_link_mends_with_no_tap(phone, machine, cut):
    _, link = open_web_door(machine)
    with relay_in_a_thread(Address.parse(link.split("/")[2])) as (relay, call):
        ann = start_against_bots(phone().arrive(f"http://{relay.address}/", "Ann"))
        relay.swallowing = {"up", "down"}
        if cut:
            call(relay.cut)
        ann.wait_until(lambda: ann.reconnecting)
        relay.swallowing = set()
        ann.wait_until(lambda: not ann.reconnecting)
        ann.play_a_card()


def test_one_socket_serves_at_a_round_trip_of_two_seconds(phone, machine):
    _, link = open_web_door(machine)
    with relay_in_a_thread(Address.parse(link.split("/")[2]), delay=1) as (relay, _call):
        ann, sockets = phone(), []
        ann.page.on("websocket", lambda socket: sockets.append(socket))
        start_against_bots(ann.arrive(f"http://{relay.address}/", "Ann")).play_a_card()
    assert len(sockets) == 1


def test_the_page_comes_back_when_the_door_is_killed(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone().arrive(link, "Ann"))
    machine.run("sh", "-c", 'kill -9 "$0"', *machine.processes("nox_web"))
    mended(ann)
    ann.play_a_card()


def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(phone, machine):
    _, link = open_web_door(machine)
    first, sockets = phone(), []
    first.page.on("websocket", lambda socket: sockets.append(socket))
    start_against_bots(first.arrive(link, "Ann"))
    second = phone(context=first.context)
    second.page.goto(link)
    first.wait_for("Nox is now open in another tab.")
    second.play_a_card()
    assert len(sockets) == 1
    first.press("Play here")
    second.wait_for("Nox is now open in another tab.")
    first.play_a_card()
    assert len(sockets) == 2


def test_the_link_with_a_seat_code_signs_another_phone_in_and_leaves_its_address(phone, machine):
    _, link = open_web_door(machine)
    old, new = start_against_bots(phone().arrive(link, "Zoë: B+")), phone()
    old.press("Menu", "Settings", "Show your seat code", "Show it as a QR")
    new.page.goto(old.page.inner_text("#layer code"))
    new.play_a_card()
    assert new.page.url == link
    old.wait_until(lambda: not old.has("[data-card]"))
    old.press("Play here")
    old.play_a_card()
