"""The messages that a client sends."""

from typing import Annotated, Literal

from msgspec import Meta

from nox_protocol.game.cards import Card
from nox_protocol.game.move import MAX_SEATS, SeatNumber
from nox_protocol.game.record import Digest, Moves, Record
from nox_protocol.game.scoring import Target, VariantName
from nox_protocol.game.strength import Kind, Level, Strength
from nox_protocol.wire import archive, events
from nox_protocol.wire.limits import CHAT_CHARACTERS, MEMORY_BYTES
from nox_protocol.wire.message import (
    Count,
    Request,
    SeatCount,
    Secret,
    Share,
    Speed,
    TableId,
    Topic,
)
from nox_protocol.wire.people import Invitation, People
from nox_protocol.wire.tournaments import GameCount, Tournament

TimerSeconds = Annotated[int, Meta(ge=0, le=3600)]
"""For each turn; 0 for no timer."""
Name = Annotated[str, Meta(max_length=64)]
UnixTime = Annotated[float, Meta(ge=-1e19, le=1e19)]
Title = Annotated[str, Meta(max_length=CHAT_CHARACTERS)]
"""A tournament's name, before it is tidied."""


class Hello(Request[events.Welcome], frozen=True, tag="hello"):
    protocol: int
    name: str
    token: Secret | None = None
    password: Secret | None = None
    code: Secret | None = None
    """The seat code of `name`, to sign in on a new device."""
    attempt: Annotated[str, Meta(min_length=32, max_length=128)] | None = None
    """A random string. Repeating it recovers a new token whose `welcome` never arrived."""
    ticket: Secret | None = None
    """Given by one of the server's doors to a client that it starts."""
    unasked: bool | None = None
    """It is reconnecting by itself, so it does not take over from another device."""
    device: Secret | None = None
    """The same for all who play on this device, so that a removal holds for each of its names."""
    role: Literal["screen", "program"] | None = None
    """A screen is shown games, and its `name` is ignored. A program's games are unrated."""
    brief: bool | None = None
    """It can read `tournament_news`."""


class Prove(Request[events.Proof], frozen=True, tag="prove"):
    """Begins an exchange that shows that both ends know the password or a seat code."""

    share: Share
    name: Name | None = None
    """Whose seat code it is about. Without a name it is about the password."""
    ticket: Secret | None = None
    label: Count | None = None
    """Which of that person's seat codes."""


class Confirm(Request[None], frozen=True, tag="confirm"):
    confirmation: Digest


class AskForSeatCode(Request[events.SeatCode], frozen=True, tag="seat_code"):
    pass


class SignOutOthers(Request[events.SeatCode], frozen=True, tag="sign_out_others"):
    pass


class Rename(Request[events.Renamed], frozen=True, tag="rename"):
    name: str


class ListTables(Request[events.Tables], frozen=True, tag="list"):
    after: TableId | None = None
    """The `next` of the previous page."""
    follow: bool | None = None
    """Also send each change to the list, until the sender is at a table."""
    crowd: bool | None = None
    """With `follow`, also say who is here, now and as it changes."""


class Create(Request[None], frozen=True, tag="create"):
    variant: VariantName
    seats: SeatCount
    target: Target | None = None
    timer: TimerSeconds | None = None
    private: bool | None = None
    hints: bool | None = None
    reserve: TimerSeconds | None = None


class Join(Request[None], frozen=True, tag="join"):
    table: TableId


class Watch(Request[None], frozen=True, tag="watch"):
    table: TableId


class Configure(Request[None], frozen=True, tag="configure"):
    """Change the options that are given and keep the others."""

    variant: VariantName | None = None
    seats: SeatCount | None = None
    target: Target | None = None
    timer: TimerSeconds | None = None
    private: bool | None = None
    hints: bool | None = None
    reserve: TimerSeconds | None = None
    """What each player may take beyond the timer, over the whole game."""
    speed: Speed | None = None
    """Of the bots, in a practice game."""


class AddBot(Request[None], frozen=True, tag="add_bot"):
    level: Level | None = None
    strength: Strength | None = None
    """It decides, if both are given."""

    def __post_init__(self) -> None:
        if not (self.level or self.strength):
            raise ValueError("A bot needs a `level` or a `strength`")


class Remove(Request[None], frozen=True, tag="remove"):
    """Remove a player or spectator. By name, because seats move up when somebody leaves."""

    name: Name


class Readmit(Request[None], frozen=True, tag="readmit"):
    """Lift a removal."""

    name: Name


class Start(Request[None], frozen=True, tag="start"):
    pass


class Play(Request[None], frozen=True, tag="play"):
    turn: Count
    card: Card
    seat: SeatNumber
    onto: Card | None = None


class Say(Request[None], frozen=True, tag="chat"):
    text: Annotated[str, Meta(max_length=CHAT_CHARACTERS)]
    lobby: bool | None = None
    tournament: TableId | None = None


class Leave(Request[None], frozen=True, tag="leave"):
    table: TableId | None = None
    """Only if still at this one: a tournament may seat the sender elsewhere at any moment."""


class Recall(Request[events.RecentChat], frozen=True, tag="recall"):
    """The recent chat of the sender's table or, if they are at none, of the lobby."""

    tournament: TableId | None = None
    """Of this tournament instead."""


class Contribute(Request[None], frozen=True, tag="contribute"):
    """Add to the shuffle. Only the first one before the start counts."""

    commitment: Digest
    randomness: Digest


class Pause(Request[None], frozen=True, tag="pause"):
    paused: bool


class CallClock(Request[None], frozen=True, tag="call_clock"):
    pass


class AskForSeat(Request[None], frozen=True, tag="ask_for_seat"):
    seat: SeatNumber


class AnswerApplicant(Request[None], frozen=True, tag="answer_applicant"):
    name: Name
    agree: bool


class Rematch(Request[None], frozen=True, tag="rematch"):
    pass


class AskForHint(Request[events.Hint], frozen=True, tag="hint"):
    turn: Count


class AskForMoves(Request[events.Moves], frozen=True, tag="moves"):
    """The moves so far at the sender's table, a page at a time."""

    skip: Count | None = None


class AskForHistory(Request[archive.History], frozen=True, tag="history"):
    before: Count | None = None
    """The `next` of the previous page."""


class AskForRecord(Request[archive.GameRecord], frozen=True, tag="record"):
    game: Count


class ReviewMoves(Request[None], frozen=True, tag="review_moves"):
    """The early moves of a record that is too long for one frame, ahead of its `review`."""

    earlier: Count
    """How many moves have been sent before these. 0 begins anew."""
    moves: Moves


class AskForReview(Request[archive.Review], frozen=True, tag="review"):
    record: Record
    seat: SeatNumber
    earlier: Count | None = None
    """How many moves, sent with `review_moves`, come before those of `record`."""


class AskForLuck(Request[archive.Luck], frozen=True, tag="luck"):
    """Of the finished game at the sender's table."""


class AskForLadder(Request[archive.Ladder], frozen=True, tag="ladder"):
    since: UnixTime | None = None
    until: UnixTime | None = None


class AskForPlayer(Request[archive.PlayerPage], frozen=True, tag="player"):
    name: Name
    part: bool | None = None
    """Unless somebody has just that name, take it as part of one."""


class AskForPastTournaments(Request[archive.PastTournaments], frozen=True, tag="past_tournaments"):
    before: Count | None = None
    """The `next` of the previous page."""


class AskForPastTournament(Request[archive.PastTournament], frozen=True, tag="past_tournament"):
    tournament: TableId


class Practise(Request[None], frozen=True, tag="practise"):
    """Start a private game against bots, in place of any practice game that is running."""

    variant: VariantName
    bots: Annotated[tuple[Kind, ...], Meta(min_length=1, max_length=MAX_SEATS - 1)]
    target: Target | None = None
    speed: Speed | None = None


class PlayOn(Request[None], frozen=True, tag="play_on"):
    """Start a practice game from where the moves of `record` stop."""

    record: Record
    seat: SeatNumber
    speed: Speed | None = None


class TakeBack(Request[None], frozen=True, tag="take_back"):
    pass


class Abandon(Request[None], frozen=True, tag="abandon"):
    pass


class AskForMemory(Request[events.Memory], frozen=True, tag="memory"):
    pass


class Remember(Request[None], frozen=True, tag="remember"):
    """From a guest's client, which has no files of its own. It replaces the topic's text."""

    topic: Topic
    text: Annotated[str, Meta(max_length=MEMORY_BYTES)]


class AskWho(Request[People], frozen=True, tag="who"):
    after: Count | None = None
    """The `next` of the previous page."""
    watchers: bool | None = None
    """Only the spectators of the sender's table."""


class AskForInvitation(Request[Invitation], frozen=True, tag="invitation"):
    pass


class OpenTournament(Request[None], frozen=True, tag="open_tournament"):
    variant: VariantName
    games: GameCount
    target: Target | None = None
    name: Title | None = None
    seats: SeatCount | None = None
    timer: TimerSeconds | None = None


class ConfigureTournament(Request[Tournament], frozen=True, tag="configure_tournament"):
    """Change the options that are given and keep the others."""

    tournament: TableId
    variant: VariantName | None = None
    games: GameCount | None = None
    target: Target | None = None
    name: Title | None = None
    seats: SeatCount | None = None
    timer: TimerSeconds | None = None


class Enter(Request[None], frozen=True, tag="enter"):
    tournament: TableId


class Withdraw(Request[None], frozen=True, tag="withdraw"):
    tournament: TableId


class Begin(Request[None], frozen=True, tag="begin"):
    tournament: TableId
    without_offline: bool | None = None
    """Whoever is not connected sits out, in place of having a seat kept."""


class EndTournament(Request[None], frozen=True, tag="end_tournament"):
    tournament: TableId
    after_game: bool | None = None
    """Let the game that is being played finish, as the last."""


class PauseTournament(Request[None], frozen=True, tag="pause_tournament"):
    tournament: TableId
    paused: bool


class HandOver(Request[None], frozen=True, tag="hand_over"):
    """Make another entrant the organiser."""

    tournament: TableId
    name: Name


class RemoveEntrant(Request[None], frozen=True, tag="remove_entrant"):
    """Also somebody who only watches."""

    tournament: TableId
    name: Name


class ReadmitEntrant(Request[None], frozen=True, tag="readmit_entrant"):
    tournament: TableId
    name: Name


class FollowTournament(Request[None], frozen=True, tag="follow_tournament"):
    tournament: TableId
