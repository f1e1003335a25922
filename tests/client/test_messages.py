"""Every message can be found by a translator's tools, and filled in."""

import ast
from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract

import nox_client

# Which of each function's arguments are literals: first the context, if any, then the messages.
LITERALS = {"_": (0, 1), "ngettext": (0, 2), "pgettext": (1, 2)}


def faults(source):
    found = {message for _, message, *_ in extract("python", BytesIO(source.encode()))}
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call) or getattr(call.func, "id", None) not in LITERALS:
            continue
        start, end = LITERALS[call.func.id]
        if not all(isinstance(each, ast.Constant) for each in call.args[:end]):
            yield f"{call.lineno}: not a literal"
            continue
        messages = tuple(each.value for each in call.args[start:end])
        if messages not in found and messages[0] not in found:
            yield f"{call.lineno}: Babel does not find it"
        counted = {"count"} if call.func.id == "ngettext" else set()
        given = {each.arg for each in call.keywords} | counted
        for message in messages:
            fields = [each[1:] for each in Formatter().parse(message) if each[1] is not None]
            if any(spec or conversion for _, spec, conversion in fields):
                yield f"{call.lineno}: a placeholder has a format"
            if {name for name, *_ in fields} | counted != given:
                yield f"{call.lineno}: placeholders differ from the arguments"


def test_every_message_is_a_literal_with_a_value_for_each_placeholder():
    paths = list(Path(nox_client.__file__).parent.rglob("*.py"))
    assert paths
    assert [f"{path}:{each}" for path in paths for each in faults(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "call",
    [
        "_(message)",
        '_(f"{name} left")',
        '_("{name} left")',
        '_("Gone", name=name)',
        '_("{name} left", **values)',
        '_("{share:.1f}", share=share)',
        'ngettext("{count} game", "{games} games", 2)',
        'pgettext(context, "left")',
    ],
)
def test_a_faulty_call_is_found(call):
    assert list(faults(call))
