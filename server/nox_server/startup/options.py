"""The flags of `nox-server`, and the NOX_ environment variable of each setting."""

import math
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from nox_protocol import __version__
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name, clean_password, harmless
from nox_server.moderation.orders import Order
from nox_server.settings import Settings

_LONGEST_CODE = 20
_N = TypeVar("_N", int, float)

OperatorCommand = Callable[[], str]
"""A command that runs in place of the server, and returns the text to print."""


def parse(arguments: Sequence[str]) -> tuple[Settings, OperatorCommand | None]:
    """The settings, and the operator's command if there is one. Exits on bad usage or --help."""
    parser = _Parser(
        "nox-server",
        help="Host games of Nox for everyone on this network.",
        epilog="--who to --export are commands: each acts on the server that uses --data, and "
        "exits. The variable of a switch or a door takes yes or no, as in NOX_TLS=yes.",
        params=[*_settings(), *_commands()],
        callback=_interpret,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    click.version_option(__version__, message="%(prog)s %(version)s")(parser)
    try:
        result = parser.main(arguments, parser.name, standalone_mode=False)
    except click.UsageError as error:
        error.show()
        result = error.exit_code
    if not isinstance(result, tuple):
        raise SystemExit(result)
    return result


def _settings() -> list[click.Option]:
    defaults = Settings(Path())

    def flag(name: str, help: str, kind: type[_Setting] = _Setting, **details: Any) -> _Setting:
        field = name[2:].replace("-", "_")
        details.setdefault("default", getattr(defaults, field))
        details |= {"envvar": f"NOX_{field.upper()}", "show_envvar": True, "show_default": True}
        return kind([name], help=help, **details)

    seconds = partial(flag, metavar="SECONDS", type=_seconds)
    count = partial(flag, metavar="N", type=_count)
    door = partial(flag, kind=_DoorSetting, metavar="[PORT]", type=_port, is_flag=False)
    return [
        flag("--host", "Listen only here, not everywhere.", metavar="ADDRESS", type=_host),
        flag("--port", "0 picks a free one.", metavar="PORT", type=_port),
        flag("--data", "All that is stored.", metavar="DIR", type=_path, default=_default_folder()),
        seconds("--pace", "How long a bot waits before it moves."),
        seconds("--grace", "Time away before a bot stands in."),
        flag("--password", "Needed to enter.", metavar="TEXT", type=_password),
        flag("--tls", "Also encrypt on loopback, and at the web door.", is_flag=True),
        door("--ssh", "Let guests in with plain ssh, by default on 7122.", flag_value=7122),
        count("--ssh-sessions", "The most SSH guests."),
        door("--web", "Let guests in with a browser, by default on 7180.", flag_value=7180),
        count("--web-sessions", "The most browser guests."),
        flag("--public-url", "The web door's address behind a proxy.", metavar="URL", type=_url),
        flag("--no-announce", "Do not tell the network that this server is here.", is_flag=True),
        count("--connections", "The most at once."),
        click.Option(["--attached"], is_flag=True, hidden=True),
    ]


def _commands() -> list[click.Option]:
    """The operator's commands. They have no variables, which would run them at every start."""
    with_name = partial(click.Option, metavar="NAME", type=_name)
    return [
        click.Option(["--who"], is_flag=True, help="List who is here."),
        with_name(["--ban"], help="Disconnect a player and keep them out."),
        with_name(["--unban"], help="Let them in again."),
        click.Option(["--close"], metavar="TABLE", type=_code, help="Close a table or tournament."),
        with_name(["--release"], help="Free a name, and unseat its player."),
        with_name(["--seat-code"], help="Give a player a new seat code."),
        click.Option(["--backup"], metavar="FILE", type=_path, help="Write a backup to one file."),
        click.Option(["--export"], metavar="FILE", type=_path, help="Write public games as CSV."),
    ]


def _interpret(**values: Any) -> tuple[Settings, OperatorCommand | None]:
    settings = Settings(**{name: values.pop(name) for name in Settings.__struct_fields__})
    commands = {name: value for name, value in values.items() if value}
    if settings.data is None:
        raise click.UsageError("This user has no home folder; choose a folder with --data.")
    if settings.public_url and (settings.web is None or settings.password is None):
        raise click.UsageError("--public-url needs --web, and --password to keep the internet out.")
    if len(commands) > 1:
        flags = ", ".join(f"--{name.replace('_', '-')}" for name in commands)
        raise click.UsageError(f"Give one command at a time, not all of {flags}.")
    return settings, _command(settings, *commands.popitem()) if commands else None


def _command(settings: Settings, name: Any, value: Any) -> OperatorCommand:
    # Imported here, because a server that runs has no use for them.
    from nox_server.startup import operator_commands

    if name == "seat_code":
        return partial(operator_commands.new_seat_code, settings.data, value, settings.attached)
    if name == "backup":
        return partial(operator_commands.back_up, settings.data, value)
    if name == "export":
        return partial(operator_commands.export, settings.data, value)
    order = Order(name) if name == "who" else Order(name, value)
    return partial(operator_commands.carry_out, settings.data, order)


class _Parser(click.Command):
    """A command that refuses `--password --tls`, where Click would take --tls for the password."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (each for each in self.params if not isinstance(each, _DoorSetting))
        need_values = {each.opts[0] for each in options if each.metavar}
        for flag, following in pairwise(args):
            if flag in need_values and following.startswith("--"):
                ctx.fail(f"Option '{flag}' requires an argument.")
        return super().parse_args(ctx, args)


class _Setting(click.Option):
    """An option whose variable may have stray spaces, or the CR of a file from Windows."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        return (super().resolve_envvar_value(ctx) or "").strip() or None


class _DoorSetting(_Setting):
    """A door's option, whose variable is a port, or yes or no."""

    def resolve_envvar_value(self, ctx: click.Context) -> str | None:
        typed = super().resolve_envvar_value(ctx)
        if typed not in (None, "0"):
            with suppress(click.BadParameter):
                return str(self.flag_value) if click.BOOL(typed) else None
        return typed


def _default_folder() -> Path | None:
    try:
        folder = user_data_path("nox-cardgame", appauthor=False) / "server"
    except RuntimeError:
        # A service's or a container's user may have no home. Older platformdirs leave the "~".
        return None
    return folder if folder.is_absolute() else None


def _host(typed: str) -> str | None:
    return typed.strip().strip("[]") or None


def _path(typed: str | Path) -> Path:
    return Path(os.path.expanduser(str(typed).strip()))  # noqa: PTH111 - it never raises


def _url(typed: str) -> str:
    """The URL as a browser writes it in a request, ending in a slash."""
    from yarl import URL

    with suppress(ValueError):
        url = URL(typed.strip())
        extras = url.user or url.password or url.query_string or url.fragment
        plain = re.fullmatch(r"[\w.:-]+(/[\w.~-]+)*/?", f"{url.raw_host or ''}{url.raw_path}")
        if url.scheme in ("http", "https") and plain and not extras:
            return f"{str(url).rstrip('/')}/"
    raise ValueError(
        f"{typed!r} is not an address such as https://nox.example.org/ or http://attic:8080/nox/"
    )


def _port(typed: str | int) -> int:
    return _number(typed, int, 0, 65536, "a port from 0 to 65535")


def _count(typed: str | int) -> int:
    return _number(typed, int, 1, 2**63, "a whole number above 0")


def _seconds(typed: str | float) -> float:
    return _number(typed, float, 0, math.inf, "a number of seconds, such as 0 or 1.5")


def _number(typed: str | _N, kind: type[_N], least: float, below: float, wanted: str) -> _N:
    with suppress(ValueError):
        if least <= (number := kind(typed)) < below:
            return number
    raise ValueError(f"{typed!r} is not {wanted}")


def _code(typed: str) -> str:
    code = harmless(typed)
    if not 0 < len(code) <= _LONGEST_CODE:
        raise ValueError(f"{code[:_LONGEST_CODE]!r} is not a code, such as BCDF")
    return code


def _password(typed: str) -> str:
    return _cleaned(clean_password, typed)


def _name(typed: str) -> str:
    return _cleaned(clean_name, typed.strip())


def _cleaned(clean: Callable[[str], str], typed: str) -> str:
    try:
        return clean(typed)
    except RefusedError as error:
        raise ValueError(str(error)) from error
