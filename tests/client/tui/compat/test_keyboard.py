from nox_client.tui.compat.keyboard import InputCleaner


def test_an_old_mouse_report_is_understood_even_when_it_comes_in_pieces():
    cleaner = InputCleaner()
    pieces = [b"a\x1b[M \xe0", b"\x25\x1b", b"[M#\xe0\x25\xc3", b"\xa9\xff"]
    assert "".join(cleaner.feed(piece, 0) for piece in pieces) == "a\x1b[<0;192;5M\x1b[<0;192;5mé"


def test_a_paste_that_is_not_marked_as_one_is_dropped_whole():
    cleaner = InputCleaner()
    fed = [cleaner.feed(data, now) for data, now in ((b"1\r" * 500, 0), (b"1\r", 0.01), (b"2", 5))]
    assert fed == ["", "", "2"]
