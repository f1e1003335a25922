import gc
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from textual._styles_cache import StylesCache
from textual.app import App
from textual.screen import Screen
from textual.widgets import Input, OptionList

import nox_client
from nox_client.tui.compat.base_app import BaseApp
from nox_client.tui.compat.driver import TerminalDriver
from nox_protocol.wire.events import Left, Tables
from tests.support.scenes import MY_TURN, WAITING, moves_up_to
from tests.support.waiting import until


async def test_screens_that_are_gone_keep_nothing_that_they_drew(showing):
    async def caches_after_games(count):
        for happening in [replace(WAITING, game=1), *moves_up_to(MY_TURN)[-1:], Left()] * count:
            await north.gets(happening)
            await north.pilot.pause()
        gc.collect()
        return sum(isinstance(each, StylesCache) for each in gc.get_objects())

    async with showing(Tables(())) as north:
        early = await caches_after_games(2)
        assert await caches_after_games(4) <= early + 10


@pytest.mark.parametrize(
    ("ours", "method"),
    [
        (BaseApp, "_handle_exception"),
        (BaseApp, "_print_error_renderables"),
        (TerminalDriver, "_get_terminal_size"),
        (TerminalDriver, "_sigcont_application"),
        (TerminalDriver, "run_input_thread"),
    ],
)
def test_textual_still_has_the_inner_methods_that_are_overridden(ours, method):
    assert method in vars(ours)
    assert hasattr(ours.__base__, method)


def test_no_other_folder_uses_or_overrides_a_private_part_of_textual():
    theirs = {name for kind in (App, Screen, Input, OptionList) for name in dir(kind)} | set(
        vars(App())
    )
    for path in Path(nox_client.__file__).parent.rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if path.parent.name != "compat" and "textual" in text:
            assert not re.search(r"textual[\w.]*\._|textual.* import _", text), path
            assert not theirs & set(re.findall(r"(?:\.|def )(_[a-z]\w*)", text)), path


async def test_a_timer_that_is_late_from_the_start_still_fires(showing):
    """A resize waits for one, and on a busy machine it can be late."""
    async with showing(Tables(())) as north:
        fired = []
        north.app.set_timer(1e-9, lambda: fired.append(True))
        assert await until(lambda: fired)
