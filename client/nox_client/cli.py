"""The `nox-client` command."""

import argparse
import os
import sys
from collections.abc import Sequence

from nox_client.crash import report_crash
from nox_client.errors import ClientError
from nox_client.net.connection import Login
from nox_client.profile.profile import Profile
from nox_protocol import __version__
from nox_protocol.wire.address import Address
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name


def main(arguments: Sequence[str] | None = None) -> int:
    chosen = _parser().parse_args(arguments)
    login = Login(chosen.address, chosen.name, chosen.password)
    profile = Profile.of_this_user()
    try:
        if chosen.forget:
            profile.forget(chosen.address)
        # Imported late, so that --help and bad usage do not wait for Textual.
        from nox_client.tui.launch import run_full_screen

        run_full_screen(login, profile)
    except ClientError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    except Exception as error:
        print(report_crash(error, profile), file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nox-client", description="Play the card game Nox.", allow_abbrev=False
    )
    add = parser.add_argument
    add("address", metavar="HOST[:PORT]", type=_address, help="as nox-server printed it")
    add("--name", type=_name, help="your name (default: the last one used, or your login name)")
    add(
        "--password",
        metavar="TEXT",
        default=os.environ.get("NOX_PASSWORD"),
        help="the server's password; or set NOX_PASSWORD, or wait to be asked",
    )
    add("--forget", action="store_true", help="accept that HOST has a new TLS certificate, or none")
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
