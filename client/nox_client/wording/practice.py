"""Games against bots in words."""

from collections.abc import Iterator
from statistics import fmean

from nox_client.language import Decimal, Percent, Words, _
from nox_client.profile.results import Results, Tally
from nox_client.wording.labels import of_strength
from nox_protocol.game.strength import Strength

NO_RESULTS = _("Finish a game against bots without taking a move back, and it counts here.")
NO_SUGGESTION = _("A strength is suggested once you have finished a game against bots.")
THROWS_AWAY = _("This throws away your unfinished game")
_RECENT_GAMES = 5


def of_tally(tally: Tally) -> Words:
    return _(
        "won {wins} of {games}; fair share {share}",
        wins=tally.wins,
        games=tally.games,
        share=Decimal(tally.even),
    )


def of_suggestion(strength: Strength) -> Words:
    return _("Your recent results call for strength {strength}.", strength=of_strength(strength))


def of_losses(results: Results) -> Iterator[Words]:
    errors = [game.error for game in results.games if game.error is not None]
    earlier, recent = errors[:-_RECENT_GAMES], errors[-_RECENT_GAMES:]
    if earlier:
        yield _(
            "Your error per move is lately {loss}; earlier it was {earlier}.",
            loss=Percent(fmean(recent), 1),
            earlier=Percent(fmean(earlier), 1),
        )
    elif recent:
        yield _("Your error per move is lately {loss}.", loss=Percent(fmean(recent), 1))
