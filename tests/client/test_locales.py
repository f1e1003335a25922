import pytest

from nox_client import terminal
from nox_client.locales import Reader, code_for, load
from nox_client.profile.profile import Profile
from tests.support.screens import client, plain_client
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        *((each, "de") for each in ("de_AT", "DE", " de-CH ", "de_DE.utf8@euro", "deutsch")),
        *((each, "zh_TW") for each in ("zh-TW", "zh_tw.Big5", "zh-Hant", "zh_HK", "繁體中文")),
        *((each, None) for each in ("", "C", "dee", "nl_BE", "zh_CN", "zh-Hans-HK", "../de")),
        ("es-419", "es"),
        ("РУССКИЙ", "ru"),
    ],
)
def test_a_language_is_known_by_any_of_its_names(wish, code):
    assert code_for(wish) == code


@pytest.mark.parametrize(
    ("environment", "code", "encoding"),
    [
        ("", "en", "utf-8"),
        ("LANG=fr_CA.UTF-8", "fr", "utf-8"),
        ("LANG=fr_CA.UTF-8 LC_MESSAGES=es_MX.UTF-8", "es", "utf-8"),
        ("LC_MESSAGES=es_MX.UTF-8 LC_ALL=ru_RU.utf8", "ru", "utf-8"),
        ("LC_ALL=ru_RU.UTF-8 LANGUAGE=nl:de:fr", "de", "utf-8"),
        ("LC_ALL=nl_NL.UTF-8 LANG=de_DE.UTF-8", "en", "utf-8"),
        ("LANG=de_DE.ISO-8859-1", "de", "iso8859-1"),
        ("LANG=de_DE@euro", "de", "iso8859-15"),
        ("LANG=ru_RU.ISO-8859-1", "en", "iso8859-1"),
        ("LANG=de_DE.ISO-8859-1 LANGUAGE=ru:fr", "fr", "iso8859-1"),
        ("LANG=ru_RU.KOI8-R", "ru", "koi8-r"),
        ("LANG=zh_TW.Big5", "zh_TW", "big5"),
        ("LC_ALL=C LANGUAGE=de", "en", "ascii"),
        *(
            (f"LANG=de_DE.{each}", "en", "ascii")
            for each in ("x", "zlib", "utf16", "idna", "cp037")
        ),
    ],
)
def test_the_locale_decides(monkeypatch, environment, code, encoding):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for pair in environment.split():
        monkeypatch.setenv(*pair.split("="))
    assert terminal.encoding() == encoding
    assert Reader.wishing(terminal.languages(), None, encoding).language(None).code == code


def test_a_kept_language_gives_way_on_a_terminal_that_cannot_show_it():
    reader = Reader.wishing(["de"], None, "latin-1")
    assert [reader.language(each).code for each in ("fr", "ru", "tlh")] == ["fr", "de", "de"]


async def test_a_choice_is_kept_and_outweighs_the_device(profile, no_search):
    async with plain_client(None, profile, "Ann") as ann:
        await ann.asks("language FRANÇAIS", "français")
    async with plain_client(None, Profile(profile.folder), "Ann", load("de")) as ann:
        assert ann.client.language.code == "fr"
        await ann.asks("language en", "Nox now speaks English")


async def test_the_first_screen_names_the_other_languages_and_changes_to_one(profile, no_search):
    async with client(None, profile) as north:
        await north.click("Deutsch")
        await north.click("Русский")
        await north.sees(load("ru").catalogue.gettext("New game against bots"))
        assert "address" not in north.text


async def test_so_does_a_question_that_comes_first(host, profile):
    await host.player("Ann")
    async with client(host.address, profile, "Ann") as ann:
        await ann.sees("Who is playing?", "F3  Deutsch Français")
        await ann.press("f3")
        await ann.click("Español")
        await ann.sees(load("es").catalogue.gettext("Who is playing?"))
        assert "name" not in ann.text
        await ann.press("enter")
        await until(lambda: ann.app.client.name)
        assert ann.app.client.language.code == "es"
