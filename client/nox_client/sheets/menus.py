"""The lists from which a person chooses where to play, and with whom."""

from collections.abc import Sequence

from nox_client.language import Words, _, commas, ngettext
from nox_client.locales import NAMES, shown_in
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.session.table import Table
from nox_client.sheets.forms import Settings, TableOptions
from nox_client.sheets.sheet import Action, Column, Row, Sheet, choice
from nox_client.wording import labels, tournaments
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Listing
from nox_protocol.wire.tournaments import Tournament, TournamentListing

SEATED_BY_TOURNAMENT = _("The tournament will seat you when its next game starts.")
_MOST_TABLES = 100
TABLE_COLUMNS = (Column(spoken=False), Column(), Column(rank=2), Column(rank=1), Column())


def dim_if(refusal: RefusedError | None, row: Row) -> Row:
    """It keeps its place under the cursor, and says why if it is chosen."""
    return row._replace(tone="muted") if refusal else row


def servers(home: Home) -> Sheet:
    rows = [
        Row((at.shortest, note), Action("connect", at.shortest))
        for at, note in home.servers.items()
    ]
    return Sheet(_("Where to play"), rows, (Column(), Column()))


def home(client: Client, place: Home) -> Sheet:
    sheet = servers(place)
    # The first line is always the likeliest server, so that Enter means the same throughout.
    best, *others = sheet.rows or [choice(_("Join a server: searching this network…"), "connect")]
    rows = [best._replace(id="best"), *others]
    if place.saved_game:
        rows.append(choice(_("Continue your game"), "continue"))
    rows += [
        choice(_("New game against bots"), "new"),
        choice(_("Tutorial: learn Nox in three minutes"), "tutorial"),
        choice(_("Puzzles: find the best move"), "puzzles"),
        choice(_("Your results"), "results"),
        *_way_to_a_language(client),
    ]
    return sheet._replace(rows=rows)


def enterable(client: Client) -> list[Tournament | TournamentListing]:
    """The tournaments that would take the person: the one that they look at, then the newest."""
    own = client.room.tournament
    listed = (
        t for t in client.lobby.crowd.tournaments if not own or t.tournament != own.tournament
    )
    welcome = (t for t in (own, *listed) if t and not client.lobby.shunned.get(t.tournament))
    return [each for each in welcome if not why_not.enter(each, own, client.name)]


def gathering(client: Client) -> Tournament | TournamentListing | None:
    return next((each for each in enterable(client) if each.phase == "waiting"), None)


def _in_brief(names: Sequence[str]) -> Words:
    if len(names) <= 2:
        return commas(names)
    others = len(names) - 1
    return ngettext("{name} and {count} other", "{name} and {count} others", others, name=names[0])


def play_now(client: Client) -> tuple[Words, Action]:
    """The obvious way into a game."""
    running = (each for each in enterable(client) if each.tournament not in client.lobby.shunned)
    if found := gathering(client) or next(running, None):
        label = _("enter {name}", name=found.name) if found.name else _("enter the tournament")
        return label, Action("enter", found.tournament)
    if table := client.lobby.open_table(client.name):
        return _("join {names}", names=_in_brief(table.players)), Action("join", table.table)
    return _("open a table"), Action("open")


def table_row(client: Client, listing: Listing) -> Row:
    lobby, code = client.lobby, listing.table
    cells = (
        code,
        labels.of_variant(listing.variant),
        labels.of_listing(listing),
        commas(listing.players),
    )
    if lobby.can_join(listing, client.name):
        verb = _("Join") if listing.phase == "waiting" else _("Rejoin")
        return Row((verb, *cells), Action("join", code), code)
    if lobby.can_watch(listing, client.name):
        return Row((_("Watch"), *cells), Action("watch", code), code)
    return Row(("", *cells), id=code)


def tables(client: Client, most: int = _MOST_TABLES) -> Sheet:
    rows, open_to_them = [], {each.tournament for each in enterable(client)}
    for each in client.lobby.crowd.tournaments:
        code = each.tournament
        verb, command = (_("Enter"), "enter") if code in open_to_them else (_("Watch"), "standings")
        rows.append(Row((verb, code, tournaments.of_listing(each)), Action(command, code), code))
    rows += [table_row(client, each) for each in client.lobby.ranked(client.name, most)]
    return Sheet(_("Tables"), rows, TABLE_COLUMNS, _("No tables yet."))


def lobby(client: Client) -> Sheet:
    sheet, (plan, action) = tables(client), play_now(client)
    rows = [Row((_("Play now: {plan}", plan=plan),), action, "play now")]
    if newcomer := client.profile.preferences().newcomer:
        rows.append(choice(_("New to Nox? Learn it in three minutes"), "tutorial"))
    rows += [Row(("",)), *(sheet.rows or [Row((sheet.empty,))])]
    rows.append(choice(_("Play against bots"), "new"))
    # A guest has no home screen to find them on.
    if client.guest:
        rows.append(choice(_("Puzzles while you wait"), "puzzles"))
    if newcomer:
        rows += _way_to_a_language(client)
    return sheet._replace(rows=rows)


def waiting_room(table: Table) -> Sheet:
    rows = [
        dim_if(why_not.start(table.view), choice(_("Start the game"), "start")),
        dim_if(why_not.add_bot(table.view), choice(_("Add a bot"), "bot")),
    ]
    return Sheet(_("Table"), rows if table.hosting else (), form=TableOptions(table))


def languages(client: Client) -> Sheet:
    rows = [choice(NAMES[code], "language", code) for code in shown_in(client.reader.encoding)]
    return Sheet(_("Language"), rows)


def other_languages(client: Client) -> Words:
    """Whoever cannot read the screen can find their own among these."""
    codes = shown_in(client.reader.encoding)
    return " ".join(NAMES[code] for code in codes if code != client.language.code)


def _way_to_a_language(client: Client) -> list[Row]:
    names = "" if client.preferences.language else other_languages(client)
    return [choice(names, "language")._replace(tone="muted")] if names else []


def settings(client: Client) -> Sheet:
    rows = [choice(_("Show your seat code"), "code")] if client.has_company else []
    return Sheet(_("Settings"), rows, form=Settings(client))
