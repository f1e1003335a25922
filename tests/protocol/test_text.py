import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.text import clean_name, harmless, name_key

GOOD = [
    "Zoë",
    "Клац",
    "三賤髂",
    "کاستل",
    "علی\u200cرضا",
    "हिन्दी",
    "👩\u200d🚀",
    "x" * 20,
    "[b",
    "[/]",
]
BAD = ["", "   ", "\u3000", "\u3164", "\u200d", "\u0301", "x" * 21, "x" * 5000, "a\nb", "Ann\n"]
BAD += [
    "a\x00",
    "\x1b[2J",
    "a\x9b",
    "a\u202eb",
    "a\u2066b",
    "a\u200b",
    "a\u2028b",
    "x" + "\u0316" * 9,
]


@pytest.mark.parametrize("name", GOOD)
def test_good_names_are_only_trimmed(name):
    assert clean_name(f"  {name} ") == name


@pytest.mark.parametrize("name", BAD, ids=lambda name: ascii(name[:22]))
def test_bad_names(name):
    with pytest.raises(RefusedError) as refusal:
        clean_name(name)
    assert refusal.value.code == "bad_name"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("Ann", "Ａnn"),
        ("Ann", "A\u200dnn"),
        ("a b", "a  b"),
    ],
)
def test_spellings_of_one_name(one, other):
    assert name_key(clean_name(one)) == name_key(clean_name(other))


def test_accents_make_a_different_name():
    assert name_key("Zoë") != name_key("Zoe")


def test_harmless_text_keeps_its_words():
    assert harmless(" one\ntwo \x1b[31m\u202ethree\r\n") == "one two [31mthree"
    assert harmless("x" + "\u0316" * 100) == "x" + "\u0316" * 4


@given(st.text())
def test_harmless_text_has_no_control_characters_and_stays_as_it_is(text):
    result = harmless(text)
    assert not {unicodedata.category(character) for character in result} & {"Cc", "Zl", "Zp"}
    assert harmless(result) == result
