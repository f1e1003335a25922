"""Chat and help."""

from nox_client.plain import reports
from nox_client.plain.moves import EXAMPLES
from nox_client.plain.registry import AT_TABLE, COMMANDS, Context, command
from nox_protocol.wire import requests
from nox_protocol.wire.limits import CHAT_CHARACTERS

# A solo game's server obeys these too, but its help leaves them out.
_FOR_COMPANY = {"say", "mute", "unmute", "name", "code", "who", "invite", "clock", "ladder"}
_FOR_COMPANY |= {"tables", "join", "watch", "open", "set", "remove", "take", "agree", "decline"}
_FOR_COMPANY |= {"tournament", "enter", "standings", "begin", "withdraw", "end"}
# All that the tutorial and the puzzles have a use for.
_FOR_LESSONS = {"rules", "help", "play", "try", "moves", "hand", "table", "stacks", "new", "leave"}


@command("say TEXT", "lobby", *AT_TABLE)
async def say(context: Context, text: str) -> None:
    """chat with the table, or with the lobby"""
    if len(text) > CHAT_CHARACTERS:
        raise ValueError(f"A chat line may have at most {CHAT_CHARACTERS} characters.")
    await context.ask(requests.Say(text, lobby=context.place == "lobby"))


@command("mute NAME", "lobby", *AT_TABLE)
async def mute(context: Context, name: str) -> None:
    """stop hearing somebody's chat"""
    context.say(context.client.chat.set_muted(name, muted=True))


@command("unmute NAME", "lobby", *AT_TABLE)
async def unmute(context: Context, name: str) -> None:
    """hear them again"""
    context.say(context.client.chat.set_muted(name, muted=False))


@command("name", "lobby")
async def name(context: Context, _: str) -> None:
    """play under another name"""
    context.client.switch(await context.console.prompt(context.client.prompt_for_new_name()))


@command("code", "lobby", *AT_TABLE)
async def code(context: Context, _: str) -> None:
    """your secret seat code, which gets you back in from any machine"""
    known = context.client.seat_code
    context.say(
        f"Your seat code is {known}." if known else "Whoever runs the server can give you one."
    )


@command("rules")
async def rules(context: Context, _: str) -> None:
    """how to play"""
    context.say(*reports.rules())


@command("wait")
async def wait(context: Context, _: str) -> None:
    """read no more until it is your turn, for scripts"""
    client = context.client

    def is_due() -> bool:
        if client.table is None or client.table.view.winners:
            return not client.party.is_in(client.name)
        return client.table.my_turn

    await client.until(is_due)


@command("help")
async def list_commands(context: Context, _: str) -> None:
    """this list"""
    for name, each in COMMANDS.items():
        if context.place in each.places and _is_of_use(name, context):
            context.say(each.help)
    context.say("quit: leave the program." + " Your seat is kept." * (not context.client.lesson))
    if context.place == "playing":
        context.say(EXAMPLES)


def _is_of_use(name: str, context: Context) -> bool:
    mode = context.client.login.mode
    if name == "puzzles":
        return mode == "puzzles" or context.place == "lobby"
    if context.client.lesson is not None:
        return name in _FOR_LESSONS
    return mode != "solo" or name not in _FOR_COMPANY
