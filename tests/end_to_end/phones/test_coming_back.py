import pytest

from nox_protocol.wire.address import Address
from tests.support.phone import open_web_door, start_against_bots
from tests.support.relay import relay_in_a_thread


def test_a_reload_keeps_the_seat_and_the_client(phone, machine):
    _, link = open_web_door(machine)
    ann = start_against_bots(phone().arrive(link, "Ann"))
    client = machine.clients_running()
    ann.page.reload()
    ann.wait_until(lambda: ann.page.title() == "Your turn - Nox")
    ann.play_a_card()
    assert machine.clients_running() == client


def test_a_reload_does_not_lead_back_to_a_table_that_was_left(phone, machine):
    server, link = open_web_door(machine)
    ann = machine.client(server.address, "Ann", "--plain")
    ann.type("open\r")
    bob = phone().arrive(link + ann.hear(r"Table (\w+), where")[1], "Bob")
    bob.wait_for(r"Bob \(you\)")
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


def test_a_killed_server_is_rejoined_without_asking_for_the_password_again(phone, machine):
    server, link = open_web_door(machine, "--password", "pässe")
    ann = phone().arrive(link, "Ann")
    start_against_bots(ann)
    server.kill()
    ann.wait_until(lambda: ann.reconnecting)
    web = Address.parse(link.split("/")[2]).port
    machine.server("--web", web, "--password", "pässe", port=server.address.port)
    ann.wait_until(lambda: not ann.reconnecting)
    ann.play_a_card()


def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(phone, machine):
    _, link = open_web_door(machine)
    first, sockets = phone(), []
    first.page.on("websocket", lambda socket: sockets.append(socket))
    start_against_bots(first.arrive(link, "Ann"))
    second = phone(context=first.context)
    second.page.goto(link)
    first.page.get_by_text("Nox is now open in another tab.").wait_for()
    second.play_a_card()
    assert len(sockets) == 1
    first.press("Play here")
    second.page.get_by_text("Nox is now open in another tab.").wait_for()
    first.play_a_card()
    assert len(sockets) == 2
