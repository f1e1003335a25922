"""The lists from which a person chooses where to play, and with whom."""

from collections.abc import Sequence

from nox_client.language import Words, _, commas, ngettext, pgettext
from nox_client.session.client import Client
from nox_client.session.home import Home
from nox_client.session.table import Table
from nox_client.sheets.forms import Settings, TableOptions
from nox_client.sheets.sheet import Action, Column, Podium, Row, Sheet, choice
from nox_client.wording import labels, tournaments
from nox_protocol.wire import why_not
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.events import Listing
from nox_protocol.wire.tournaments import Tournament, TournamentListing

SEATED_BY_TOURNAMENT = _("The tournament will seat you when its next game starts.")
_MOST_TABLES = 100
_TABLE_COLUMNS = (Column(spoken=False), Column(), Column(rank=2), Column(rank=1), Column())


def _dim_if(refusal: RefusedError | None, row: Row) -> Row:
    """It keeps its place under the cursor, and says why if it is chosen."""
    return row._replace(tone="muted") if refusal else row


def servers(home: Home) -> Sheet:
    rows = [
        Row((at.shortest, note), Action("connect", at.shortest))
        for at, note in home.servers.items()
    ]
    return Sheet(_("Where to play"), rows, (Column(), Column()))


def home(place: Home) -> Sheet:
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
    ]
    return sheet._replace(rows=rows)


def enterable(client: Client) -> list[Tournament | TournamentListing]:
    """The tournaments that would take the person: the one that they look at, then the newest."""
    own = client.room.tournament
    listed = (
        t for t in client.lobby.crowd.tournaments if not own or t.tournament != own.tournament
    )
    return [t for t in (own, *listed) if t and not why_not.enter(t, own, client.name)]


def _in_brief(names: Sequence[str]) -> Words:
    if len(names) <= 2:
        return commas(names)
    others = len(names) - 1
    return ngettext("{name} and {count} other", "{name} and {count} others", others, name=names[0])


def play_now(client: Client) -> tuple[Words, Action]:
    """The obvious way into a game."""
    if table := client.lobby.open_table(client.name):
        return _("join {names}", names=_in_brief(table.players)), Action("join", table.table)
    for each in enterable(client):
        if each.phase == "waiting":
            return _("enter the tournament"), Action("enter", each.tournament)
    return _("open a table"), Action("open")


def _table_row(client: Client, listing: Listing) -> Row:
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
    rows += [_table_row(client, each) for each in client.lobby.ranked(client.name, most)]
    return Sheet(_("Tables"), rows, _TABLE_COLUMNS, _("No tables yet."))


def lobby(client: Client) -> Sheet:
    sheet, (plan, action) = tables(client), play_now(client)
    rows = [Row((_("Play now: {plan}", plan=plan),), action, "play now")]
    if client.profile.preferences().newcomer:
        rows.append(choice(_("New to Nox? Learn it in three minutes"), "tutorial"))
    rows += [Row(("",)), *(sheet.rows or [Row((sheet.empty,))])]
    rows.append(choice(_("Play against bots"), "new"))
    # A guest has no home screen to find them on.
    if client.guest:
        rows.append(choice(_("Puzzles while you wait"), "puzzles"))
    return sheet._replace(rows=rows)


def waiting_room(table: Table) -> Sheet:
    rows = [
        _dim_if(why_not.start(table.view), choice(_("Start the game"), "start")),
        _dim_if(why_not.add_bot(table.view), choice(_("Add a bot"), "bot")),
    ]
    return Sheet(_("Table"), rows if table.hosting else (), form=TableOptions(table))


def tournament_room(client: Client, tournament: Tournament) -> Sheet:
    rows = []
    for code in tournament.tables:
        if client.table is None and (listing := client.lobby.tables.get(code)):
            rows.append(_table_row(client, listing))
        else:
            rows.append(Row((_("Watch"), code), Action("watch", code), code))
    if tournament.organiser == client.name and not tournament.tables and tournament.phase != "over":
        label = _("Start the next game now") if tournament.played else _("Begin the tournament")
        begin = Row((label,), Action("begin"), f"begin {tournament.played}")
        rows.append(_dim_if(why_not.begin(tournament, client.name), begin))
    return Sheet("", rows, _TABLE_COLUMNS)


def standings(
    tournament: Tournament, reader: str, *, brief: bool = False, spoken: bool = False
) -> Sheet:
    places, over = tournaments.places(tournament), tournament.phase == "over"
    best = max((each.points for each in tournament.standings), default=0) or 1
    rows = []
    for place, each in places:
        out = each.out and not over
        note = pgettext("short for sitting out", "out") if brief else _("sitting out")
        row = Row(("", each.name, note if out else ""))
        if tournament.played:
            points = each.points if brief else labels.of_points(each.points)
            row = Row((f"{place}.", *row.cells[1:], points), share=each.points / best)
        rows.append(
            row._replace(tone="accent" if each.name == reader else "muted" if out else "text")
        )
    if spoken and not tournament.played:
        rows = [Row((_("Entered: {names}", names=commas(each.name for _n, each in places)),))]
    title = _(
        "Tournament {code}, {progress}",
        code=tournament.tournament,
        progress=tournaments.progress(tournament),
    )
    podium = Podium(tuple((place, each.name) for place, each in places[:3]))
    columns = (Column(right=True), Column(), Column(rank=1), Column(right=True))
    notes = [tournaments.tell_champions(tournament)] if over else []
    if tournament.tables:
        notes.append(_("Playing, and open to watch: {codes}.", codes=commas(tournament.tables)))
    return Sheet(
        title, rows, columns, notes=notes, figure=podium if over and tournament.played else None
    )


def settings(client: Client) -> Sheet:
    rows = [choice(_("Show your seat code"), "code")] if client.has_company else []
    return Sheet(_("Settings"), rows, form=Settings(client))
