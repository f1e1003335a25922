"""All the settings of a game against bots."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from textual.app import ComposeResult

from nox_client import browser
from nox_client.tui.dialogs.dialog import Dialog
from nox_client.tui.keys import KeyHint, key
from nox_client.tui.stepping import TARGETS, next_of
from nox_client.tui.widgets.menu import Entry, Menu
from nox_client.wording.narration import VARIANT_RULES
from nox_protocol.game.move import MAX_SEATS
from nox_protocol.game.scoring import VARIANTS
from nox_protocol.wire.message import Level, Speed
from nox_protocol.wire.requests import Practise


class NewGameDialog(Dialog[Practise]):
    HEADING = "New game"
    BINDINGS = [
        key("left", "adjust(-1)", "less"),
        key("right", "adjust(1)", "more"),
        key("s", "start", "start"),
        key("escape,q", "close", "cancel"),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, plan: Practise) -> None:
        super().__init__()
        self._plan, self._menu = plan, Menu()

    def body(self) -> ComposeResult:
        self.update()
        yield self._menu

    def key_hints(self) -> tuple[KeyHint, ...]:
        # A tap on a line changes it.
        return super().key_hints()[2 * browser.is_touched() :]

    def update(self) -> None:
        plan = self._plan
        lines = {
            "Variant": f"{plan.variant}: {VARIANT_RULES[plan.variant]}",
            "Target": f"{self._target} points",
            "Speed": plan.speed or "normal",
            "Opponents": str(len(plan.bots)),
            **{f"  bot {number}": level for number, level in enumerate(plan.bots, start=1)},
        }
        options = (
            Entry(name, f"{name:10}{value}", partial(self._change, name, None))
            for name, value in lines.items()
        )
        self._menu.show([Entry("start", "Start the game", self.action_start), *options])

    def action_start(self) -> None:
        self.action_close(self._plan)

    def action_adjust(self, step: int) -> None:
        option = self._menu.highlighted_option
        if option is not None and option.id not in (None, "start"):
            self._change(option.id or "", step)

    @property
    def _target(self) -> int:
        return self._plan.target or VARIANTS[self._plan.variant].target

    def _change(self, line: str, step: int | None) -> None:
        plan, bots = self._plan, list(self._plan.bots)
        if line == "Variant":
            plan = replace(plan, variant=next_of(tuple(VARIANTS), plan.variant, step), target=None)
        elif line == "Target":
            plan = replace(plan, target=next_of(TARGETS, self._target, step))
        elif line == "Speed":
            plan = replace(plan, speed=next_of(get_args(Speed), plan.speed or "normal", step))
        elif line == "Opponents":
            bots = [*bots, bots[-1]][: next_of(range(1, MAX_SEATS), len(bots), step)]
        else:
            index = int(line.split()[-1]) - 1
            bots[index] = next_of(get_args(Level), bots[index], step)
        self._plan = replace(plan, bots=tuple(bots))
        self.update()
