import psutil

from nox_client.replay.exporting import export
from tests.support.records import random_record


def test_a_file_is_replayed_and_reviewed_with_no_server(machine):
    path = export(random_record(), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("Shuffle checked")
    viewer.type("v")
    viewer.wait_for("1. Round")
    viewer.type("qq")
    assert viewer.wait_for_exit() == 0
    path.write_text(path.read_text().replace("\n3. ", "\n30. "))
    result = machine.run("nox-client", "--replay", path)
    assert (result.returncode, "line 16: move 30" in result.stderr) == (1, True)


def test_a_review_is_tried_again_if_its_server_dies(machine):
    path = export(random_record(target=300), machine.folder)
    viewer = machine.terminal("nox-client", "--replay", path)
    viewer.wait_for("Shuffle checked")
    viewer.type("v")
    client = psutil.Process(viewer.process.pid)
    (server,) = viewer.wait_until(lambda: [each for each in client.children() if each.children()])
    server.kill()
    viewer.wait_for("1. Round")
