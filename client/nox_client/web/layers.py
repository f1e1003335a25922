"""What lies over the page until it is answered or closed: sheets, questions and the chat."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from nox_client.language import Language, Words
from nox_client.session.questions import Question
from nox_client.sheets import game
from nox_client.sheets.sheet import Action, LiveSheet
from nox_client.web.markup import macros


@dataclass(eq=False)
class Layer:
    content: LiveSheet | Question[Any] | None
    """None for the chat, which has a place of its own on the page."""
    opened_by: Action
    needed: bool
    """There is nothing behind it to go back to."""
    problem: Words = ""
    answer: asyncio.Future[Any] = field(default_factory=asyncio.Future)


def html_of(layer: Layer | None, language: Language) -> str:
    draw = macros(language, "sheet")
    if layer is None or layer.content is None:
        html = draw.nothing()
    elif isinstance(layer.content, Question):
        html = draw.question(layer.content, layer.problem, layer.needed)
    else:
        html = draw.dialog(layer.content(), leads_to_rules=layer.content is not game.rules)
    return str(html)
