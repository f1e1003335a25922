import quopri
import re
from email.message import EmailMessage

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from nox_client.errors import ClientError
from nox_client.replay.exporting import as_text, export
from nox_client.replay.importing import read_game
from nox_protocol.wire.errors import RefusedError
from nox_protocol.wire.limits import NAME_CHARACTERS
from nox_protocol.wire.text import clean_name
from tests.support.records import random_record

RECORD = random_record()


TEXT = as_text(RECORD)


def mail(encoding, text=TEXT, charset="utf-8"):
    message = EmailMessage()
    message["Subject"] = "Last night"
    message.set_content("Here it is.")
    message.add_attachment(text, filename="game.txt", charset=charset, cte=encoding)
    return bytes(message)


JOURNEYS = {
    "as written": TEXT.encode(),
    "Windows": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "decomposed": TEXT.replace("ë", "e\u0308").encode(),
    "coloured": TEXT.replace("seat", "\x1b[32mseat\x1b[0m").encode(),
    "old Mac": TEXT.replace("\n", "\r").encode(),
    "quoted in a reply": (
        "Look!\n\n" + re.sub("(?m)^", "> ", TEXT) + "\n-- \nSent by mail"
    ).encode(),
    "spaced out": TEXT.replace(" ", "\u00a0 ").replace("\n", " \t\n\n").encode(),
    "quoted-printable": b"Content-Transfer-Encoding: quoted-printable\n\n"
    + quopri.encodestring(TEXT.encode()),
    "base64 mail with an attachment": mail("base64"),
    "quoted-printable mail with an attachment": mail("quoted-printable"),
    "indented under a heading": ("Game: last night\n" + re.sub("(?m)^", "  ", TEXT)).encode(),
    "UTF-16, big end first": b"\xfe\xff" + TEXT.encode("utf-16-be"),
    "other bytes around it": b"Gr\xfc\xdfe\n" + TEXT.encode() + b"\x81",
    "UTF-16 with a line end added": TEXT.encode("utf-16") + b"\n",
    "capitalised": re.sub("(?m)^[a-z]", lambda first: first[0].upper(), TEXT).encode(),
}


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_file_opens_after_a_journey(tmp_path, journey):
    (tmp_path / "game.txt").write_bytes(JOURNEYS[journey])
    assert read_game(tmp_path / "game.txt") == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "Šárka", "Œuf €", "ÅÄÖ", "ß", "Ñandú’s", "×÷±"])
def test_a_name_survives_each_encoding(tmp_path, encoding, name):
    (tmp_path / "game.txt").write_bytes(TEXT.replace("North", name).encode(encoding))
    assert read_game(tmp_path / "game.txt").players[0].name == name


@st.composite
def legal_names(draw):
    awkward = st.sampled_from(" >=:\u00a0\u200d\u0301\ufffdÃ™")
    letters = awkward | st.characters(exclude_categories=["C"]) | st.characters()
    try:
        return clean_name("".join(draw(st.lists(letters, min_size=1, max_size=NAME_CHARACTERS))))
    except RefusedError:
        reject()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(legal_names(), legal_names())
@example("Bob™", "Ünal")
@example("Two  spaces", "seat 2 person X")
@example("Ã©", "> end")
def test_what_nox_wrote_reads_back_exactly(tmp_path_factory, first, second):
    one, two, bot = RECORD.players
    record = replace(RECORD, players=(replace(one, name=first), replace(two, name=second), bot))
    assert read_game(export(record, tmp_path_factory.mktemp("game"))) == record


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize(
    ("charset", "name"),
    [("cp1252", "Ã©"), ("iso-8859-2", "Łucja"), ("koi8-r", "Юля"), ("shift_jis", "さくら")],
)
def test_a_mail_is_read_in_the_charset_that_it_declares(tmp_path, encoding, charset, name):
    (tmp_path / "game.eml").write_bytes(mail(encoding, TEXT.replace("Zoë [b", name), charset))
    assert read_game(tmp_path / "game.eml").players[1].name == name


@pytest.mark.parametrize(
    ("content", "charset"),
    [(TEXT.encode("cp1252"), "UTF-8"), (mail("base64").replace(b"utf-8", b"x-odd"), "x-odd")],
    ids=["undeclared", "unknown"],
)
def test_a_name_in_another_encoding_is_not_guessed_at(tmp_path, content, charset):
    (tmp_path / "game.txt").write_bytes(content)
    with pytest.raises(ClientError, match=f"line 12: .*'{charset}' text. Save the game as UTF-8"):
        read_game(tmp_path / "game.txt")


def test_an_export_is_small_fits_a_mail_and_overwrites_nothing(tmp_path):
    first, second = export(RECORD, tmp_path), export(RECORD, tmp_path)
    assert first != second
    assert max(map(len, TEXT.splitlines())) <= 64
    assert len(TEXT) < 500 + 20 * len(RECORD.moves)


def test_losing_any_line_is_noticed_and_placed(tmp_path):
    lines, path = TEXT.splitlines(), tmp_path / "game.txt"
    for lost in range(1, len(lines)):
        path.write_text("\n".join(lines[:lost] + lines[lost + 1 :]), encoding="utf-8")
        with pytest.raises(ClientError, match=r"game.txt, line \d+: "):
            read_game(path)


def test_a_move_changed_into_another_legal_one_is_noticed(tmp_path):
    card, seat, _ = RECORD.moves[0]
    changed = TEXT.replace(f"\n1. {card} to {seat + 1}", f"\n1. {card} to {(seat + 1) % 3 + 1}")
    (tmp_path / "game.txt").write_text(changed, encoding="utf-8")
    with pytest.raises(ClientError, match="was changed"):
        read_game(tmp_path / "game.txt")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not a Nox game"),
        (TEXT.replace("format 1", "format 2"), "newer format"),
        (TEXT.replace("target 60", "target 9000"), "line 4: that value"),
        (TEXT.replace(RECORD.secret, "0" * 64), "line 8: the secret does not match"),
    ],
    ids=["empty", "newer", "target", "secret"],
)
def test_other_damage(tmp_path, text, cause):
    (tmp_path / "game.txt").write_text(text, encoding="utf-8")
    with pytest.raises(ClientError, match=cause):
        read_game(tmp_path / "game.txt")
