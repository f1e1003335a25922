"""Days in a row with a puzzle solved. They are the player's own, and any doubt is in their favour.

A moment is a Unix time, and a zone is seconds east of UTC, or None if it is not known.
"""

from msgspec import Struct
from msgspec.structs import replace

DAY = 86_400
# With no zone to go by, a streak's first day is taken to end this long after its first puzzle.
_EVENING = 6 * 3600


class Streak(Struct, frozen=True, omit_defaults=True):
    days: int = 0
    at: int = 0
    """The latest solution."""
    until: int = 0
    """When it lapses, for a player who has stayed where they were."""
    zone: int = 0
    guessed: bool = True
    """Whether `zone` is."""
    before: "Streak | None" = None
    """As it was when time last jumped, in case that was a wrong clock."""

    def length(self, now: int, zone: int | None) -> int:
        """It lasts until a whole day has gone by without a solution."""
        streak = self._mended(now)
        return streak.days if streak._lasts(now, zone) else 0

    def solved(self, opened: int, now: int, zone: int | None) -> "Streak":
        """A puzzle that was `opened` in time may be finished after midnight."""
        was = self._mended(now)
        before: Streak | None
        if not was._lasts(opened if 0 < now - opened < DAY else now, zone):
            days, before, own = 1, replace(was, before=None), -(now + _EVENING) % DAY
            was = replace(was, zone=own, guessed=True)
        elif now < was.at - DAY:
            days, before = was.days + 1, replace(was, before=None)
        else:
            days, before, now = was.days + was._gain(now, zone), was.before, max(now, was.at)
        if zone is None:
            # Two days in a row can be all but 48 hours apart.
            return Streak(days, now, now + 2 * DAY, was.zone, was.guessed, before)
        return Streak(days, now, _day(now, zone, 2) * DAY - zone, zone, False, before)

    def merged(self, other: "Streak") -> "Streak":
        """Of one person, who solved in two places."""
        early, late = sorted((self, other), key=lambda each: each.at)
        apart = early._days_to(late.at, late.zone)
        joined = early.days + apart if apart <= late.days else 0
        return replace(late, days=max(late.days, joined))

    def _lasts(self, now: int, zone: int | None) -> bool:
        if zone is None:
            near = now < self.at + 2 * DAY
        else:
            near = min(self._days_to(now, zone), self._dates_to(now, zone)) <= 1
        return self.days > 0 and (now < self.until or near)

    def _gain(self, now: int, zone: int | None) -> int:
        if zone is None:
            return min(max(self._days_to(now, self.zone), 0), 2)
        return int(max(self._days_to(now, zone), self._dates_to(now, zone)) > 0)

    def _days_to(self, now: int, zone: int) -> int:
        return _day(now, zone) - _day(self.at, zone)

    def _dates_to(self, now: int, zone: int) -> int:
        """By the calendar on the wall at each time, which differs for a traveller."""
        return _day(now, zone) - _day(self.at, zone if self.guessed else self.zone)

    def _mended(self, now: int) -> "Streak":
        """Once a wrong clock is put right, the days that were solved by it are those between."""
        if (before := self.before) is None or before.at <= self.at <= now + DAY:
            return self
        solved = self.days - before.days if self.at < before.at else self.days
        if not 0 <= (apart := before._days_to(now, before.zone)) <= solved + 1:
            return self
        days = min(solved, apart)
        at, until = before.at + days * DAY, before.until + days * DAY
        return replace(before, days=before.days + days, at=at, until=until)


def _day(moment: int, zone: int, later: int = 0) -> int:
    return (moment + zone) // DAY + later
