"""The `nox-server` command."""

import argparse
import asyncio
import io
import logging
import math
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from nox_protocol import __version__
from nox_server.serve import serve_until_stopped
from nox_server.settings import Settings, StartError


def main(arguments: Sequence[str] | None = None) -> int:
    settings = Settings(**vars(_parser().parse_args(arguments)))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the operator's terminal cannot show must not stop the log.
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s  %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("nox_server").setLevel(logging.INFO)
    try:
        asyncio.run(serve_until_stopped(settings))
    except StartError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _parser() -> argparse.ArgumentParser:
    usual = Settings(user_data_path("nox-cardgame", appauthor=False) / "server")
    parser = argparse.ArgumentParser(
        prog="nox-server",
        description="Host games of Nox for everyone on this network.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--host", metavar="ADDRESS", type=_host, help="listen only here (default: everywhere)")
    add("--port", type=_port, default=usual.port, help="0 picks a free one (default: %(default)s)")
    add(
        "--data",
        metavar="DIR",
        type=_folder,
        default=usual.data,
        help="where games and names are kept (default: %(default)s)",
    )
    add(
        "--pace",
        metavar="SECONDS",
        type=_seconds,
        default=usual.pace,
        help="how long a bot waits before it moves (default: %(default)s)",
    )
    add(
        "--grace",
        metavar="SECONDS",
        type=_seconds,
        default=usual.grace,
        help="how long a player may be away before a bot stands in (default: %(default)s)",
    )
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _host(typed: str) -> str | None:
    return typed.strip().strip("[]") or None


def _port(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a port from 0 to 65535")
    return int(typed)


def _folder(typed: str) -> Path:
    return Path(typed.strip()).expanduser()


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number of seconds, such as 0 or 1.5")
    return seconds
