import pytest

from nox_client.keyboard_layouts import as_american, as_command_key


@pytest.mark.parametrize(
    ("pressed", "meant"),
    [("сСψבؤㅊแｃ", "c"), ("&+ą１١۱१", "1"), ("?？؟", "?"), ("шıİ", "i"), ("h", "h"), ("三", "三")],
)
def test_a_key_means_what_the_american_one_in_its_place_does(pressed, meant):
    assert set(map(as_command_key, pressed)) == {meant}


def test_a_word_is_read_by_its_keys_but_keeps_its_punctuation():
    assert as_american("рудз & 13") == "help & 13"
