"""Colours, as data."""

from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import replace
from rich.style import Style
from textual.app import App
from textual.theme import Theme

from nox_client.language import ENGLISH, Language
from nox_client.terminal import Depth
from nox_protocol.game.cards import Colour

SHAPES = {Colour.BLUE: "●", Colour.GREEN: "■", Colour.ORANGE: "▲"}
MARKS = "★♥♪♠✚♣"
"""By seat. A player's mark and colour go wherever their name does."""


class Suit(Struct, frozen=True):
    face: str
    """The style of a card."""
    ink: str
    """The style of text in this colour."""
    dimmed: str = ""
    """The style of a card that cannot be covered. Where there is none, a texture stands in."""


class Palette(Struct, frozen=True, cache_hash=True):
    """How things are drawn for one reader. Each string but `name` and `background` is a style."""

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
    players: tuple[str, ...]
    """By seat. None is near a card's colour, and none ever fills a card."""
    felt: str = ""
    """The style of an empty place."""
    qr: tuple[str, str] | None = ("#ffffff", "#000000")
    """The colours of a QR code, light first."""
    ascii: bool = False
    language: Language = ENGLISH

    def suit(self, colour: Colour) -> Suit:
        suit: Suit = getattr(self, colour.value)
        return suit

    def apply_to(self, app: App[Any]) -> None:
        _APPLIED[app] = self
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


# Each colour is one of the 256, so that SSH sessions without true colour show the same.
DARK = Palette(
    name="dark",
    dark=True,
    background="#121212",
    text="#dadada",
    muted="#949494",
    line="#4e4e4e",
    accent="#ffd75f",
    badge="bold #121212 on #ffd75f",
    good="#87d787",
    bad="#ff8787",
    alarm="bold #ffffff on #af0000",
    blue=Suit("bold #ffffff on #005fd7", "#5fafff", "#5f87d7 on #303030"),
    green=Suit("bold #ffffff on #00875f", "#00d787", "#5faf87 on #303030"),
    orange=Suit("bold #000000 on #ffaf5f", "#ffaf5f", "#d7875f on #303030"),
    players=("#ffffaf", "#ff87d7", "#afffff", "#d7afff", "#ff5f87", "#eeeeee"),
    felt="#4e4e4e on #1c1c1c",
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
    blue=Suit(DARK.blue.face, "#005fd7", "#005faf on #e4e4e4"),
    green=Suit(DARK.green.face, "#00875f", "#005f00 on #e4e4e4"),
    orange=Suit(DARK.orange.face, "#af5f00", "#875f00 on #e4e4e4"),
    players=("#5f5f00", "#af0087", "#5f005f", "#5f00d7", "#af0000", "#303030"),
    felt="#b2b2b2 on #eeeeee",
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
    players=("bright_white", "bright_magenta", "cyan", "magenta", "bright_red", "white"),
    qr=("white", "black"),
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
    players=("default",) * len(MARKS),
    qr=None,
)
_APPLIED: WeakKeyDictionary[App[Any], Palette] = WeakKeyDictionary()


def palette_of(app: App[Any]) -> Palette:
    return _APPLIED[app]


def choose_palette(depth: Depth, *, light: bool, ascii: bool, language: Language) -> Palette:
    """Each paints its own background or uses no colour, so the terminal's own does not matter."""
    palettes = {"none": MONO, "basic": BASIC, "rich": LIGHT if light else DARK}
    return replace(
        palettes[depth],
        name="ascii-" * ascii + palettes[depth].name,
        ascii=ascii,
        language=language,
    )


@cache
def style(*definitions: str) -> Style:
    return Style.combine(Style.parse(each) for each in ("none", *definitions))


def _css(definition: str) -> str:
    colour = style(definition).color
    name = colour.name if colour else "default"
    return name if name.startswith("#") else f"ansi_{name}"
