"""Colours, as data."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from rich.style import Style
from textual.app import App
from textual.theme import Theme

from nox_client.terminal import Depth
from nox_protocol.game.cards import Colour

SHAPES = {Colour.BLUE: "●", Colour.GREEN: "■", Colour.ORANGE: "▲"}


class Suit(Struct, frozen=True):
    face: str
    """The style of a card."""
    ink: str
    """The style of text in this colour."""


class Palette(Struct, frozen=True):
    """Every field but `name`, `dark`, `background` and `ascii` is a Rich style."""

    name: str
    dark: bool
    background: str
    text: str
    muted: str
    line: str
    accent: str
    badge: str
    good: str
    bad: str
    alarm: str
    blue: Suit
    green: Suit
    orange: Suit
    ascii: bool = False

    def suit(self, colour: Colour) -> Suit:
        suit: Suit = getattr(self, colour.value)
        return suit

    def apply_to(self, app: App[Any]) -> None:
        _APPLIED[self.name] = self
        app.register_theme(self.theme())
        app.theme = self.name

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets and the stylesheet."""
        text, accent, background = _css(self.text), _css(self.accent), _css(self.background)
        badge = style(self.badge)
        cursor = _css(badge.bgcolor.name if badge.bgcolor else "default")
        return Theme(
            name=self.name,
            dark=self.dark,
            ansi=not self.background.startswith("#"),
            primary=accent,
            accent=accent,
            foreground=text,
            background=background,
            surface=background,
            panel=background,
            error=_css(self.bad),
            variables={
                "line": _css(self.line),
                "muted": _css(self.muted),
                "cursor": cursor,
                "cursor-text": _css(self.badge),
                "cursor-style": str(badge.without_color),
                "ansi-background": background,
                "ansi-foreground": text,
            },
        )


DARK = Palette(
    name="dark",
    dark=True,
    background="#10121c",
    text="#dadada",
    muted="#949494",
    line="#4e4e4e",
    accent="#ffd75f",
    badge="bold #10121c on #ffd75f",
    good="#87d787",
    bad="#ff8787",
    alarm="bold #ffffff on #af0000",
    blue=Suit("bold #ffffff on #005fd7", "#5fafff"),
    green=Suit("bold #ffffff on #00875f", "#00d787"),
    orange=Suit("bold #000000 on #ff9c33", "#ffaf5f"),
)
LIGHT = Palette(
    name="light",
    dark=False,
    background="#ffffff",
    text="#1c1c1c",
    muted="#626262",
    line="#b2b2b2",
    accent="#8700af",
    badge="bold #ffffff on #8700af",
    good="#005f00",
    bad="#d70000",
    alarm="bold #ffffff on #af0000",
    blue=Suit(DARK.blue.face, "#005fd7"),
    green=Suit(DARK.green.face, "#00875f"),
    orange=Suit(DARK.orange.face, "#af5f00"),
)
# For 8 or 16 colours. Backgrounds keep to the first eight, and black is never bold, which
# many terminals show as grey.
BASIC = Palette(
    name="basic",
    dark=True,
    background="black",
    text="bright_white",
    muted="white",
    line="bright_black",
    accent="bright_cyan",
    badge="black on cyan",
    good="bright_green",
    bad="bright_red",
    alarm="bold bright_white on red",
    blue=Suit("bold bright_white on blue", "bright_blue"),
    green=Suit("black on green", "green"),
    orange=Suit("black on yellow", "yellow"),
)
_UNCOLOURED = Suit("bold reverse", "default")
MONO = Palette(
    name="mono",
    dark=True,
    background="default",
    text="default",
    muted="default",
    line="default",
    accent="bold",
    badge="bold reverse",
    good="default",
    bad="bold",
    alarm="bold reverse",
    blue=_UNCOLOURED,
    green=_UNCOLOURED,
    orange=_UNCOLOURED,
)
_APPLIED: dict[str, Palette] = {}


def palette_of(app: App[Any]) -> Palette:
    return _APPLIED[app.theme]


def choose_palette(depth: Depth, *, light: bool, ascii: bool) -> Palette:
    """Each paints its own background or uses no colour, so the terminal's own does not matter."""
    palettes = {"none": MONO, "basic": BASIC, "rich": LIGHT if light else DARK}
    return replace(palettes[depth], name="ascii-" * ascii + palettes[depth].name, ascii=ascii)


@cache
def style(*definitions: str) -> Style:
    return Style.combine(Style.parse(each) for each in ("none", *definitions))


def _css(definition: str) -> str:
    colour = style(definition).color
    name = colour.name if colour else "default"
    return name if name.startswith("#") else f"ansi_{name}"
