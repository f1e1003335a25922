"""Which command a typed line means."""

from collections.abc import Iterator
from functools import cache

from nox_client.commands.command import COMMANDS, Command
from nox_client.commands.playing import BOARDS
from nox_client.errors import ClientError
from nox_client.exercises.lesson import Lesson
from nox_client.language import Capitalised, Keyword, Language, Words, _, joined, labelled, one_of
from nox_client.session.client import Client, Where
from nox_client.sheets.sheet import Action
from nox_client.wording.typed_moves import EXAMPLES
from nox_client.wording.vocabulary import Vocabulary

OTHER_WORDS = {
    "?": "help",
    "list": "tables",
    "score": "scores",
    "create": "open",
    "solo": "continue",
}
# As the key bar calls them.
OTHER_WORDS |= {"chat": "say", "unseen": "stacks"}
_AS_AT_A_TABLE = {"set": "arrange", "start": "begin", "pause": "hold", "remove": "expel"}
_AS_AT_A_TABLE |= {"readmit": "allow", "leave": "withdraw"}
_ONLY_HERE = {"tournament": _AS_AT_A_TABLE, "puzzle": {"next": "puzzles"}}
_ON_ENTER: dict[Where, str] = {
    "home": "connect",
    "lobby": "join",
    "tournament": "join",
    "screen": "join",
    "alone": "new",
    "replay": "next",
    "puzzle": "next",
}


def command_words() -> list[str]:
    """The names of those that can be typed."""
    return [name for name, each in COMMANDS.items() if each.help]


@cache
def _names(language: Language) -> Vocabulary:
    return Vocabulary(language, "command", command_words(), also=OTHER_WORDS)


def action_in(line: str, client: Client) -> Action | None:
    """Raises ClientError if it means none that works here. Closes a replay that is in the way."""
    names = _names(client.language)
    typed, rest = names.first_word(line or _on_enter(client))
    word = names.word(typed)
    other_words = OTHER_WORDS | _ONLY_HERE.get(client.where, {})
    found = COMMANDS.get(other_words.get(word, word))
    if found is not None and found.help:
        if client.where not in found.places:
            if client.where_behind not in found.places or found.refusal(client):
                raise ClientError(
                    _(
                        "{command} works {places}.",
                        command=Capitalised(Keyword("command", found.name)),
                        places=_when(found),
                    )
                )
            client.close(all=True)
        return Action(found.name, rest)
    if client.where == "home" and word:
        return Action("connect", line)
    if client.where in BOARDS and any(character.isdigit() for character in line):
        return Action("play", line)
    if word:
        raise ClientError(
            _(
                "There is no command {word}. Type help for a list, or say to chat.",
                word=repr(typed[:30]),
            )
        )
    return None


def help_lines(client: Client) -> Iterator[Words]:
    for each in COMMANDS.values():
        if each.help and each.is_listed(client):
            yield labelled(joined([Keyword("command", each.name), each.takes]), each.help)
    if client.where in BOARDS:
        yield EXAMPLES
    elif client.where == "home":
        yield _("An address looks like 192.168.1.20. To host, run nox-server on any machine.")


def _on_enter(client: Client) -> str:
    if isinstance(client.here, Lesson) and client.here.view.winners:
        return "new"
    return _ON_ENTER.get(client.where, "")


def _when(found: Command) -> Words:
    if {"waiting", "playing", "over"} <= set(found.places) and "lobby" not in found.places:
        return _("at a table")
    names: dict[Where, Words] = {
        "lobby": _("in the lobby"),
        "waiting": _("before the game"),
        "playing": _("during a game"),
        "over": _("after a game"),
        "replay": _("in a replay"),
    }
    return one_of(
        [name for where, name in names.items() if where in found.places] or [_("at the start")]
    )
