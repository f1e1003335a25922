"""The page as it first arrives, with every sentence that it may need while it has no link."""

from pathlib import Path

from nox_client.language import Language
from nox_client.locales import NAMES
from nox_client.sheets import game
from nox_client.web.markup import templates

STATIC = Path(__file__).with_name("static")


def tag_of(code: str) -> str:
    """A language, as browsers name it."""
    return code.replace("_", "-")


def shell(language: Language, assets: str, *, asks_name: bool, typed: str = "") -> str:
    """`assets` is the address of the folder with the static files."""
    page = templates(language).get_template("shell.html")
    scripts = sorted(path.name for path in STATIC.glob("*.js"))
    rules = game.rules()
    return page.render(
        tag=tag_of(language.code),
        languages={tag_of(code): name for code, name in NAMES.items() if code != language.code},
        assets=assets,
        scripts=scripts,
        asks_name=asks_name,
        typed=typed,
        rules=rules,
        credit=game.CREDIT,
    )
