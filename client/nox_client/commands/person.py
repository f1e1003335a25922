"""Who the person is: their name, their seat code and their other devices."""

from urllib.parse import quote

from nox_client.commands.call import Call
from nox_client.commands.command import NO_TABLE, ON_SERVER, Key, command
from nox_client.commands.conditions import no_company, only_watches
from nox_client.errors import ClientError, NameNeededError
from nox_client.language import Words, _
from nox_client.session import people
from nox_client.session.questions import Question, read_name
from nox_client.sheets.sheet import Sheet, choice
from nox_protocol.wire import requests
from nox_protocol.wire.people import Invitation

_A_PERSON = [no_company, only_watches]


@command(
    "name",
    _("change your name; your seat, record and rating stay"),
    *ON_SERVER,
    Key("n", _("change your name"), "lobby", minor=True),
    takes=_("[NAME]"),
    unless=_A_PERSON,
)
async def rename(call: Call) -> None:
    def read(typed: str) -> str:
        return read_name(typed) if typed else ""

    text = _("Type your new name, or nothing to keep this one. Your record stays yours.")
    question = Question(_("Your name"), text, read, call.client.name)
    if name := read(call.typed) or await call.asker.ask(question):
        await call.client.rename(name)
        call.say(_("You are now {name}.", name=call.client.name))
    else:
        call.say(_("Nothing was changed."))


@command(
    "switch",
    _("someone else is playing on this device"),
    *NO_TABLE,
    Key("s", _("someone else is playing"), "lobby", minor=True),
    unless=_A_PERSON,
)
async def switch(call: Call) -> None:
    client = call.client
    need = NameNeededError(_("Each person has their own seat and their own record."), "")
    if login := await call.asker.ask(client.question_for(need)):
        if login.name and not client.guest:
            people.choose(client.profile, login.name, new=True)
        client.switch(login)


@command(
    "code",
    _("your secret seat code, which signs you in on any device"),
    Key("k", _("your seat code"), "lobby", minor=True),
    *ON_SERVER,
    takes=_("[link]"),
    unless=_A_PERSON,
)
async def seat_code(call: Call) -> None:
    code = await call.client.seat_code()
    if call.words != "link":
        return await _show_code(call, code)
    if (page := (await call.ask(requests.AskForInvitation())).web) is None:
        raise ClientError(_("This server has no page for phones."))
    link = f"{page}#seat={quote(call.client.name, safe='')}:{code}"
    title = _("Sign in on a phone, and keep this to yourself")
    return call.show(lambda: Sheet(title, figure=Invitation("", web=link)))


@command("signout", _("sign out your other devices"), *ON_SERVER, unless=_A_PERSON)
async def sign_out_others(call: Call) -> None:
    warning = _("Your other devices and every seat code that you have now will stop working")
    call.confirm(warning, _("Sign them out"))
    code = await call.client.seat_code(sign_out_others=True)
    await _show_code(call, code, _("Your other devices are signed out."))


async def _show_code(call: Call, code: str, *news: Words) -> None:
    has_page = (await call.ask(requests.AskForInvitation())).web is not None
    rows = [choice(_("Close"), "")]
    rows += [choice(_("Show it as a QR code for a phone"), "code", "link")] * has_page
    rows += [choice(_("Sign out your other devices"), "signout")] * (not news)
    use = _("With your name, it signs you in on any device. Keep it to yourself.")
    intro = [*news, _("Your seat code is {code}.", code=code), use, ""]
    call.show(lambda: Sheet(_("Seat code"), rows, intro=intro))
