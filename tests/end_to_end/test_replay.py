import re

import psutil

from nox_client.replay.exporting import export
from tests.support.records import random_record
from tests.support.terminal import ENTER


def test_a_file_is_replayed_and_reviewed_with_no_server(machine):
    path = export(random_record(), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("Replay")
    viewer.type("s")
    viewer.wait_for("Shuffle checked")
    viewer.type("sv")
    viewer.wait_for(r"1\. +Round")
    viewer.type("qq")
    assert viewer.wait_for_exit() == 0
    path.write_text(path.read_text().replace("\n3. ", "\n30. "))
    result = machine.run("nox-client", "--replay", path)
    assert (result.returncode, "line 16: move 30" in result.stderr) == (1, True)


def test_a_review_is_tried_again_if_its_server_dies(machine):
    path = export(random_record(target=300), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("Replay")
    viewer.type("v")
    client = psutil.Process(viewer.process.pid)
    (server,) = viewer.wait_until(lambda: [each for each in client.children() if each.children()])
    server.kill()
    viewer.wait_for(r"1\. +Round")


def test_a_file_that_is_played_on_becomes_the_solo_game(machine):
    path = export(random_record(), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    steps = [("Replay", "v"), (r"1\. +Round", ENTER), ("try again", "t"), ("Pick a card", "p")]
    for shown, keys in steps:
        viewer.wait_for(shown)
        viewer.type(keys)
    place = viewer.wait_for(r"Round .* to draw.*unrated")[0]
    viewer.type("\x03\x03")
    assert viewer.wait_for_exit() == 0
    machine.terminal("nox-client", "--solo").wait_for(re.escape(place))
