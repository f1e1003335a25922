"""The web door's process."""

from nox_server.doors.process import run_door
from nox_web.listener import open_door

run_door(open_door)
