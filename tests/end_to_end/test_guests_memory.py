"""What a guest of the real SSH door has done is there when they come back."""

import re

from nox_client.exercises.puzzles import Puzzles
from nox_client.language import ENGLISH
from nox_client.profile.guest import GuestProfile
from nox_client.wording.typed_moves import spell
from tests.end_to_end.test_backup import back_up, restore
from tests.support.door import open_door
from tests.support.openssh import make_key, needs_ssh, ssh

pytestmark = needs_ssh


def test_a_guests_puzzles_and_their_zone_are_in_the_backup(machine):
    server, port = open_door(machine)
    key = make_key(machine.folder / "key")
    daily = Puzzles(GuestProfile(), ENGLISH)
    lines = f"puzzles\n{spell(daily._puzzle.best)}\n"
    solved = machine.run(*ssh(port, "Ann", "-T", "-oSetEnv=TZ=Asia/Tokyo", key=key), input=lines)
    rating = re.search(r"(\d{4}).*Streak: 1 day", solved.stdout.rpartition("Your turn")[2])[1]
    assert rating != "1000"
    back_up(machine)
    assert b'"zone":32400,"guessed":false' in (machine.folder / "backup").read_bytes()
    server.kill()
    restore(machine)

    _, port = open_door(machine)
    ann = machine.terminal(*ssh(port, "Ann", key=key))
    ann.wait_for("Puzzles while you wait")
    ann.type("z")
    assert ann.wait_for(f"{rating}.*Streak: 1 day")
