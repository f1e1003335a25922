"""Sentences that are put into a language only when somebody reads them.

`_("{name} has left.", name=Who("Ann"))` makes a `Text`: the English message and its values. Any
layer can make one, keep it or raise it. A face hands it to its reader's `Language`, which looks
the message up with gettext and gives back parts for the face to style.
"""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from gettext import NullTranslations
from string import Formatter
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from nox_protocol.game.cards import COLOUR_OF, Colour


class Who(Struct, frozen=True, gc=False):
    """A player's name."""

    name: str
    seat: int | None = None


class You(Struct, frozen=True, gc=False):
    """The reader as a sentence's subject, which looks like a name."""

    seat: int


class CardName(Struct, frozen=True, gc=False):
    card: int


class Shape(Struct, frozen=True, gc=False):
    """A colour, drawn as its shape. A bare `Colour` would pass for the word that it equals."""

    colour: Colour


class Figure(Struct, frozen=True, gc=False):
    """A number that should stand out."""

    value: int


class Change(Struct, frozen=True, gc=False):
    """A kitty's worth before and after a move."""

    before: int
    after: int


class Percent(Struct, frozen=True, gc=False):
    thousandths: float
    decimals: int = 0


class Decimal(Struct, frozen=True, gc=False):
    value: float
    places: int = 1


class Keyword(Struct, frozen=True, gc=False):
    """A word to be typed, by its English name. `wording/vocabulary.py` reads it back."""

    kind: "WordKind"
    word: str


class Date(Struct, frozen=True, gc=False):
    seconds: float
    """Since 1970 began, by the reader's clock."""
    year: bool = False
    """It is told in place of the time."""


class Listed(Struct, frozen=True, gc=False):
    """Items in a list, with "and" or "or" before the last, or with commas alone."""

    items: tuple["Words", ...]
    last: Literal["and", "or", "comma"]


class Worded(Struct, frozen=True, gc=False):
    """Advice that differs between a keyboard and a finger."""

    keys: "Words"
    touch: "Words" = ""


class Capitalised(Struct, frozen=True, gc=False):
    """Words that open a sentence here, and elsewhere stand within one."""

    words: "Words"


class Text(Struct, frozen=True, gc=False):
    """A message from the catalogue, with a value for each of its placeholders."""

    message: str
    values: tuple[tuple[str, "Words"], ...] = ()
    plural: tuple[str, int] | None = None
    """The message for more than one, and the count."""
    context: str | None = None

    def __str__(self) -> str:
        return ENGLISH.plain(self)


WordKind: TypeAlias = Literal["command", "option", "move", "answer"]
Part: TypeAlias = str | Who | CardName | Figure | Change | Shape
"""What a face styles. A `str` is never translated: it is a name, a code, chat or punctuation."""
Phrase: TypeAlias = tuple[Part, ...]
"""Words that have been put into a language."""
_Put: TypeAlias = You | Percent | Decimal | Keyword | Date | Listed | Worded | Capitalised | Text
Words: TypeAlias = Part | int | _Put | tuple["Words", ...]
"""Anything that can be read out. A tuple's members follow each other with nothing between."""


def _(message: str, /, **values: Words) -> Text:
    return Text(message, tuple(values.items()))


def ngettext(one: str, many: str, count: int, /, **values: Words) -> Text:
    """The count is also the value of `{count}`."""
    return Text(one, tuple(({"count": count} | values).items()), (many, count))


def pgettext(context: str, message: str, /, **values: Words) -> Text:
    """For a message that is too short to translate without knowing where it stands."""
    return Text(message, tuple(values.items()), context=context)


def all_of(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), "and")


def one_of(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), "or")


def commas(items: Iterable[Words]) -> Listed:
    return Listed(tuple(items), "comma")


def joined(items: Iterable[Words], separator: Words = " ") -> tuple[Words, ...]:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    return tuple(each for item in items if item or item == 0 for each in (separator, item))[1:]


def labelled(label: Words, detail: Words) -> Text:
    """Languages differ in the colon, and in the space around it."""
    return _("{label}: {detail}", label=label, detail=detail)


def heading(label: Words) -> Text:
    return _("{label}:", label=label)


def noted(name: Words, note: Words) -> Words:
    return _("{name} ({note})", name=name, note=note) if note else name


def typed(*commands: str) -> list[Keyword]:
    return [Keyword("command", each) for each in commands]


def shapes(colours: Iterable[Colour]) -> tuple[Shape, ...]:
    return tuple(map(Shape, colours))


def colour_name(colour: Colour) -> Text:
    return {Colour.BLUE: _("blue"), Colour.GREEN: _("green"), Colour.ORANGE: _("orange")}[colour]


STOP, BETWEEN_SENTENCES = pgettext("after a sentence", "."), pgettext("between sentences", ". ")
COLON, SEMICOLON = pgettext("after a label", ": "), pgettext("between clauses", "; ")
_COMMA, _DECIMAL_MARK = pgettext("between items", ", "), pgettext("decimal mark", ".")
_FULL_WIDTH = tuple("。：？！")
_MONTHS = (
    *(_("Jan"), _("Feb"), _("Mar"), _("Apr"), _("May"), _("Jun")),
    *(_("Jul"), _("Aug"), _("Sep"), _("Oct"), _("Nov"), _("Dec")),
)


class Language(NamedTuple):
    """One reader's. A process may serve readers of several."""

    catalogue: NullTranslations
    code: str = "en"
    touch: bool = False

    def parts(self, words: Words) -> Iterator[Part]:
        match words:
            case Text():
                values = dict(words.values)
                for literal, name, *_format in Formatter().parse(self._look_up(words)):
                    if literal:
                        yield literal
                    if name is not None:
                        yield from self.parts(values[name])
            case Worded(keys, touch):
                yield from self.parts(touch if self.touch else keys)
            case You(seat):
                yield Who(self.plain(pgettext("subject", "You")), seat)
            case Capitalised(inner):
                first, *rest = self.parts(inner)
                yield first[:1].upper() + first[1:] if type(first) is str else first
                yield from rest
            case tuple():
                part: Part = ""
                for each in words:
                    # Full-width punctuation has its own space.
                    if not (each == " " and type(part) is str and part.endswith(_FULL_WIDTH)):
                        for part in self.parts(each):
                            yield part
            case Listed(items, last) if last != "comma" and len(items) > 1:
                others, final = commas(items[:-1]), items[-1]
                both = _("{others} and {last}", others=others, last=final)
                either = _("{others} or {last}", others=others, last=final)
                yield from self.parts(both if last == "and" else either)
            case Listed(items):
                yield from self.parts(joined(items, _COMMA))
            case Percent(thousandths, decimals):
                yield self.plain(_("{number}%", number=Decimal(thousandths / 10, decimals)))
            case Decimal(value, places):
                yield f"{value:.{places}f}".replace(".", self.plain(_DECIMAL_MARK))
            case Keyword():
                yield self.spellings(words)[0]
            case Date(seconds, year):
                at = datetime.fromtimestamp(seconds, UTC)
                day, month, time = f"{at:%d}", _MONTHS[at.month - 1], f"{at:%H:%M}"
                yield from self.parts(
                    _("{day} {month} {year}", day=day, month=month, year=str(at.year))
                    if year
                    else _("{day} {month} {time}", day=day, month=month, time=time)
                )
            case int():
                yield str(words)
            case _:
                yield words

    def plain(self, words: Words) -> str:
        """With no styles, and cards as they are spoken."""
        return "".join(map(self._spoken, self.parts(words)))

    def spellings(self, keyword: Keyword) -> list[str]:
        """The first is the one that is shown."""
        own = self._look_up(Text(keyword.word, context=f"typed {keyword.kind}"))
        return [each.strip() for each in own.split(",")]

    def _spoken(self, part: Part) -> str:
        match part:
            case Who(name):
                return name
            case CardName(card):
                colour = colour_name(COLOUR_OF[card])
                return self.plain(_("{colour} {number}", colour=colour, number=card))
            case Figure(value):
                return str(value)
            case Change(before, after) if before == after:
                return self.plain(_("still worth {worth}", worth=after))
            case Change(before, after):
                return self.plain(_("worth {before} to {after}", before=before, after=after))
            case Shape(colour):
                return self.plain(colour_name(colour))
        return part

    def _look_up(self, text: Text) -> str:
        if text.plural is not None:
            return self.catalogue.ngettext(text.message, *text.plural)
        if text.context is not None:
            return self.catalogue.pgettext(text.context, text.message)
        return self.catalogue.gettext(text.message)


ENGLISH = Language(NullTranslations())
