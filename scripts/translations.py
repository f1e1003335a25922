"""Brings each catalogue in line with the source, and compiles it.

    uv run python -m scripts.translations [NEW_CODE]

Run it after changing a sentence or a translation. It lists what is left to translate.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

import nox_client.plain.commands
import nox_protocol
from nox_client import locales
from nox_client.plain.lines import command_words
from nox_client.wording.vocabulary import WORDS

FOLDER = Path(locales.__file__).parent
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_METHODS = [("**.py", "python"), ("**/templates/*.html", "jinja2.ext:babel_extract")]
_OPTIONS = {"**/templates/*.html": {"silent": "false"}}


def template() -> Catalog:
    catalogue = Catalog(project="Nox", version="", fuzzy=False)
    client = Path(nox_client.__file__).parent
    for folder in (
        client,
        Path(nox_protocol.__file__).parent,
        client.parents[1] / "server/nox_web",
    ):
        found = extract_from_dir(folder, _METHODS, _OPTIONS, keywords=_KEYWORDS)
        for file, _line, message, _comments, context in found:
            catalogue.add(message, locations=[(f"{folder.name}/{file}", None)], context=context)
    for kind, words in ({"command": " ".join(command_words())} | WORDS).items():
        for word in words.split():
            catalogue.add(word, context=f"typed {kind}")
    return catalogue


def read(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def untranslated(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        strings = message.string if message.pluralizable else [message.string]
        if message.id and (message.fuzzy or not all(strings)):
            yield message.id[0] if message.pluralizable else message.id


def main(new: list[str]) -> None:
    wanted = template()
    codes = sorted(path.stem for path in FOLDER.glob("*.po"))
    for code in dict.fromkeys([*codes, *new]):
        catalogue = read(code) if code in codes else Catalog(code, project="Nox", fuzzy=False)
        catalogue.update(wanted, update_creation_date=False)
        with (FOLDER / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalogue, 0, ignore_obsolete=True, include_lineno=False)
        (FOLDER / f"{code}.mo").write_bytes(compiled(read(code)))
        left = list(untranslated(catalogue))
        print(f"{code}: {len(left)} of {len(catalogue)} to translate", *left[:20], sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
