"""What a page and its face tell each other, as JSON. `static/messages.d.ts` is the other end."""

from typing import Annotated

from msgspec import Meta, Struct

from nox_client.web.bookmark import Bookmark
from nox_protocol.game.cards import Card
from nox_protocol.game.move import SeatNumber


class Arrival(Struct, frozen=True):
    """The first message on a socket."""

    tab: Annotated[str, Meta(max_length=32)] = ""
    unasked: bool = False
    """The page is reconnecting by itself, which must not take over from another tab or device."""
    touch: bool = False
    language: Annotated[str, Meta(max_length=16)] = ""
    """The one that the page is in."""
    chosen: bool = False
    """The person has asked for it, so it goes into their settings."""
    zone: Annotated[str, Meta(max_length=64)] = ""
    """Such as Europe/Berlin."""
    table: Annotated[str, Meta(pattern=r"\A[A-Za-z]{0,16}\Z")] = ""
    seat: tuple[str, str] | None = None
    """The name and the seat code in a link from another device."""
    bookmark: Bookmark = Bookmark()


class Do(Struct, frozen=True, tag="do"):
    action: str
    """As a button or a key of the page has it."""


class Play(Struct, frozen=True, tag="play"):
    position: str
    """The one in which the move was meant."""
    card: Card
    seat: SeatNumber
    onto: Card | None = None


class Choose(Struct, frozen=True, tag="choose"):
    field: str
    value: str


class Answer(Struct, frozen=True, tag="answer"):
    text: str
    way: Annotated[int, Meta(ge=0)] = 0


class Say(Struct, frozen=True, tag="say"):
    text: str


class Menu(Struct, frozen=True, tag="menu"):
    pass


class Back(Struct, frozen=True, tag="back"):
    pass


class Touch(Struct, frozen=True, tag="touch"):
    """The person has done something that the page answered by itself."""


FromPage = Do | Play | Choose | Answer | Say | Menu | Back | Touch


class State(Struct, frozen=True):
    """What concerns the page as a whole."""

    title: str
    language: str
    marks: list[str]
    """The classes of its body."""
    depth: int
    """How many times Back stays within the page."""
    ring: str
    """It changes whenever the person is to be called, and is empty while they are not."""
    keys: dict[str, str]
    bookmark: Bookmark | None
    """None until the person is in."""


class Update(Struct, omit_defaults=True):
    parts: dict[str, str] = {}
    """The HTML of each element that has changed, by its id."""
    state: State | None = None
    said: list[str] = []
    """For a screen reader."""
    file: tuple[str, str] | None = None
    farewell: str = ""
