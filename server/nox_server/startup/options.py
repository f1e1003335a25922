"""The flags of `nox-server`. Each setting can also come from a NOX_ environment variable."""

import argparse
import math
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from nox_protocol import __version__
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name, clean_password, harmless
from nox_server.moderation.orders import Order, Verb
from nox_server.settings import Settings

_SWITCH = {"1": True, "true": True, "yes": True, "on": True}
_SWITCH |= {"0": False, "false": False, "no": False, "off": False}
_LONGEST_CODE = 20
# Release 0.1.0 took these two from there. The later commands need their flag.
_COMMANDS_IN_ENVIRONMENT = {"--seat-code": "NOX_SEAT_CODE", "--release": "NOX_RELEASE"}


def parse(arguments: Sequence[str] | None) -> tuple[Settings, argparse.Namespace]:
    parser = argparse.ArgumentParser(
        prog="nox-server",
        description="Host games of Nox for everyone on this network.",
        epilog="Each option can also come from the environment: NOX_PORT=7200, NOX_TLS=yes.",
        allow_abbrev=False,
    )
    flags: list[argparse.Action] = []

    def add(name: str, help: str, **details: Any) -> None:
        flags.append(parser.add_argument(name, help=help, **details))

    usual = Settings(Path())
    parser.set_defaults(**{name: getattr(usual, name) for name in usual.__struct_fields__})
    parser.set_defaults(data=_usual_folder())
    add("--host", "listen only here (default: everywhere)", metavar="ADDRESS", type=_host)
    add("--port", "0 picks a free one (default: %(default)s)", type=_port)
    add("--data", "all that is stored (default: %(default)s)", metavar="DIR", type=_folder)
    seconds = {"metavar": "SECONDS", "type": _seconds}
    add("--pace", "how long a bot waits before it moves (default: %(default)s)", **seconds)
    add("--grace", "time away before a bot stands in (default: %(default)s)", **seconds)
    add("--password", "needed to enter; NOX_PASSWORD hides it", metavar="TEXT", type=_password)
    add("--tls", "also encrypt on loopback, and at the web door", action="store_true")
    door = {"metavar": "PORT", "type": _port, "nargs": "?", "const": 7122}
    add("--ssh", "let guests in with plain ssh (default port: %(const)s)", **door)
    add("--ssh-sessions", "the most guests (default: %(default)s)", metavar="N", type=_count)
    door |= {"const": 7180}
    add("--web", "let guests in with a phone or any browser (default port: %(const)s)", **door)
    add("--web-sessions", "the most of those (default: %(default)s)", metavar="N", type=_count)
    add("--public-url", "the web door's address behind a proxy", metavar="URL", type=_url)
    add("--no-announce", "do not tell the network that this server is here", action="store_true")
    add("--connections", "the most at once (default: %(default)s)", metavar="N", type=_count)
    _add_commands(parser)
    parser.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    chosen = parser.parse_args(arguments, _from_environment(parser, flags))
    for flag, variable in _COMMANDS_IN_ENVIRONMENT.items():
        if (
            chosen.order is None
            and chosen.seat_code is None
            and chosen.backup is None
            and os.environ.get(variable, "").strip()
        ):
            chosen = parser.parse_args([f"{flag}={os.environ[variable]}"], chosen)
    if chosen.data is None:
        parser.error("this user has no home folder; choose where to store games with --data")
    if chosen.public_url and (chosen.web is None or chosen.password is None):
        parser.error("--public-url needs --web, and --password to keep the internet out")
    return Settings(**{name: getattr(chosen, name) for name in usual.__struct_fields__}), chosen


def _add_commands(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("commands", "Act on the server that uses --data, and exit.")
    add = group.add_mutually_exclusive_group().add_argument

    def add_order(verb: Verb, metavar: str, clean: Callable[[str], str], help: str) -> None:
        def order(typed: str) -> Order:
            return Order(verb, clean(typed))

        add(f"--{verb}", dest="order", metavar=metavar, type=order, help=help)

    add("--who", dest="order", action="store_const", const=Order("who"), help="list who is here")
    add_order("ban", "NAME", _name, "disconnect a player and keep them out")
    add_order("unban", "NAME", _name, "let them in again")
    add_order("close", "TABLE", _code, "close a table, or end a tournament, by its code")
    add_order("release", "NAME", _name, "free a name, and unseat its player")
    add("--seat-code", metavar="NAME", type=_name, help="give a player a new seat code")
    add("--backup", metavar="FILE", type=_folder, help="write all that a restore needs to one file")


def _code(typed: str) -> str:
    code = harmless(typed)
    if not 0 < len(code) <= _LONGEST_CODE:
        raise argparse.ArgumentTypeError(f"{code[:_LONGEST_CODE]!r} is not a code, such as BCDF")
    return code


def _usual_folder() -> Path | None:
    try:
        folder = user_data_path("nox-cardgame", appauthor=False) / "server"
    except RuntimeError:
        # A service's or a container's user may have no home. Older platformdirs leave the "~".
        return None
    return folder if folder.is_absolute() else None


def _from_environment(
    parser: argparse.ArgumentParser, flags: list[argparse.Action]
) -> argparse.Namespace:
    found = argparse.Namespace()
    for flag in flags:
        variable = "NOX_" + flag.option_strings[0][2:].upper().replace("-", "_")
        if typed := os.environ.get(variable, "").strip():
            try:
                setattr(found, flag.dest, _value(flag, typed))
            except argparse.ArgumentTypeError as error:
                parser.error(f"{variable}: {error}")
    return found


def _value(flag: argparse.Action, typed: str) -> object:
    switch = _SWITCH.get(typed.lower())
    if flag.const is not None and switch is not None and not (flag.type and typed == "0"):
        return flag.const if switch else flag.default
    if not callable(flag.type):
        raise argparse.ArgumentTypeError(f"{typed!r} is neither yes nor no")
    return flag.type(typed)


def _host(typed: str) -> str | None:
    return typed.strip().strip("[]") or None


def _url(typed: str) -> str:
    """As a browser writes it in a request, ending in a slash."""
    from yarl import URL

    with suppress(ValueError):
        url = URL(typed.strip())
        extras = url.user or url.password or url.query_string or url.fragment
        plain = re.fullmatch(r"[\w.:-]+(/[\w.~-]+)*/?", f"{url.raw_host or ''}{url.raw_path}")
        if url.scheme in ("http", "https") and plain and not extras:
            return f"{str(url).rstrip('/')}/"
    raise argparse.ArgumentTypeError(
        f"{typed!r} is not an address such as https://nox.example.org/ or http://attic:8080/nox/"
    )


def _whole_number(allowed: range, wanted: str, typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) not in allowed:
        raise argparse.ArgumentTypeError(f"{typed!r} is not {wanted}")
    return int(typed)


def _folder(typed: str) -> Path:
    return Path(os.path.expanduser(typed.strip()))  # noqa: PTH111 - it never raises


def _cleaned(clean: Callable[[str], str], typed: str) -> str:
    try:
        return clean(typed)
    except RefusedError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


_port = partial(_whole_number, range(65536), "a port from 0 to 65535")
_count = partial(_whole_number, range(1, 2**63), "a whole number above 0")
_password = partial(_cleaned, clean_password)
_name = partial(_cleaned, lambda typed: clean_name(typed.strip()))


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{typed!r} is not a number of seconds, such as 0 or 1.5")
    return seconds
