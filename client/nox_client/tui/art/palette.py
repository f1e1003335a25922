"""Colours, as data."""

from functools import cache

from msgspec import Struct
from rich.style import Style
from textual.theme import Theme

from nox_protocol.game.cards import Colour

SHAPES = {Colour.BLUE: "●", Colour.GREEN: "■", Colour.ORANGE: "▲"}


class Suit(Struct, frozen=True):
    face: str
    """The style of a card."""
    ink: str
    """The style of text in this colour."""


class Palette(Struct, frozen=True):
    """Every field but `name`, `dark` and `background` is a Rich style."""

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

    def suit(self, colour: Colour) -> Suit:
        suit: Suit = getattr(self, colour.value)
        return suit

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
                "cursor-style": "bold reverse" if badge.reverse else "bold",
                "ansi-background": background,
                "ansi-foreground": text,
            },
        )


NIGHT = Palette(
    name="night",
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


@cache
def style(*definitions: str) -> Style:
    return Style.combine(Style.parse(each) for each in ("none", *definitions))


def _css(definition: str) -> str:
    colour = style(definition).color
    name = colour.name if colour else "default"
    return name if name.startswith("#") else f"ansi_{name}"
