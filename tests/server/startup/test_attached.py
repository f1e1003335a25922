import sqlite3
import subprocess
import sys
from contextlib import closing

import msgspec

from nox_protocol.wire.attached import NotStarted, Started
from nox_server.storage.folder import DATABASE_FILE
from tests.support.peer import PATIENCE


def run_attached(data):
    """Its input is closed from the start, so it stops as soon as it has started."""
    flags = ["--host", "127.0.0.1", "--port", "0", "--data", data, "--attached"]
    # Making a certificate gives an early warning the time to be written.
    flags.append("--tls")
    command = [sys.executable, "-m", "nox_server", *flags]
    result = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
    first, _, rest = result.stdout.partition("\n")
    return msgspec.json.decode(first, type=Started | NotStarted), rest, result


async def test_the_address_comes_before_the_banner_and_any_warning(host):
    await host.table("Ann", bots=["easy"])
    await host.stop()
    with closing(sqlite3.connect(host.data / DATABASE_FILE, isolation_level=None)) as database:
        database.execute("UPDATE games SET header = 'damaged'")
    started, rest, result = run_attached(host.data)
    assert rest.startswith(f"Nox is listening on {started.address}\n")
    assert ("cannot be read" in rest, result.returncode) == (True, 0)


async def test_a_folder_in_use_is_told_from_other_problems(host, tmp_path):
    (tmp_path / "file").touch()
    for data, in_use in (host.data, True), (tmp_path / "file", False):
        outcome, rest, result = run_attached(data)
        assert outcome == NotStarted(result.stderr.strip(), folder_in_use=in_use)
        assert (str(data) in outcome.problem, rest, result.returncode) == (True, "", 1)
