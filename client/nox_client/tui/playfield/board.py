"""Every kitty, in seat order."""

from collections.abc import Sequence

from textual.containers import Grid

from nox_client.tui.playfield.aim import Place
from nox_client.tui.playfield.kitty import KittyPanel, KittyScene
from nox_client.tui.playfield.layout import Layout
from nox_client.wording import narration
from nox_client.wording.narration import CardName, Change, Phrase
from nox_protocol.game.kitty import Kitty
from nox_protocol.game.move import MAX_SEATS, Move
from nox_protocol.wire.events import View


class Board(Grid):
    def __init__(self) -> None:
        self._panels = [KittyPanel() for _ in range(MAX_SEATS)]
        self._shape: tuple[Layout, int] | None = None
        super().__init__(*self._panels)

    def show_play(self, view: View, layout: Layout, move: Move | None = None) -> None:
        """The round under way, and what `move` would do to it."""
        self._show(self._in_play(view, layout, move), layout)

    def show_replay(
        self,
        view: View,
        layout: Layout,
        hands: Sequence[tuple[int, ...]],
        compared: tuple[Move, Move] | None,
    ) -> None:
        labelled = list(zip(compared or (), ("made", "best"), strict=False))
        scenes = [
            scene._replace(
                hand=narration.joined([(CardName(card),) for card in hand], " "),
                compared=tuple(each for each in labelled if each[0].seat == scene.seat),
            )
            for scene, hand in zip(self._in_play(view, layout, None), hands, strict=True)
        ]
        self._show(scenes, layout)

    def _in_play(self, view: View, layout: Layout, move: Move | None) -> list[KittyScene]:
        scenes = []
        for seat, kitty in enumerate(view.position().kitties):
            aimed = move if move is not None and move.seat == seat else None
            last = view.last if view.last and view.last.seat == seat and kitty.tops else None
            if aimed is not None:
                after = kitty.receive(aimed.card, aimed.onto)
                same = kitty.worth == after.worth
                caption: Phrase = ("" if same else "worth ", Change(kitty.worth, after.worth))
            else:
                caption = _worth(kitty)
            scene = _scene(view, seat, kitty, caption, layout)._replace(
                lit=seat == view.active,
                fresh=last.card if last else None,
                held=move.card if move else None,
                cursor=Place(seat, aimed.onto) if aimed else None,
            )
            scenes.append(scene)
        return scenes

    def show_ending(self, view: View, layout: Layout) -> None:
        """The final kitties of the latest finished round, and why each scored what it did."""
        points = view.rounds[-1]
        scenes = [
            _scene(view, seat, kitty, narration.explain_points(kitty, points[seat]), layout)
            for seat, kitty in enumerate(narration.final_kitties(view))
        ]
        best = max(*points, 1)
        self._show([s._replace(lit=points[s.seat] == best, warn=False) for s in scenes], layout)

    def _show(self, scenes: Sequence[KittyScene], layout: Layout) -> None:
        if self._shape != (layout, len(scenes)):
            self._shape = (layout, len(scenes))
            self.styles.grid_size_columns = layout.columns
            self.styles.grid_rows = str(layout.kitty_height)
            for seat, panel in enumerate(self._panels):
                panel.display = seat < len(scenes)
        for panel, scene in zip(self._panels, scenes, strict=False):
            panel.show(scene)


def _scene(view: View, seat: int, kitty: Kitty, caption: Phrase, layout: Layout) -> KittyScene:
    player = view.seats[seat]
    note = "you" if seat == view.you else "" if view.winners else narration.tell_absence(player)
    return KittyScene(
        seat, player.name, note and f"({note})", player.score, kitty, caption, layout.card
    )


def _worth(kitty: Kitty) -> Phrase:
    if kitty.missing:
        return ("0 · needs ", *narration.colours(kitty.missing, " "))
    return ("worth ", narration.Figure(kitty.worth))
