"""Chat and help."""

from nox_client.errors import NameNeededError
from nox_client.plain.moves import EXAMPLES
from nox_client.plain.registry import AT_TABLE, COMMANDS, Context, Reply, command
from nox_client.wording import narration
from nox_protocol.game.cards import NUMBERS
from nox_protocol.wire import requests
from nox_protocol.wire.limits import CHAT_CHARACTERS


@command("say TEXT", "lobby", *AT_TABLE)
def say(context: Context, text: str) -> Reply:
    """chat with the table, or with the lobby"""
    if len(text) > CHAT_CHARACTERS:
        raise ValueError(f"A chat line may have at most {CHAT_CHARACTERS} characters.")
    yield requests.Say(text, lobby=context.place == "lobby")


@command("mute NAME", "lobby", *AT_TABLE)
def mute(context: Context, name: str) -> Reply:
    """stop hearing somebody's chat"""
    yield context.model.chat.set_muted(name, muted=True)


@command("unmute NAME", "lobby", *AT_TABLE)
def unmute(context: Context, name: str) -> Reply:
    """hear them again"""
    yield context.model.chat.set_muted(name, muted=False)


@command("name", "lobby")
def name(*_: object) -> Reply:
    """play under another name"""
    raise NameNeededError("Each name has its own seat and its own record.", "")


@command("code", "lobby", *AT_TABLE)
def code(context: Context, _: str) -> Reply:
    """your secret seat code, which gets you back in from any machine"""
    known = context.model.seat_code
    yield f"Your seat code is {known}." if known else "Whoever runs the server can give you one."


@command("rules")
def rules(*_: object) -> Reply:
    """how to play"""
    for colour, cards in NUMBERS.items():
        yield f"{colour.capitalize()} cards: {', '.join(map(str, cards))}."
    yield from (f"{topic} {rule}" for topic, rule in narration.HOW_TO_PLAY)


@command("help")
def list_commands(context: Context, _: str) -> Reply:
    """this list"""
    for each in COMMANDS.values():
        if context.place in each.places:
            yield f"{each.usage}: {each.run.__doc__}."
    yield "wait: read no more until it is your turn, for scripts."
    yield "quit: leave the program. Your seat is kept."
    if context.place == "playing":
        yield EXAMPLES
