"""The `nox-client` command."""

import argparse
import gc
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nox_client import terminal
from nox_client.keyboard_layouts import as_code
from nox_protocol import __version__
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name
from nox_stdio import prepare_output


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_output(errors="replace")
    parser = _parser()
    chosen = parser.parse_args(arguments)
    if chosen.address is None and (chosen.forget or chosen.guest):
        parser.error(f"--{'forget' if chosen.forget else 'guest'} needs a HOST")
    if chosen.address is not None and (chosen.solo or chosen.replay):
        parser.error(f"--{'solo' if chosen.solo else 'replay'} takes no HOST")
    if chosen.puzzles and (chosen.address or chosen.table or chosen.watch):
        parser.error("--puzzles takes no HOST, --table or --watch")
    if (chosen.table or chosen.watch) and (chosen.solo or chosen.replay or chosen.tutorial):
        parser.error(f"--{'table' if chosen.table else 'watch'} is for a game on a server")
    with suppress(KeyboardInterrupt):
        return _launch(chosen)
    return 0


def _launch(chosen: argparse.Namespace) -> int:
    # Imports make no garbage, and looking for some would take a tenth of the launch.
    gc.disable()
    from nox_client.start import start

    # Only the full screen pays for Textual.
    if chosen.plain or not terminal.can_draw():
        from nox_client.plain.launch import run
    else:
        from nox_client.tui.launch import run
    gc.freeze()
    # Seldom, but then thoroughly, or closed screens would pile up for hours.
    gc.set_threshold(10_000, 2, 2)
    gc.enable()
    return start(chosen, run)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nox-client", description="Play the card game Nox.", allow_abbrev=False
    )
    add = parser.add_argument
    add(
        "address",
        metavar="HOST[:PORT]",
        nargs="?",
        type=_address,
        help="as nox-server printed it; leave it out to search this network",
    )
    add("--name", type=_name, help="your name (default: the last one used, or your login name)")
    add(
        "--password",
        metavar="TEXT",
        default=os.environ.get("NOX_PASSWORD"),
        help="the server's password; or set NOX_PASSWORD, or wait to be asked",
    )
    add("--table", metavar="CODE", type=as_code, help="go straight to that table or tournament")
    add(
        "--language",
        metavar="CODE",
        help="en, de, fr, es, ru or zh_TW; it is kept (default: that of your locale)",
    )
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--solo", action="store_true", help="play against bots, with no server to set up")
    instead("--tutorial", action="store_true", help="learn the game in three minutes")
    instead("--puzzles", action="store_true", help="find the best move, in puzzles at your level")
    instead("--replay", metavar="FILE", type=Path, help="step through an exported game")
    for flag, meaning in {
        "--watch": "a screen for the room: follow the games, and show how to join",
        "--plain": "play line by line, for screen readers and pipes",
        "--ascii": "draw with ASCII characters only",
        "--forget": "accept that HOST has a new TLS certificate",
        "--guest": "offer HOST's game and nothing else of this machine, for ForceCommand",
    }.items():
        add(flag, action="store_true", help=meaning)
    add("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def _address(typed: str) -> Address:
    try:
        return Address.parse(typed)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _name(typed: str) -> str:
    try:
        return clean_name(typed.strip())
    except RefusedError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
