import subprocess
import sys

WATCH_THE_ENVIRONMENT = """
import os
read, get = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda self, name: read.add(name) or get(self, name)
from nox_client.fork_server import import_everything
import_everything()
print(*read)
"""


def test_nothing_that_differs_between_guests_is_read_before_the_fork():
    read = subprocess.check_output([sys.executable, "-c", WATCH_THE_ENVIRONMENT], text=True).split()
    assert "TEXTUAL_FPS" in read
    assert not [name for name in read if name.startswith("NOX_")]
    assert not {"TERM", "NO_COLOR", "COLUMNS", "LINES"} & set(read)
