"""A browser has one client, which its tabs resume or take over."""

import signal
import socket

import pytest

from nox_web.link import Closing
from tests.support.door import with_limits
from tests.support.openssh import needs_ssh, ssh
from tests.support.terminal import ENTER
from tests.support.waiting import until
from tests.support.web_guest import seat_together


async def test_a_tab_resumes_its_client_and_another_takes_over_only_when_asked(door):
    ann = door.open()
    stale = await ann.enter("Ann")
    await stale.send("menu")
    await stale.wait_for("Menu")
    first = await ann.tab(unasked=True)
    await first.until(lambda: "Menu" in first.parts.get("layer", ""))
    assert await stale.closing() < 4000
    second = await ann.tab(tab="second")
    assert await first.closing() == Closing.OTHER_TAB
    await second.wait_for("You are Ann")
    assert await (await ann.tab(unasked=True)).closing() == Closing.OTHER_TAB


async def test_a_burst_of_take_overs_leaves_the_last_tab(door):
    ann = door.open("--web-sessions", 1)
    await ann.knock(name="Ann")
    *tabs, last = [await ann.tab(tab=str(number)) for number in range(30)]
    await last.wait_for("You are Ann")
    assert {await tab.closing() for tab in tabs} == {Closing.OTHER_TAB}


async def test_a_full_door_says_so_until_a_lost_guests_place_is_free(door):
    limits = with_limits(door.machine, "nox_web.visit", _LINGER_SECONDS=0)
    ann, bob = door.open("--web-sessions", 1, env=limits), door.guest()
    tab = await ann.enter("Ann")
    await bob.knock(name="Bob")
    assert await (await bob.tab()).closing() == Closing.FULL
    await tab.socket.close()
    await until(lambda: "Ann left" in door.server.log)
    await bob.enter("Bob")


async def test_the_screen_for_the_room_needs_no_name_and_leaves_its_browsers_player_alone(door):
    ann = door.open()
    screen = await ann.tab("?watch")
    await screen.wait_for(door.link)
    tab = await ann.enter("Ann")
    own_screen = await ann.tab("?watch", tab="second")
    for label, shown in [("Play now", "1 of 6"), ("Add a bot", "2 of 6"), ("Start the", "Round 1")]:
        await tab.press(label)
        await tab.wait_for(shown)
    for each in (screen, own_screen):
        await each.wait_for("Round 1")
        assert "data-card" not in str(each.updates)
    await tab.until(lambda: tab.moves)


@needs_ssh
async def test_one_door_is_killed_and_the_other_doors_guest_plays_on(door):
    ann = door.open("--ssh", 0)
    bob = door.machine.terminal(*ssh(int(door.server.wait_for(r"ssh -p (\d+)")[1]), "Bob", "-T"))
    tab = await ann.enter("Ann")
    bob.wait_for("Welcome to Nox")
    door.process.kill()
    assert await tab.closing() < 4000
    door.server.wait_for("The web door is open again")
    bob.type(f"ladder{ENTER}")
    bob.wait_for("Expert bot")
    await (await ann.tab()).wait_for("You are Ann")


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
async def test_the_servers_end_leaves_no_process(door, ending):
    tab = await door.open().enter("Ann")
    with socket.create_connection(door.address):
        door.server.process.send_signal(ending)
        assert await tab.closing() < 4000
        assert door.server.wait() == (0 if ending == signal.SIGTERM else -ending)
        await until(lambda: not door.machine.processes())


async def test_a_page_that_comes_back_by_itself_leaves_the_seat_to_the_other_device(door):
    phone, tablet = door.open(), door.guest()
    tab = await phone.enter("Ann")
    await tab.send("do", action="code")
    code = (await tab.wait_for(r"\w{4}-[-\w]+"))[0]
    other = await tablet.enter("Ann", seat=["Ann", code])
    await tab.wait_for("Play here")
    await tab.socket.close()
    tab = await phone.tab(tab="after a long lock", unasked=True)
    await tab.wait_for("Play here")
    await other.press("Play now")
    await other.wait_for("1 of 6")
    await tab.send("answer", text="")
    await tab.wait_for("1 of 6")
    await other.wait_for("Play here")
    assert "1 of 6" not in other.text


async def test_a_browser_keeps_a_new_name_and_its_settings_through_a_restart(door):
    guest = door.open()
    door.machine.run("nox-server", "--data", door.machine.folder / "data", "--ban", "Eve")
    await guest.knock(name="Eve")
    tab = await guest.tab()
    await tab.wait_for("banned the name Eve")
    await tab.send("answer", text="Zoë")
    await tab.wait_for("You are Zoë")
    await tab.send("do", action="settings")
    await tab.wait_for("Motion")
    await tab.send("choose", field="motion", value="False")
    await tab.send("back")
    await tab.until(lambda: not tab.state["depth"])
    await tab.send("do", action="name")
    await tab.wait_for("new name")
    await tab.send("answer", text="Zoë B")
    await tab.wait_for("You are Zoë B")
    door.restart()
    tab = await door.guest(like=guest).tab()
    await tab.wait_for("You are Zoë B")
    await tab.until(lambda: "still" in tab.state["marks"])


async def test_a_notice_leaves_the_big_screen_by_itself(door):
    env = with_limits(door.machine, "nox_client.web.face", _NOTICE_SECONDS=0.5)
    ann = await door.open(env=env).enter("Ann")
    code = await seat_together(ann, await door.guest().enter("Bob"))
    await ann.press("Start the game")
    screen = await door.guest().tab("?watch")
    await screen.until(lambda: "hand" in screen.parts)
    door.machine.run("nox-server", "--data", door.machine.folder / "data", "--close", code)
    await screen.until(lambda: "has closed" in str(screen.updates))
    await screen.until(lambda: "has closed" not in screen.text)
    await ann.wait_for("has closed")
