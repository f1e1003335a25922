"""Every refusal: its code on the wire, and its sentence."""

from enum import Enum, StrEnum, unique

from nox_protocol.game import move
from nox_protocol.sentences import N_, ngettext

_DAMAGED = N_("The server's database is damaged; its host has to restore a backup.")


class Code(StrEnum):
    """The kinds of refusal. Each has one or more reasons."""

    BAD_FRAME = "bad_frame"
    BAD_PROTOCOL = "bad_protocol"
    BAD_PASSWORD = "bad_password"
    REPLACED = "replaced"
    BANNED = "banned"
    RELEASED = "released"
    BAD_MESSAGE = "bad_message"
    BAD_NAME = "bad_name"
    NAME_TAKEN = "name_taken"
    BAD_CODE = "bad_code"
    NO_TABLE = "no_table"
    TABLE_FULL = "table_full"
    NOT_ALLOWED = "not_allowed"
    REMOVED = "removed"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_MOVE = "illegal_move"
    TOO_FAST = "too_fast"
    SERVER_FULL = "server_full"
    TIMED_OUT = "timed_out"
    TLS_REQUIRED = "tls_required"
    OUTSIDER = "outsider"
    NOT_SAVED = "not_saved"
    SERVER_ERROR = "server_error"


@unique
class Reason(Enum):
    """On the wire a reason is its name in lower case, so a name never changes."""

    def __init__(self, code: Code, template: str, plural: str | None = None) -> None:
        self.code = code
        self.template = template
        self.plural = plural
        """The template for any `{count}` but 1."""

    # Frames and messages
    FRAME_TOO_LONG = Code.BAD_FRAME, N_("A frame may hold {most} bytes, not {length}.")
    NOT_MSGPACK = Code.BAD_FRAME, N_("A frame must hold valid msgpack.")
    NOT_A_MAP = Code.BAD_FRAME, N_("A frame must hold one map with string keys.")
    NO_TYPE = Code.BAD_MESSAGE, N_("A message needs a `type` that is a string.")
    UNKNOWN_TYPE = Code.BAD_MESSAGE, N_("There is no message of type {type}.")
    BAD_ID = Code.BAD_MESSAGE, N_("An `id` must be an integer.")
    BAD_FIELD = Code.BAD_MESSAGE, N_("Bad `{type}`: {problem}.")
    CONTRADICTORY_VIEW = Code.BAD_MESSAGE, N_("A view contradicts itself.")
    SERVER_TOO_OLD = (
        Code.BAD_PROTOCOL,
        N_(
            "The server speaks protocol {server} and the client speaks {client}, so upgrade the "
            "server."
        ),
    )
    CLIENT_TOO_OLD = (
        Code.BAD_PROTOCOL,
        N_(
            "The server speaks protocol {server} and the client speaks {client}, so upgrade the "
            "client."
        ),
    )
    TOO_FAST = Code.TOO_FAST, N_("Slow down: the server takes {most} messages a second.")
    NO_HELLO = Code.TIMED_OUT, N_("Say hello within {seconds} seconds of connecting.")
    SILENT = Code.TIMED_OUT, N_("Nothing came from you for {seconds} seconds.")

    # Logging in
    SERVER_FULL = Code.SERVER_FULL, N_("The server is full; try again later.")
    VISIT_OVER = Code.TIMED_OUT, N_("The visit for which that ticket was given is over.")
    HELLO_FIRST = Code.BAD_MESSAGE, N_("Send `hello` first and wait for `welcome`.")
    HELLO_TWICE = Code.NOT_ALLOWED, N_("You have already said hello.")
    OUTSIDER = (
        Code.OUTSIDER,
        N_(
            "This Nox server has no password, so it admits only its own network, and your address"
            " is on the internet. Ask its host to start nox-server with --password."
        ),
    )
    TLS_REQUIRED = Code.TLS_REQUIRED, N_("Connect to this port again, with TLS.")
    PROOF_NEEDS_TLS = Code.TLS_REQUIRED, N_("A secret can be proven only inside TLS.")
    PROVE_FIRST = Code.NOT_ALLOWED, N_("Send `prove` first.")
    BAD_SHARE = Code.BAD_MESSAGE, N_("That is not a share of SPAKE2.")
    NO_PASSWORD = Code.NOT_ALLOWED, N_("This server has no password.")
    PASSWORD_NEEDED = Code.BAD_PASSWORD, N_("This server needs its password.")
    WRONG_PASSWORD = Code.BAD_PASSWORD, N_("That is not this server's password.")
    PASSWORD_LENGTH = Code.BAD_PASSWORD, N_("A password has 1 to {most} characters.")
    PASSWORD_NOT_TEXT = (
        Code.BAD_PASSWORD,
        N_("That password is not text in this terminal's encoding."),
    )
    NAME_TOO_LONG = Code.BAD_NAME, N_("A name may have at most {most} characters.")
    NAME_WITH_CONTROLS = Code.BAD_NAME, N_("A name may not contain control characters.")
    NAME_INVISIBLE = Code.BAD_NAME, N_("A name needs at least one visible character.")
    NAME_WITH_PILED_ACCENTS = Code.BAD_NAME, N_("A name may not pile up accents on one letter.")
    NAME_TAKEN = Code.NAME_TAKEN, N_("The name {name} belongs to someone else here.")
    NAME_LOOKS_TAKEN = (
        Code.NAME_TAKEN,
        N_("The name {name} looks like {other}, which belongs to someone else here."),
    )
    NAME_LIKE_CODE = Code.BAD_NAME, N_("That looks like a seat code. Type a name here.")
    NAME_NOT_THEIRS = Code.BAD_NAME, N_("Then type another name.")
    NAME_BANNED = Code.BANNED, N_("The operator has banned the name {name}.")
    NAME_NOT_ALLOWED = Code.BAD_NAME, N_("The operator has banned the name {name}.")
    WHO_IS_PLAYING = Code.BAD_NAME, N_("{name} was the last to play with this key.")
    WRONG_SEAT_CODE = Code.BAD_CODE, N_("That is not a seat code of {name}.")
    REPLACED = Code.REPLACED, N_("You connected from somewhere else.")
    BANNED = Code.BANNED, N_("The operator has banned you from this server.")
    RELEASED = (
        Code.RELEASED,
        N_("The server's operator has freed your name. Connect again to start anew."),
    )
    ONLY_A_SCREEN = Code.NOT_ALLOWED, N_("A screen only shows games.")

    # Coming and going
    NO_SUCH_TABLE = Code.NO_TABLE, N_("There is no table with that code.")
    TABLE_CLOSED = Code.NO_TABLE, N_("That table has closed.")
    TOO_MANY_TABLES = Code.SERVER_FULL, N_("The server has no room for another table.")
    TABLE_FULL = Code.TABLE_FULL, N_("Every seat at that table is taken.")
    BARRED = Code.NOT_ALLOWED, N_("The host has removed you from that table.")
    NOT_AT_A_TABLE = Code.NOT_ALLOWED, N_("You are not at a table.")
    AT_ANOTHER_TABLE = Code.NOT_ALLOWED, N_("You are at table {table}; leave it first.")
    MOVED_ON = Code.NOT_ALLOWED, N_("You are at table {table} by now.")
    BEING_SEATED = Code.NOT_ALLOWED, N_("You are being seated; try again in a moment.")
    LEAVE_TO_WATCH = Code.NOT_ALLOWED, N_("You sit at that table; leave it to watch.")
    REMOVED_BY_HOST = Code.REMOVED, N_("The host has removed you from the table.")
    SEAT_GIVEN_AWAY = Code.REMOVED, N_("The host has given your seat to a latecomer.")
    MADE_PRIVATE = Code.REMOVED, N_("The host has made the table private.")
    CLOSED_BY_OPERATOR = Code.REMOVED, N_("The server's operator has closed table {table}.")
    PRIVATE_ON_SCREEN = (
        Code.NOT_ALLOWED,
        N_("A screen shows no private table. To watch one, come under your name."),
    )
    PRIVATE_REMATCH = Code.NOT_ALLOWED, N_("The rematch is private; ask its host for the code.")
    REMATCH_CLOSED = Code.NOT_ALLOWED, N_("The rematch has started, or has no seat left.")
    NO_REMATCH_TO_WATCH = (
        Code.NOT_ALLOWED,
        N_("If they play again, you will watch that too, unless they make it private."),
    )

    # Hosting
    NOT_HOST = Code.NOT_ALLOWED, N_("Only the table's host can do that.")
    NO_HOST = Code.NOT_ALLOWED, N_("A tournament's table has no host.")
    NOT_STARTED = Code.NOT_ALLOWED, N_("The game has not started yet.")
    ALREADY_STARTED = Code.NOT_ALLOWED, N_("That game has already started.")
    NOT_FINISHED = Code.NOT_ALLOWED, N_("Finish this game first.")
    GAME_OVER = Code.NOT_ALLOWED, N_("That game is over.")
    TOO_FEW_PLAYERS = (
        Code.NOT_ALLOWED,
        N_("A game needs two players: wait for a friend or add a bot."),
    )
    SEATS_TAKEN = (
        Code.NOT_ALLOWED,
        *ngettext(
            "{count} seat is taken; free one first.", "{count} seats are taken; free one first."
        ),
    )
    WRONG_COMMITMENT = Code.NOT_ALLOWED, N_("You have no seat at a table with that commitment.")
    NOBODY_TO_REMOVE = Code.NOT_ALLOWED, N_("There is nobody here to remove.")
    NOBODY_OF_THAT_NAME = Code.NOT_ALLOWED, N_("Nobody else of that name is at this table.")
    NOBODY_REMOVED = Code.NOT_ALLOWED, N_("Nobody has been removed from this table.")
    NOT_REMOVED = Code.NOT_ALLOWED, N_("Nobody of that name has been removed from this table.")
    DEVICE_BARRED = (
        Code.NOT_ALLOWED,
        N_("The host has removed somebody who plays on this device from that table."),
    )
    BOT_STAYS = Code.NOT_ALLOWED, N_("A bot plays to the end of its game.")
    HAVE_A_SEAT = Code.NOT_ALLOWED, N_("You have a seat in this game; join it instead.")
    DECLINED = Code.NOT_ALLOWED, N_("The host has already said no to you for that seat.")
    SAID_NO = Code.NOT_ALLOWED, N_("The host has said no to your request for {name}'s seat.")
    SEAT_GONE = Code.NOT_ALLOWED, N_("{name} is now playing the seat that you asked for.")
    ENDED_UNANSWERED = Code.NOT_ALLOWED, N_("The game ended before the host gave you a seat.")
    TOO_MANY_APPLICANTS = Code.NOT_ALLOWED, N_("Too many are asking for a seat; try again later.")
    ENTER_TO_PLAY = Code.NOT_ALLOWED, N_("Enter the tournament to play in its next game.")
    SEAT_NOT_VACANT = Code.NOT_ALLOWED, N_("Only a seat that a bot is playing can be taken over.")
    PROGRAM_IN_RATED_GAME = Code.NOT_ALLOWED, N_("A program cannot take a seat in a rated game.")
    NO_APPLICANT = Code.NOT_ALLOWED, N_("Nobody is asking for a seat.")
    NO_SUCH_APPLICANT = Code.NOT_ALLOWED, N_("Nobody of that name is asking for a seat.")

    # Playing
    STALE_TURN = Code.STALE_TURN, N_("The table has moved on, so that came too late.")
    NO_GAME_RUNNING = Code.NOT_YOUR_TURN, N_("No game is running at this table.")
    NOT_YOUR_TURN = Code.NOT_YOUR_TURN, N_("It is {name}'s turn.")
    NOT_IN_HAND = Code.ILLEGAL_MOVE, move.NOT_IN_HAND
    NO_SUCH_SEAT = Code.ILLEGAL_MOVE, move.NO_SUCH_SEAT
    NO_SUCH_STACK = Code.ILLEGAL_MOVE, move.NO_SUCH_STACK
    WRONG_COLOUR = Code.ILLEGAL_MOVE, move.WRONG_COLOUR
    MOVE_AFTER_THE_END = Code.ILLEGAL_MOVE, move.AFTER_THE_END
    PAUSED = Code.NOT_ALLOWED, N_("The host has paused the game.")
    ADJOURNED = Code.NOT_ALLOWED, N_("The game is adjourned; resume it first.")
    ALREADY_PAUSED = Code.NOT_ALLOWED, N_("The game is paused already.")
    NOT_PAUSED = Code.NOT_ALLOWED, N_("The game is not paused.")
    NO_PAUSE_YET = Code.NOT_ALLOWED, N_("The clock was called, so there is no pause yet.")
    ONLY_SEATED_CALL = Code.NOT_ALLOWED, N_("Only somebody seated can call the clock.")
    NO_HOLDUP = Code.NOT_ALLOWED, N_("Nobody is holding the table up.")
    WAITING_FOR_YOU = Code.NOT_ALLOWED, N_("The table is waiting for you.")
    ALREADY_CALLED = Code.NOT_ALLOWED, N_("The clock has been called already.")
    CLOCK_TOO_EARLY = (
        Code.NOT_ALLOWED,
        *ngettext(
            "The clock can be called in {count} second.",
            "The clock can be called in {count} seconds.",
        ),
    )
    HINTS_OFF = Code.NOT_ALLOWED, N_("Hints are off at this table.")
    EXPERT_BUSY = Code.TOO_FAST, N_("The expert is busy; ask again in a moment.")
    CHAT_INVISIBLE = Code.BAD_MESSAGE, N_("A chat line needs at least one visible character.")
    CHAT_BUSY = Code.TOO_FAST, N_("Everybody is talking at once; say it again in a moment.")
    NOT_A_GUEST = (
        Code.NOT_ALLOWED,
        N_("The server keeps settings and puzzles only for guests on its own machine."),
    )

    # Practice
    NOT_PRACTICE = Code.NOT_ALLOWED, N_("That is for one person against bots, with hints on.")
    NOT_YOUR_GAME = Code.NOT_ALLOWED, N_("That is somebody else's game.")
    NO_MOVE_YET = Code.NOT_ALLOWED, N_("You have not made a move yet.")
    GAME_TOO_LONG = Code.NOT_ALLOWED, N_("That works only in the first {most} moves.")
    NOTHING_TO_PLAY_ON = Code.NOT_ALLOWED, N_("That game is over; go back a move to play on.")
    PLAY_ON_LATER = Code.NOT_ALLOWED, N_("You are in a tournament; play on when it is over.")

    # Finished games
    NO_SUCH_GAME = Code.NOT_ALLOWED, N_("There is no finished game of that number for you.")
    NO_SUCH_PLAYER = Code.NOT_ALLOWED, N_("Nobody of that name has been on this server.")
    PRIVATE_RECORD = Code.NOT_ALLOWED, N_("Only its players can replay a private game.")
    NO_RECORD = Code.NOT_ALLOWED, N_("A game of over {most} moves has no record.")
    RECORD_TOO_LONG = Code.BAD_MESSAGE, N_("No record has more than {most} moves.")
    SEAT_NOT_IN_RECORD = Code.BAD_MESSAGE, N_("That game has no such seat.")
    MOVES_MISCOUNTED = Code.BAD_MESSAGE, N_("{held} moves came before, not {claimed}.")
    CANNOT_REPLAY = Code.ILLEGAL_MOVE, N_("That game cannot be replayed. {problem}")
    REVIEW_FAILED = Code.SERVER_ERROR, N_("The review failed; try it again.")

    # Tournaments
    NO_SUCH_TOURNAMENT = Code.NO_TABLE, N_("There is no tournament with that code.")
    TOURNAMENT_OVER = Code.NOT_ALLOWED, N_("That tournament is over.")
    TOURNAMENT_FULL = Code.TABLE_FULL, N_("A tournament takes {most} people at most.")
    LAST_GAME_BEGUN = Code.NOT_ALLOWED, N_("That tournament's last game has begun.")
    IN_ANOTHER_TOURNAMENT = (
        Code.NOT_ALLOWED,
        N_("You are in tournament {tournament}; withdraw from it first."),
    )
    ALREADY_ENTERED = Code.NOT_ALLOWED, N_("You are in that tournament already.")
    NOT_ENTERED = Code.NOT_ALLOWED, N_("You are not in that tournament.")
    NOT_FOLLOWING = Code.NOT_ALLOWED, N_("Enter or follow that tournament to join its chat.")
    NOT_ORGANISER = Code.NOT_ALLOWED, N_("Only the tournament's organiser can do that.")
    TOURNAMENT_GAME_RUNNING = Code.NOT_ALLOWED, N_("A game of this tournament is being played.")
    TOO_FEW_ENTRANTS = Code.NOT_ALLOWED, N_("It takes two entrants who are not in another game.")
    NO_TOURNAMENT_GAME = Code.NOT_ALLOWED, N_("No game of this tournament is being played.")
    TOURNAMENT_BEGUN = Code.NOT_ALLOWED, N_("The tournament has begun, so its options are fixed.")
    TOURNAMENT_NOT_BEGUN = Code.NOT_ALLOWED, N_("The tournament has not begun yet.")
    TOURNAMENT_NAME_TOO_LONG = (
        Code.BAD_NAME,
        N_("A tournament's name may have at most {most} characters."),
    )
    ONLY_A_DEPUTY = Code.NOT_ALLOWED, N_("You only stand in for {name}, so you cannot do that.")
    NO_SUCH_ENTRANT = Code.NOT_ALLOWED, N_("Nobody else of that name is in this tournament.")
    NO_SUCH_REMOVAL = (
        Code.NOT_ALLOWED,
        N_("Nobody of that name has been removed from this tournament."),
    )
    REMOVED_BY_ORGANISER = Code.REMOVED, N_("The organiser has removed you from the tournament.")
    TOURNAMENT_SEATS_YOU = Code.NOT_ALLOWED, N_("The tournament seats you for its next game.")

    # Trouble on the server
    STOPPING = Code.NOT_ALLOWED, N_("The server is stopping.")
    DISK_FAILED = (
        Code.NOT_SAVED,
        N_(
            "The server could not save ({problem}). Nothing is lost; try again when its disk is "
            "fixed."
        ),
    )
    DATABASE_LOCKED = (
        Code.NOT_SAVED,
        N_(
            "The server could not save ({problem}). Nothing is lost; try again when the program "
            "that holds its database lets go."
        ),
    )
    DAMAGED_ON_SAVING = Code.NOT_SAVED, _DAMAGED
    DAMAGED_ON_READING = Code.SERVER_ERROR, _DAMAGED
    CANNOT_READ = Code.SERVER_ERROR, N_("The server could not read its database ({problem}).")
    BUG = Code.SERVER_ERROR, N_("The server hit a bug; see its log.")
    BUG_IN_STORAGE = Code.SERVER_ERROR, N_("The server hit a bug, and nothing was changed.")
    BUG_AT_TABLE = (
        Code.SERVER_ERROR,
        N_("This table hit a bug in the server. It is saved and comes back after a restart."),
    )

    # Only the operator gets these, so they are not translated
    NOT_BANNED = Code.NOT_ALLOWED, "{name} is not banned. These are: {banned}."
    NOBODY_BANNED = Code.NOT_ALLOWED, "{name} is not banned. Nobody is."
    UNBAN_FIRST = Code.NOT_ALLOWED, "{name} is banned; use --unban first."
    UNKNOWN_NAME = Code.NOT_ALLOWED, "Nobody is called {name} on this server; check the spelling."
