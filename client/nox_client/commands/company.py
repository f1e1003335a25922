"""The other people on a server: talking to them, finding them and inviting more."""

from nox_client.commands.call import Call, perform
from nox_client.commands.command import AT_TABLE, ON_SERVER, Key, command
from nox_client.commands.conditions import no_company, only_watches
from nox_client.errors import ClientError
from nox_client.language import _
from nox_client.sheets.sheet import Action, Sheet
from nox_client.wording import company
from nox_client.wording.vocabulary import Vocabulary
from nox_protocol.wire import requests
from nox_protocol.wire.limits import CHAT_CHARACTERS

_IN_CHAT = ("mute", "unmute")
_CHAT_KEY = Key("c", _("chat"), "lobby", "tournament", *AT_TABLE, rank=1)


@command(
    "say",
    _("chat with the table, the tournament or the lobby"),
    *ON_SERVER,
    _CHAT_KEY,
    takes=_("TEXT"),
    unless=[no_company, only_watches],
)
async def say(call: Call) -> None:
    word, _space, name = call.typed.partition(" ")
    # The key that has "/" on an American keyboard has "." on a Russian one.
    meant = Vocabulary(call.client.language, "command", _IN_CHAT).word(word[1:])
    if word.startswith(("/", ".")) and meant in _IN_CHAT:
        await perform(call.client, call.asker, Action(meant, name))
    elif len(call.typed) > CHAT_CHARACTERS:
        raise ClientError(
            _("A chat line may have at most {most} characters.", most=CHAT_CHARACTERS)
        )
    elif call.typed:
        seated, room = call.client.table is not None, call.client.chat_room
        await call.ask(requests.Say(call.typed, not (seated or room), None if seated else room))
    else:
        call.asker.chat()


@command(
    "mute", _("stop hearing somebody's chat"), *ON_SERVER, takes=_("NAME"), unless=[no_company]
)
async def mute(call: Call) -> None:
    call.say(call.client.chat.set_muted(call.typed, muted=True))


@command("unmute", _("hear them again"), *ON_SERVER, takes=_("NAME"), unless=[no_company])
async def unmute(call: Call) -> None:
    call.say(call.client.chat.set_muted(call.typed, muted=False))


@command("who", _("who is on the server, and where"), *ON_SERVER, unless=[no_company])
async def who(call: Call) -> None:
    people = await call.everybody()
    call.choose(_("Who is here"), (), *company.whereabouts(people, len(people)))


@command(
    "invite",
    _("how a friend gets in"),
    *ON_SERVER,
    Key("i", _("invite"), "waiting"),
    Key("i", _("invite"), "tournament", minor=True),
    unless=[no_company],
)
async def invite(call: Call) -> None:
    invitation = await call.ask(requests.AskForInvitation())
    view = call.client.view
    code = call.client.chat_room or (view.table if view and view.phase != "over" else None)
    figure = company.to_table(invitation, code) if code else invitation
    call.show(lambda: Sheet(_("Invite a friend"), figure=figure))
