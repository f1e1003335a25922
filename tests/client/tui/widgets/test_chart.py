from nox_client.tui.widgets.chart import Chart, Plot, Series
from tests.support.positions import game_with
from tests.support.views import view_of

GAME = game_with((15, 14), (11, 12, 13, 7, 4), hand=(1, 7, 13))


async def test_marks_close_together_on_a_chart_are_all_seen_and_apart(showing):
    plot = Plot("Chances", (Series("North", (1,) * 400, 0, lit=True),), marks=(399, 397, 398))
    async with showing(view_of(GAME)) as north:
        await north.app.screen.mount(chart := Chart(plot), before=1)
        await north.sees("Chances")
        assert "2─3─1" in chart.canvas.strip(chart.size.height - 1).text
