from textual.geometry import Size

from nox_client.language import Change, labelled
from nox_client.tui.drawing.canvas import Canvas
from nox_client.tui.drawing.palette import DARK
from nox_client.tui.playfield.layout import arrange
from nox_client.tui.playfield.panels import Panels
from nox_client.tui.widgets.log import Log, LogScene
from nox_client.tui.widgets.standings import Race


def test_without_a_race_its_panel_is_left_out_and_the_moves_lose_no_room(monkeypatch):
    panels, places = Panels(Log()), {}
    moves, race, _ = panels.widgets
    for widget in panels.widgets:
        monkeypatch.setattr(widget, "place", lambda at, widget=widget: places.update({widget: at}))
    layout, log = arrange(Size(120, 32), 4, 0), LogScene("Moves", ())
    panels.show(layout, log, Race("Totals", 150, ()), chat=False, typing=False)
    before = dict(places)
    panels.show(layout, log, None, chat=False, typing=False)
    assert (before[race] is not None, places[race]) == (True, None)
    assert places[moves].contains_region(before[moves])


def test_a_move_that_is_too_long_for_its_row_keeps_its_change_of_worth():
    long = labelled("Somebody put a card on a stack of a rival", Change(44, 32))
    canvas = Canvas(Size(40, 6), DARK)
    Log().draw(canvas, LogScene("Moves", (long, "The newest")))
    assert "Somebody put" in canvas.strip(1).text
    assert "… 44 → 32" in canvas.strip(1).text
