"""Reads a move as people type it: "13", "1 on 15", "Play blue 1 onto Bob's 11"."""

import re
from contextlib import suppress

from nox_client.errors import ClientError
from nox_client.keyboard_layouts import as_american
from nox_client.language import ENGLISH, Language, Text, Words, _, commas, joined, one_of, pgettext
from nox_client.wording.vocabulary import vocabulary
from nox_protocol.game.cards import Colour
from nox_protocol.game.move import Move
from nox_protocol.wire.events import View
from nox_protocol.wire.text import name_key

EXAMPLES = _("Type a move like 13, 13 to NAME, 1 on 15, or 1 on NAME's 15.")
_FILLERS = {*Colour, "play", "put", "give", "add", "the", "a", "card", "on", "onto", "over", "to"}
_FILLERS |= {"in", "into", "for", "as", "new", "stack", "kitty", "own", "cover", "covers", "of"}
_YOURSELF = ("me", "my", "mine", "myself")


def read_move(typed: str, view: View, language: Language) -> Move:
    """Raises ClientError. Whether the move is legal is for the rules to say."""
    words = _words(typed, language)
    start = next((n for n, word in enumerate(words) if word not in _FILLERS), len(words))
    if start == len(words) or not _is_card(words[start]):
        raise ClientError(EXAMPLES)
    card, rest = int(words[start]), words[start + 1 :]
    readings = {
        Move(card, seat, onto)
        for seat, name in _names(view, rest, language)
        for onto in _stacks_meant(rest, name)
    }
    moves = readings or _without_a_name(card, rest, view)
    legal = moves & set(view.position().legal_moves())
    if len(legal) > 1:
        options = one_of(map(spell, sorted(legal, key=lambda move: (move.onto is None, move.seat))))
        raise ClientError(_("That could be {moves}. Type the one that you mean.", moves=options))
    return min(legal or moves, key=lambda move: move.seat)


def spell(move: Move) -> Text:
    """A way to type `move` that can mean nothing else."""
    card, seat = move.card, move.seat + 1
    if move.onto is None:
        return pgettext("a move to type", "{card} to seat {seat}", card=card, seat=seat)
    return pgettext(
        "a move to type", "{card} on seat {seat}'s {top}", card=card, seat=seat, top=move.onto
    )


def shortest(move: Move, view: View) -> Words:
    """With no seat, if it means `move` even so."""
    short: Words = move.card
    if move.onto is not None:
        short = pgettext("a move to type", "{card} on {top}", card=move.card, top=move.onto)
    with suppress(ClientError):
        if read_move(ENGLISH.plain(short), view, ENGLISH) == move:
            return short
    return spell(move)


def _words(text: str, language: Language) -> list[str]:
    text = re.sub(r"['’]s\b", " 's ", name_key(vocabulary(language, "move").line(text)))
    text = re.sub(r"\b[bgo](\d\d?)\b", r"\1", text)
    words = [word.strip(",.!") or word for word in text.split()]
    return [as_american(word) if _is_keyword(as_american(word)) else word for word in words]


def _is_keyword(word: str) -> bool:
    return _is_card(word) or word in (*_FILLERS, *_YOURSELF, "seat")


def _is_card(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,2}", word))


def _names(view: View, rest: list[str], language: Language) -> list[tuple[int, list[str]]]:
    """Each way to call each seat. The start of a name counts if no whole name was typed."""
    whole = [(number, _words(seat.name, language)) for number, seat in enumerate(view.seats)]
    known = [*whole, *((number, ["seat", str(number + 1)]) for number, _name in whole)]
    known += [(view.you or 0, [word]) for word in _YOURSELF]
    if any(_stacks_meant(rest, name) for _seat, name in known):
        return known
    typed = [word for word in rest if word not in _FILLERS and not _is_card(word)]
    return [
        (number, [word]) for word in typed for number, name in whole if name[0].startswith(word)
    ]


def _stacks_meant(rest: list[str], name: list[str]) -> list[int | None]:
    """What is left to cover if `name` is taken out of `rest`; nothing if that makes no sense."""
    places = [n for n in range(len(rest)) if rest[n : n + len(name)] == name]
    return [onto for n in places for onto in _stack([*rest[:n], *rest[n + len(name) :]])]


def _stack(words: list[str]) -> list[int | None]:
    left = [word for word in words if word not in _FILLERS and word != "'s"]
    if not left:
        return [None]
    return [int(left[0])] if len(left) == 1 and _is_card(left[0]) else []


def _without_a_name(card: int, rest: list[str], view: View) -> set[Move]:
    meant = _stack(rest)
    if not meant:
        players = commas(seat.name for seat in view.seats)
        raise ClientError(joined([EXAMPLES, _("The players are {names}.", names=players)]))
    if meant[0] is None:
        return {Move(card, view.you or 0)}
    kitties = view.position().kitties
    moves = {Move(card, n, meant[0]) for n, kitty in enumerate(kitties) if meant[0] in kitty.tops}
    if not moves:
        raise ClientError(
            _("No stack has {card} on top. Type table to hear the kitties.", card=meant[0])
        )
    return moves
