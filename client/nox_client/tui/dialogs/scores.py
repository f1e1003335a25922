"""Every round's points."""

from collections.abc import Iterator, Sequence

from nox_client.session.table import Table
from nox_client.tui.dialogs.dialog import Sheet
from nox_client.tui.drawing.canvas import Line
from nox_client.tui.drawing.cells import clip, width_of
from nox_client.tui.drawing.palette import MARKS, Palette
from nox_client.tui.drawing.phrases import spans
from nox_client.tui.keys import key
from nox_client.wording import labels, narration


class ScoresDialog(Sheet):
    HEADING = "Score sheet"
    BINDINGS = [*Sheet.BINDINGS, key("s", "close")]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table

    def lines(self, palette: Palette) -> Iterator[Line]:
        view = self._table.view
        width = (self.room - 7) // len(view.seats)

        def row(label: str, points: Sequence[int], look: str) -> Line:
            best = max(*points, 1)
            looks = [f"bold {palette.accent}" if each == best else look for each in points]
            cells = [f"{each:{width}}" for each in points]
            return [(f"{label:6}", palette.muted), *zip(cells, looks, strict=True)]

        names = [MARKS[n] + clip(seat.name, width - 2) for n, seat in enumerate(view.seats)]
        heads = [
            (" " * (width - width_of(name)) + name, f"bold {colour}")
            for name, colour in zip(names, palette.players, strict=False)
        ]
        yield [("Round ", palette.muted), *heads]
        for number, points in enumerate(view.rounds, start=1):
            yield row(str(number), points, palette.text)
        yield [("─" * (6 + width * len(names)), palette.line)]
        yield row("Total", [seat.score for seat in view.seats], f"bold {palette.text}")
        yield []
        if view.wins:
            yield spans(narration.tell_wins(view), palette)
        if view.watchers:
            yield [(f"Watching: {labels.of_watchers(view)}", palette.text)]
        if view.table:
            hints = labels.of_options(view)["Hints"]
            yield [(f"This is table {view.table}. Hints are {hints}.", palette.muted)]
        ending = f"The game ends after a round in which a total reaches {view.target_points}."
        yield [(ending, palette.muted)]
        if verdict := self._table.shuffle.verdict:
            yield [(verdict.text, palette.muted)]
