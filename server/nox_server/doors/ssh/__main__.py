"""The SSH door's process."""

import warnings

from nox_server.doors.process import run_door

with warnings.catch_warnings(action="ignore"):
    # asyncssh warns about old ciphers in its own code, which the operator can do nothing about.
    from nox_server.doors.ssh.listener import open_door

run_door(lambda sockets, guests, _: open_door(sockets, guests))
