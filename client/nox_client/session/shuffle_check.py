"""Adds this client's randomness to a game's shuffle, and checks the shuffle when the game ends."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from nox_client.language import Words, _
from nox_client.profile.profile import Profile
from nox_protocol.game.game import Game
from nox_protocol.game.move import IllegalMoveError
from nox_protocol.game.record import Record
from nox_protocol.game.shuffle import commitment_to
from nox_protocol.wire.events import View
from nox_protocol.wire.requests import Contribute


class Verdict(NamedTuple):
    grade: Literal["fair", "unproven", "failed"]
    text: Words


class ShuffleCheck:
    """Of one game. What it has added is kept in the profile, so it outlives this process."""

    def __init__(self, view: View, name: str, profile: Profile) -> None:
        self.verdict: Verdict | None = None
        self.resumed = False
        """The person had their seat before this client ran, so another may have added for them."""
        self._commitment = view.commitment
        self._changed, self._altered = False, view.altered
        self._purpose = f"shuffle {view.commitment} {name}"
        self._profile = profile
        self._pledge = profile.kept_secret(self._purpose)
        self._seen: dict[int, View] = {}

    def observe(self, view: View) -> None:
        self._changed |= view.commitment != self._commitment
        if view.phase != "waiting":
            # Every view repeats all the rounds so far, which adds up in a very long game.
            self._seen[view.turn] = replace(view, rounds=())

    def contribution(self) -> Contribute | None:
        if self._commitment is None:
            return None
        self._pledge = self._pledge or self._profile.secret(self._purpose)
        return Contribute(self._commitment, self._pledge)

    def judge(self, record: Record) -> Verdict:
        self.verdict = self._judge(record)
        return self.verdict

    def _judge(self, record: Record) -> Verdict:
        if self._changed or record.commitment != self._commitment:
            return _failed(_("the server changed its commitment"))
        if (verdict := check_record(record)).grade == "failed":
            return verdict
        bots = {n for view in self._seen.values() for n, seat in enumerate(view.seats) if seat.bot}
        # In a game that is played on, bots sit where the people who added to it sat.
        bots = set() if self._altered else bots
        if any(each.contribution for n, each in enumerate(record.players) if n in bots):
            return _failed(_("the server added randomness for a bot"))
        states = record.states()
        for turn, view in sorted(self._seen.items()):
            game = next((game for game in states if game.turn == turn), None)
            if game is None or not _agree(view, game):
                return _failed(
                    _("what you saw after move {turn} does not follow from the secret", turn=turn)
                )
        added = [each.contribution for each in record.players]
        own = [added[view.you] for view in self._seen.values() if view.you is not None]
        if self._pledge is None or (self.resumed and any(own) and self._pledge not in added):
            return Verdict(
                "unproven",
                _("Shuffle checked: every card matches. This client had no part in making it."),
            )
        if self._pledge not in added:
            return Verdict(
                "unproven", _("Shuffle not proven: the server left out your randomness.")
            )
        return Verdict("fair", _("Shuffle checked: nobody chose the cards, and none was changed."))


@lru_cache(maxsize=1)
def check_record(record: Record) -> Verdict:
    """All that can be checked without having been there. A replay asks at every step."""
    if commitment_to(bytes.fromhex(record.secret)) != record.commitment:
        return _failed(_("the secret does not match the commitment"))
    if any(each.bot and each.contribution for each in record.players):
        return _failed(_("the server added randomness for a bot"))
    turn = 0
    try:
        for game in record.states():
            turn = game.turn
    except IllegalMoveError:
        return _failed(_("move {turn} does not follow from the secret", turn=turn + 1))
    if not any(each.contribution for each in record.players):
        return Verdict(
            "unproven", _("Shuffle checked: every card matches, but no player added to it.")
        )
    return Verdict(
        "fair", _("Shuffle checked: the secret matches, and every card follows from it.")
    )


def _agree(view: View, game: Game) -> bool:
    if len(view.seats) != game.setup.seats:
        return False
    shown, true = view.position(), game.seen_from(view.you or 0)
    ending = tuple(kitty.stacks for kitty in game.ending)
    return (
        (shown.kitties, shown.deck, shown.totals) == (true.kitties, true.deck, true.totals)
        and (view.you is None or view.hand == true.hand)
        and view.active == (None if game.winners else true.active)
        and (view.ending is None or view.ending.kitties == ending)
    )


def _failed(reason: Words) -> Verdict:
    return Verdict("failed", _("Shuffle check FAILED: {reason}.", reason=reason))
