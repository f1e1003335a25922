"""All the guests share a process, and none may learn from it or cost the others anything."""

import asyncio
import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import aiohttp

from nox_web.link import Closing
from tests.support.door import with_limits
from tests.support.web_guest import seat_together


async def playing(door, *names, env=None):
    door.open(env=env)
    tabs = [await door.guest().enter(name) for name in names]
    await seat_together(*tabs, target=10)
    await tabs[0].press("Start the game")
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.moves)
    return tabs


def hand_of(tab):
    return re.findall(r'data-card="(\d+)"', tab.parts["hand"])


async def test_a_page_gets_its_own_hand_and_none_of_the_others(door):
    tabs = await playing(door, "Ann", "Bob", "Cy")
    watcher = await door.guest().enter("Dee")
    await watcher.press("Watch")
    await watcher.until(lambda: "hand" in watcher.parts)
    # Every card has a twin, but with nothing played yet a page may name no card beyond its hand.
    for tab in (*tabs, watcher):
        named = re.findall(
            r'(?:data-card="|data-move="|class="face[^>]*>|</span>)(\d+)',
            "".join(
                part
                for update in tab.updates
                for name, part in update.get("parts", {}).items()
                if name.startswith(("hand", "moves", "advice", "log", "task"))
            ),
        )
        assert set(named) == set(hand_of(tab))
    assert len({tuple(hand_of(tab)) for tab in tabs}) > 1
    await asyncio.gather(*(tab.play_to_the_end() for tab in tabs))
    await watcher.until(lambda: watcher.offers("onward") or "place over" in watcher.parts["main"])
    assert "data-card" not in str(watcher.updates)


async def test_a_rematch_is_played_to_its_end(door):
    tabs = await playing(door, "Ann", "Bob")
    await asyncio.gather(*(tab.play_to_the_end() for tab in tabs))
    for tab in tabs:
        await tab.press("ematch")
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.moves)
    await asyncio.gather(*(tab.play_to_the_end() for tab in tabs))
    await tabs[0].wait_for("Wins tonight")


async def test_what_one_guest_opens_chooses_and_types_is_theirs_alone(door):
    door.open()
    ann, bob = [await door.guest().enter(name) for name in ("Ann", "Bob")]
    await ann.send("menu")
    await ann.press("Settings")
    await ann.until(lambda: "<select" in ann.parts["layer"])
    await ann.send("choose", field="motion", value="False")
    await ann.until(lambda: "still" in ann.state["marks"])
    await ann.press("seat code")
    code = (await ann.wait_for(r"\w{4}-\w{4}"))[0]
    await ann.send("say", text="done")
    await bob.wait_for("done")
    assert code not in str(bob.updates)
    assert ("still" in bob.state["marks"], bob.state["depth"]) == (False, 0)


async def test_a_guest_who_floods_is_sent_away_and_the_others_play_on(door):
    tabs = await playing(door, "Ann", "Bob")
    game = asyncio.gather(*(tab.play_to_the_end() for tab in tabs))
    flooder = door.guest()
    tab = await flooder.enter("Cy")
    await tab.socket.send_str("x" * 9000)
    assert await tab.closing() == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for send, data in [("send_bytes", b""), ("ping", b""), ("send_json", {"type": "menu"})]:
        tab = await flooder.tab()
        with suppress(ConnectionError):
            for _ in range(3000):
                await getattr(tab.socket, send)(data)
        assert await tab.closing() == Closing.TOO_FAST
    await game


async def test_a_guest_who_meets_a_bug_is_told_and_the_others_play_on(door):
    env = door.machine.environment(PYTHONPATH=str(door.machine.folder))
    (door.machine.folder / "sitecustomize.py").write_text(
        "from nox_client.web import face\n"
        "usual = face.read_action\n"
        "face.read_action = lambda text: 1 / 0 if text == 'tutorial' else usual(text)\n"
    )
    tabs, door.bugs = await playing(door, "Ann", "Bob", env=env), 1
    unlucky = door.guest()
    tab = await unlucky.enter("Cy")
    await tab.press("Learn it")
    assert await tab.closing() == Closing.FAULT
    await asyncio.gather(*(tab.play_to_the_end() for tab in tabs))
    await (await unlucky.tab()).wait_for("You are Cy")
    details = Path(door.server.wait_for(r"met a bug.* Details are in (.*)\.")[1]).read_text()
    assert "Traceback" in details
    assert "ZeroDivisionError" in details


async def test_a_word_that_one_guest_reads_changes_no_shape_for_another(door):
    door.open()
    ann, bob = [await door.guest().enter(name) for name in ("Ann", "Bob")]
    for colour in ("blue", "green", "orange"):
        await ann.send("say", text=colour)
    await bob.wait_for("orange")
    await ann.press("How to play")
    await ann.wait_for("orange:")
    await bob.press("Learn it")
    await bob.wait_for("Lesson 1")
    assert 'needs </span><span class="suit orange">' in bob.parts["kitty-0"]


async def test_malformed_messages_and_what_the_page_does_not_offer_do_nothing(door):
    tab = await door.open().enter("Ann")
    for line in ("", "{", "[]", "null", '{"x":' + "[" * 2000, '{"type":"say","text":"\\ud800"}'):
        await tab.socket.send_str(line)
    for action in ("solo", "connect 127.0.0.1:1", "quit", "!open", "export", "(", "", "!"):
        await tab.send("do", action=action)
    await tab.send("play", position="", card=1, seat=5, onto=3)
    await tab.send("choose", field="target", value="1")
    await tab.send("answer", text="\0", way=99)
    await tab.send("back")
    await tab.send("say", text="still here")
    await tab.wait_for("still here")
    assert (tab.state["depth"], "lobby" in tab.parts["main"]) == (0, True)
    assert not door.process.children()


async def test_connections_that_say_nothing_neither_pile_up_nor_drop_a_guest(door):
    limits = with_limits(door.machine, "nox_web.connections", _SPARE_CONNECTIONS=5)
    tab = await door.open("--tls", env=limits).enter("Ann")
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(door.address, 5)) for _ in range(20)]
        assert [each.recv(1) for each in silent[:15]] == [b""] * 15
        await tab.press("Play now")
        await tab.wait_for("1 of 6")
        assert await door.guest().knock(name="Bob") == ("", "")
