import pytest

from nox_client.language import ENGLISH
from nox_client.sheets import game
from nox_client.sheets.sheet import Action, Sheet
from nox_client.web.layers import Layer, html_of


@pytest.mark.parametrize(
    ("content", "leads_there"), [(game.rules, False), (lambda: Sheet(game.rules().title), True)]
)
async def test_every_dialog_but_the_rules_leads_to_the_rules(content, leads_there):
    html = html_of(Layer(content, Action(""), needed=False), ENGLISH)
    assert ('data-do="rules"' in html) == leads_there
