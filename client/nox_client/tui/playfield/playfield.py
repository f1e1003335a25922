"""The whole playing area, shared by a live table and a replay."""

from typing import NamedTuple

from textual.containers import Horizontal, Vertical

from nox_client.tui.playfield.board import Board
from nox_client.tui.playfield.hand import Hand
from nox_client.tui.playfield.layout import Layout
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.standings import Race, Standings
from nox_protocol.wire.events import View


class _Shape(NamedTuple):
    layout: Layout
    seats: int
    hand: bool
    tally: bool
    panel: bool


class Playfield(Horizontal):
    """Kitties above, and below them the hand and a panel. A wide window adds a side panel."""

    def __init__(self, chat: Log | None = None) -> None:
        self.board, self.hand = Board(), Hand()
        self._panel, self._moves = Log(), Log(id="moves")
        self._tally, self._race = Standings(id="tally"), Standings()
        self._bottom = Horizontal(self.hand, self._tally, self._panel, id="bottom")
        self._side = Vertical(self._race, self._moves, *([chat] if chat else []), id="side")
        self._shape: _Shape | None = None
        super().__init__(Vertical(self.board, self._bottom), self._side, classes="fill")

    def show(
        self,
        view: View,
        layout: Layout,
        moves: LogScene,
        note: LogScene | None,
        ended: View | None,
        *,
        hand: bool = True,
    ) -> None:
        """`note` goes beside the hand, ahead of the moves. `ended` shows a round's end."""
        panel = note or (None if layout.side or ended else moves)
        tally = ended is not None
        self._arrange(_Shape(layout, len(view.seats), hand and not tally, tally, panel is not None))
        if ended is not None:
            self.board.show_ending(ended, layout)
            self._tally.show(Race.of(ended, "Totals", gains=True))
        if panel is not None:
            self._panel.show(panel)
        if layout.side:
            self._moves.show(moves)
            self._race.show(Race.of(view, f"First to {view.target_points}"))

    def _arrange(self, shape: _Shape) -> None:
        if self._shape == shape:
            return
        layout, seats, hand, tally, panel = self._shape = shape
        self._bottom.display = hand or tally or panel
        self._bottom.styles.height = layout.hand.height
        self.hand.styles.width = layout.hand.width if panel else "1fr"
        self.hand.display, self._tally.display, self._panel.display = hand, tally, panel
        self._side.display = bool(layout.side)
        self._side.styles.width = layout.side
        self._race.styles.height = seats + 2
