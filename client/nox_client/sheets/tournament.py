"""A tournament between its games: what can be done, how it stands, and what comes next."""

from collections.abc import Iterator
from functools import partial

from nox_client.language import Worded, Words, _, commas, joined, labelled, ngettext, noted
from nox_client.session.client import Client
from nox_client.sheets.menus import TABLE_COLUMNS, dim_if, table_row
from nox_client.sheets.sheet import Action, Column, Podium, Row, Sheet, choice
from nox_client.sheets.tournament_options import TournamentOptions, options_of
from nox_client.wording import tournaments
from nox_protocol.wire import why_not
from nox_protocol.wire.tournaments import Tournament

_LAST_GAME = _("The last game is being played.")


def options(client: Client, tournament: Tournament) -> TournamentOptions:
    fixed = why_not.configure_tournament(tournament, client.name)
    return TournamentOptions(
        options_of(tournament) | client.room.pending,
        len(tournament.standings),
        None if fixed else partial(client.room.configure, client.server),
    )


def room(client: Client, tournament: Tournament) -> Sheet:
    rows, organises = [], not why_not.organise(tournament, client.name)
    if organises and (tournament.missing or not tournament.tables):
        label = _("Start the next game now") if tournament.played else _("Begin the tournament")
        if tournament.missing:
            label = _("Go on without the missing")
        begin = Row((label,), Action("begin"), f"begin {tournament.played}")
        rows.append(dim_if(why_not.begin(tournament, client.name), begin))
    if organises and tournament.phase == "waiting":
        name = labelled(_("Name"), tournament.name) if tournament.name else _("Give it a name")
        rows.append(choice(name, "title"))
    for code in tournament.tables if not (client.view and client.view.phase == "waiting") else ():
        if client.table is None and (listing := client.lobby.tables.get(code)):
            rows.append(table_row(client, listing))
        else:
            rows.append(Row((_("Watch"), code), Action("watch", code), code))
    form = options(client, tournament) if tournament.phase == "waiting" else None
    return Sheet("", rows, TABLE_COLUMNS, form=form)


def standings(tournament: Tournament, reader: str, *, spoken: bool = False) -> Sheet:
    places, over = tournaments.places(tournament), tournament.phase == "over"
    best = max((each.points for each in tournament.standings), default=0)
    rows, columns = [], [Column()]
    if best:
        titles = (_("Points"), _("Wins"), _("Total"))
        columns = [Column(right=True), Column(), *(Column(each, right=True) for each in titles)]
    for place, each in places:
        note = tournaments.of_absence(each) or (_("program") if each.program else "")
        if each.name == tournament.organiser and not (best or note):
            note = _("organiser")
        name = noted(each.name, note)
        row = Row(
            (name,), tone="accent" if each.name == reader else "muted" if each.out else "text"
        )
        figures = (f"{place}.", name, each.points, each.wins, each.total)
        rows.append(row._replace(cells=figures, share=each.points / best) if best else row)
    if spoken and not best:
        rows = [Row((_("Entered: {names}", names=commas(row.cells[0] for row in rows)),))]
    notes = [tournaments.tell_champions(tournament), tournaments.tell_ending(tournament)] * over
    if tournament.tables:
        notes.append(_("Playing, and open to watch: {codes}.", codes=commas(tournament.tables)))
    title = commas([tournaments.title(tournament), tournaments.progress(tournament)])
    podium = Podium(tuple((place, each.name) for place, each in places[:3] if each.points))
    return Sheet(title, rows, columns, notes=notes, figure=podium if over and best else None)


def panel(tournament: Tournament, reader: str) -> Sheet:
    """The standings, for under a status line that has their own title."""
    entered = _("{number} entered", number=len(tournament.standings))
    title = _("Standings") if tournament.played else entered
    return standings(tournament, reader)._replace(title=title, notes=())


def what_next(tournament: Tournament, reader: str) -> Words:
    """What it is waiting for, if that is anything but the games."""
    organiser, theirs = tournament.organiser or "", tournament.organiser == reader
    if tournament.missing:
        return ngettext(
            "Waiting for {count} entrant to come back.",
            "Waiting for {count} entrants to come back.",
            tournament.missing,
        )
    if tournament.paused and not tournament.last_game:
        if theirs:
            return _("It is paused: the next game begins when you say so.")
        return _("It is paused. {name} will begin the next game.", name=organiser)
    if tournament.phase == "waiting":
        if theirs:
            return _("Begin when everyone has entered.")
        return _("{name} begins it when everyone has entered.", name=organiser)
    return ""


def own_part(client: Client, tournament: Tournament) -> Words:
    """What comes next for the reader."""
    if not why_not.enter(tournament, tournament, client.name):
        how = Worded(_("Press e to play."), _("Enter the tournament to play."))
        why = tournaments.tell_own_absence(client.room.placing_of(client.name))
        return joined([why, _LAST_GAME if tournament.last_game else how])
    if tournament.bye == client.name:
        return _("The numbers are odd, so you miss this game and get 12 points.")
    if tournament.last_game:
        return _LAST_GAME
    if client.is_entrant and tournament.phase == "playing" and not what_next(tournament, ""):
        return _("You will be seated when the next game starts.")
    return ""


def remarks(tournament: Tournament, reader: str) -> Iterator[Words]:
    """The weightiest first."""
    if tournament.busy:
        yield ngettext(
            "{count} entrant is in another game, and would miss this one.",
            "{count} entrants are in another game, and would miss this one.",
            tournament.busy,
        )
    if real := tournament.deputy_for:
        if tournament.organiser == reader:
            yield _("You organise it while {name} is away.", name=real)
        else:
            yield _(
                "{deputy} organises it while {name} is away.",
                deputy=tournament.organiser or "",
                name=real,
            )
    if tournament.tables and tournament.played:
        yield _("The standings change once every table has finished.")
    points = [each.points for each in tournament.standings if each.points]
    yield tournaments.TIE_BREAKS if len(set(points)) < len(points) else tournaments.POINTS
