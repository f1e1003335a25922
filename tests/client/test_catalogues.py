"""Each catalogue is whole, current and safe to fill in."""

import re
from collections import Counter
from io import BytesIO
from string import Formatter

import pytest
from babel import Locale
from babel.messages.mofile import read_mo
from babel.numbers import format_decimal, format_percent

from nox_client.language import Decimal, Keyword, Percent, ngettext
from nox_client.locales import NAMES, load, shown_in
from nox_client.plain.lines import OTHER_WORDS, command_words
from nox_client.tui.drawing.lettering import large
from nox_client.wording.vocabulary import WORDS, Vocabulary
from scripts import translations

pytestmark = pytest.mark.parametrize("code", [code for code in NAMES if code != "en"])
UPDATE = "Run: uv run python -m scripts.translations"


@pytest.fixture(scope="module")
def template():
    return translations.template()


def pairs(code):
    """Each translation, with the English that it stands for."""
    for message in translations.read(code):
        if message.pluralizable:
            yield from ((message.id[1], each) for each in message.string)
        elif message.id:
            yield message.id, message.string


def contents(compiled):
    catalogue = read_mo(BytesIO(compiled))
    return catalogue.plural_forms, [(m.context, m.id, m.string) for m in catalogue if m.id]


def fields(text):
    return {each[1:] for each in Formatter().parse(text) if each[1] is not None}


def test_no_message_is_missing_stale_or_unused(code, template):
    catalogue = translations.read(code)
    assert {(m.context, m.id) for m in catalogue} == {(m.context, m.id) for m in template}, UPDATE
    assert not catalogue.obsolete, UPDATE
    assert list(translations.untranslated(catalogue)) == []
    # Not byte for byte, because the header names Babel's version.
    kept, fresh = (
        (translations.FOLDER / f"{code}.mo").read_bytes(),
        translations.compiled(catalogue),
    )
    assert contents(kept) == contents(fresh), UPDATE


def test_placeholders_are_the_same(code):
    assert [(a, b) for a, b in pairs(code) if fields(a) != fields(b)] == []


def test_a_translation_has_no_control_characters(code):
    assert [text for _, text in pairs(code) if re.search(r"[\0-\x1f\x7f-\x9f]", text)] == []


def test_a_terminal_that_is_offered_the_language_has_all_its_letters(code):
    letters = {c for english, text in pairs(code) for c in text if c not in english}
    encodings = [each for each in ("latin-1", "koi8-r", "big5") if code in shown_in(each)]
    assert encodings
    assert [c for c in letters if c.isalpha() and not c.encode(encodings[0], "ignore")] == []


def test_numbers_are_written_as_the_locale_has_them(code):
    language = load(code)
    assert language.plain(Decimal(2.5)) == format_decimal(2.5, locale=code)
    # Latin-1 has no narrow space.
    percent = format_percent(0.25, locale=code).replace("\u202f", "\xa0")
    assert language.plain(Percent(250)) == percent


def test_plurals_follow_the_locale(code):
    rule, language = Locale.parse(code).plural_form, load(code)
    said = {
        (rule(n), language.plain(ngettext("{count} game", "{count} games", n)).strip("0123456789"))
        for n in range(125)
    }
    assert len(said) == len(dict(said)) == len({words for _, words in said})


def test_each_typed_word_has_one_meaning(code):
    language = load(code)
    for kind, words in ({"command": " ".join(command_words())} | WORDS).items():
        read = Vocabulary(language, kind, words.split(), OTHER_WORDS if kind == "command" else ())
        spellings = [
            (own, word) for word in words.split() for own in language.spellings(Keyword(kind, word))
        ]
        assert [(own, word) for own, word in spellings if read.line(own.upper()) != word] == []
        assert [own for own, n in Counter(own for own, _ in spellings).items() if n > 1] == []
        assert [own for own, _ in spellings if " " in own] == []


def test_the_banner_has_large_letters_for_every_alphabet(code):
    for words in ("YOU WIN", "GAME OVER"):
        assert bool(large(load(code).catalogue.gettext(words))[0]) == (code != "zh_TW")
