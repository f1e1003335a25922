"""Textual's App, with the mends that need its private parts."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

from rich.console import RenderableType
from textual._compositor import ChopsUpdate
from textual._styles_cache import StylesCache
from textual.app import App
from textual.cache import LRUCache
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import AwaitMount

from nox_client.tui.compat.painting import CanvasCompositor, CompactUpdate

_STYLESHEETS = 64


@cache
def _parsed_for(theme: str) -> LRUCache[Any, Any]:
    """The stylesheets that any app has parsed, which a forked guest inherits."""
    return LRUCache(_STYLESHEETS)


class BaseApp(App[None], inherit_bindings=False):
    failure: Exception | None = None
    """Whatever ended the app. The command reports it once the terminal is back."""
    _window_title = _styled_for = ""

    def start_with_theme(self) -> None:
        # Nox has neither, and each screen would mount and style a widget for both.
        self._disable_tooltips = self._disable_notifications = True
        self.stylesheet.set_variables(self.get_css_variables())
        self.stylesheet._parse_cache = _parsed_for(self.theme)
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        # At start Textual would parse every stylesheet twice more, for the theme that it has.
        if self._styled_for != self.theme:
            self._styled_for, self.stylesheet._parse_cache = self.theme, LRUCache(_STYLESHEETS)
            super().refresh_css(animate)

    def set_window_title(self, title: str) -> None:
        if title != self._window_title and self._driver is not None:
            self._window_title = title
            self._driver.write(f"\x1b]2;{title}\x1b\\")

    def set_timer(self, *arguments: Any, **options: Any) -> Timer:
        # Textual drops one that is late from the start, and after that would never resize again.
        timer = super().set_timer(*arguments, **options)
        timer._skip = False
        return timer

    def show_screens(self, screens: Sequence[Screen[Any]]) -> None:
        """Make these the whole stack. Those that are in their place already stay."""
        # Nothing is drawn until the screen is whole; half of one would flash and cost bytes.
        unseen = ExitStack()
        unseen.enter_context(self.batch_update())
        new = [each for each in screens if each not in self.screen_stack]
        while len(self.screen_stack) - 1 > len(screens) - len(new) + bool(new):
            self.pop_screen()
        for screen in new:
            replaces = len(self.screen_stack) > 1 and self.screen not in screens
            self.switch_screen(screen) if replaces else self.push_screen(screen)
        self.call_next(unseen.close)
        # Textual caches this method by instance, which keeps the pixels of a thousand dead widgets.
        StylesCache.get_inner_outer.cache_clear()

    def _get_screen(self, screen: Screen[Any] | str) -> tuple[Screen[Any], AwaitMount]:
        if isinstance(screen, Screen) and not screen.is_running:
            screen._compositor = CanvasCompositor()
        return super()._get_screen(screen)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if type(renderable) is ChopsUpdate:
            renderable = CompactUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        # After an error Textual would print a traceback with every local, tokens included.
        if self.failure is None and not self.return_code:
            super()._print_error_renderables()
