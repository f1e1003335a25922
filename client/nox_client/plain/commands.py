"""What can be typed. Each command's docstring is its line in the help."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, get_args

from nox_client import narration
from nox_client.model import Model
from nox_client.narration import Phrase
from nox_client.plain import reports
from nox_client.plain.moves import EXAMPLES, read_move, spell
from nox_protocol.game.cards import NUMBERS
from nox_protocol.game.move import MAX_SEATS, MIN_SEATS, Move
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire import requests
from nox_protocol.wire.events import View
from nox_protocol.wire.limits import CHAT_CHARACTERS
from nox_protocol.wire.message import Level, Message

Place = Literal["lobby", "waiting", "playing", "over"]
Reply = Iterator[str | Phrase | Message]
"""Text is said, and a message is sent. A command raises ValueError to say what was wrong."""
Run = Callable[[Model, str], Reply]
AT_TABLE: tuple[Place, ...] = ("waiting", "playing", "over")


class Command(NamedTuple):
    run: Run
    usage: str
    places: tuple[Place, ...]


COMMANDS: dict[str, Command] = {}
_OTHER_WORDS = {"?": "help", "chat": "say", "list": "tables", "score": "scores", "create": "open"}
_PLACES = {
    "lobby": "in the lobby",
    "waiting": "before the game",
    "playing": "during a game",
    "over": "after a game",
}


def command(usage: str, *places: Place) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        COMMANDS[usage.split()[0]] = Command(run, usage, places or get_args(Place))
        return run

    return register


def obey(model: Model, line: str) -> Reply:
    word, _, rest = line.partition(" ")
    word = _OTHER_WORDS.get(word.lower(), word.lower())
    found, here = COMMANDS.get(word), place(model)
    if found is not None and here in found.places:
        yield from found.run(model, rest.strip())
    elif found is not None:
        yield f"{word.capitalize()} works {' or '.join(_PLACES[each] for each in found.places)}."
    elif not line:
        yield from (model.play_now(),) if here == "lobby" else ()
    elif here == "playing" and any(character.isdigit() for character in line):
        yield from play(model, line)
    else:
        yield f"There is no command {word[:30]!r}. Type help for the commands."


def place(model: Model) -> Place:
    return "lobby" if model.view is None else model.view.phase


def view_of(model: Model) -> View:
    assert model.view is not None
    return model.view


def legal_move(view: View, typed: str) -> Move:
    if view.you is None:
        raise ValueError("You are watching, so you have no cards.")
    move = read_move(typed, view)
    view.position().outcome(move)
    return move


def level_of(typed: str) -> Level:
    levels: tuple[Level, ...] = get_args(Level)
    for level in levels:
        if level == (typed.lower().removesuffix("bot").strip() or "medium"):
            return level
    raise ValueError(f"The levels are {', '.join(levels)}.")


def _options(typed: str) -> requests.Configure:
    variant, seats = None, None
    for word in typed.lower().split():
        if word in VARIANTS:
            variant = VARIANTS[word].name
        elif word in map(str, range(MIN_SEATS, MAX_SEATS + 1)):
            seats = int(word)
        elif word not in ("seats", "variant", "players", "a", "table"):
            raise ValueError(f"Give standard or harsh, and {MIN_SEATS} to {MAX_SEATS} seats.")
    return requests.Configure(variant, seats)


@command("tables", "lobby")
def tables(model: Model, _: str) -> Reply:
    """list the tables"""
    yield from reports.lobby(model)


@command("join [CODE]", "lobby")
def join(model: Model, code: str) -> Reply:
    """sit at that table, or at the one that is waiting"""
    yield requests.Join(code[:64]) if code else model.play_now()


@command("open [harsh] [SEATS]", "lobby")
def open_table(_: Model, typed: str) -> Reply:
    """open a new table"""
    wish = _options(typed)
    yield requests.Create(wish.variant or "standard", wish.seats or MAX_SEATS)


@command("set OPTION", "waiting")
def set_option(_: Model, typed: str) -> Reply:
    """change the table: set harsh, set 4 seats"""
    yield _options(typed)


@command("bot [LEVEL]", "waiting")
def bot(_: Model, typed: str) -> Reply:
    """add a bot: easy, medium, hard or expert"""
    yield requests.AddBot(level_of(typed))


@command("remove NAME", "waiting")
def remove(_: Model, name: str) -> Reply:
    """free a seat"""
    yield requests.Remove(name[:64])


@command("start", "waiting")
def start(*_: object) -> Reply:
    """start the game"""
    yield requests.Start()


@command("play MOVE", "playing")
def play(model: Model, typed: str) -> Reply:
    """make a move; the word play may be left out"""
    view = view_of(model)
    if view.you is not None and not model.my_turn:
        raise ValueError(f"It is {view.seats[view.active or 0].name}'s turn.")
    move = legal_move(view, typed)
    yield requests.Play(view.turn, move.card, move.seat, move.onto)


@command("try MOVE", "playing")
def try_move(model: Model, typed: str) -> Reply:
    """hear what a move would do"""
    view = view_of(model)
    move = legal_move(view, typed)
    yield from filter(None, narration.foretell_move(view, move, view.position().outcome(move)))


@command("moves", "playing")
def moves(model: Model, _: str) -> Reply:
    """list your legal moves"""
    view = view_of(model)
    position = view.position()
    for move in position.legal_moves():
        effect, more = narration.foretell_move(view, move, position.outcome(move))
        yield (f"{spell(move, view)}: ", *effect, *((". ", *more) if more else ()))


@command("hand", "playing")
def hand(model: Model, _: str) -> Reply:
    """your cards"""
    yield reports.hand(view_of(model))


@command("table", *AT_TABLE)
def table(model: Model, _: str) -> Reply:
    """who is here, and every kitty"""
    yield from reports.table(view_of(model))


@command("stacks", "playing", "over")
def stacks(model: Model, _: str) -> Reply:
    """the covered cards too"""
    yield from reports.stacks(view_of(model))


@command("scores", "playing", "over")
def scores(model: Model, _: str) -> Reply:
    """each round's points, and the totals"""
    yield from reports.scores(view_of(model))


@command("say TEXT", *AT_TABLE)
def say(_: Model, text: str) -> Reply:
    """chat"""
    if len(text) > CHAT_CHARACTERS:
        raise ValueError(f"A chat line may have at most {CHAT_CHARACTERS} characters.")
    yield requests.Say(text)


@command("leave", *AT_TABLE)
def leave(model: Model, typed: str) -> Reply:
    """go to the lobby"""
    view = view_of(model)
    if view.phase == "playing" and view.you is not None and typed.lower() != "now":
        yield "The game is running. Type leave now to hand your seat to a bot, or quit to keep it."
    else:
        yield requests.Leave()


@command("code")
def code(model: Model, _: str) -> Reply:
    """your secret seat code, which gets you back in from any machine"""
    known = model.seat_code
    yield f"Your seat code is {known}." if known else "Ask the server's host for a new seat code."


@command("rules")
def rules(*_: object) -> Reply:
    """how to play"""
    for colour, cards in NUMBERS.items():
        yield f"{colour.capitalize()} cards: {', '.join(map(str, cards))}."
    yield from (f"{topic} {rule}" for topic, rule in narration.HOW_TO_PLAY)


@command("help")
def list_commands(model: Model, _: str) -> Reply:
    """this list"""
    for each in COMMANDS.values():
        if place(model) in each.places:
            yield f"{each.usage}: {each.run.__doc__}."
    yield "wait: read no more until it is your turn, for scripts."
    yield "quit: leave the program. Your seat is kept."
    if place(model) == "playing":
        yield EXAMPLES
