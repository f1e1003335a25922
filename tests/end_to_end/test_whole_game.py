import re

from tests.support.terminal import ENTER, play_by_keys


def test_a_rematch_takes_one_key_each(machine):
    server = machine.server()
    ann = machine.client(server.address, "Ann", "--plain")
    ann.wait_for("Press Enter")
    ann.type(f"open target 10 hints off{ENTER}bot easy{ENTER}start{ENTER}quit{ENTER}")
    ann.wait_for_exit()
    ann = machine.client(server.address, "Ann")
    play_by_keys(ann)
    ann.type("s")
    ann.wait_for("Shuffle checked")
    ann.type("sr")
    ann.wait_for("NOX +Round 1")
    play_by_keys(ann)
    assert ann.wait_for(r"Wins tonight: .* \(\d\)")


def test_two_people_play_to_the_same_final_scores(machine):
    server = machine.server()
    ann, bob = machine.client(server.address, "Ann"), machine.client(server.address, "Bob")
    ann.wait_for("Play now: open a table")
    ann.type(ENTER)
    bob.wait_for("Play now: join Ann")
    bob.type(ENTER)
    ann.wait_for("2 of 6")
    ann.type(ENTER)

    hers, his = play_by_keys(ann, bob)

    logged = server.wait_for(r"finished and .* won: (.*)\.")[1]
    assert hers == his == {name: int(n) for name, n in re.findall(r"(\w+) (\d+)", logged)}
    assert max(hers.values()) >= 150
    assert "Ann arrived from 127.0.0.1." in server.log
    assert "started a standard game: Ann, Bob." in server.log
    assert b"\x07" in ann.output
    assert b"\x1b]2;Your turn - Nox" in ann.output
    ann.type("q")
    ann.wait_for("Play now")
    ann.type("q")
    assert ann.wait_for_exit() == 0
    assert ann.modes() == ann.modes_at_start
