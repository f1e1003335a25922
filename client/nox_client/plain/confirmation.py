"""Asks before something that cannot be undone.

Nothing waits for the answer, so a script that gives none neither hangs nor loses its next line.
"""

from nox_client.keyboard_layouts import as_american

NOT_DONE = "Nothing was changed."
NOT_ASKED = "There is no question to answer."


def question(warning: str) -> str:
    return f"{warning}. Type yes to go ahead; anything else changes nothing."


def answer_in(line: str) -> bool | None:
    """None for a line that is neither yes nor no."""
    return {"yes": True, "y": True, "no": False, "n": False}.get(as_american(line).lower())
