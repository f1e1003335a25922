from nox_client.tui.compat.keyboard import InputCleaner, WideInputCleaner


def test_an_old_mouse_report_is_understood_even_when_it_comes_in_pieces():
    cleaner = InputCleaner()
    pieces = [b"a\x1b[M \xe0", b"\x25\x1b", b"[M#\xe0\x25\xc3", b"\xa9\xff"]
    fed = [each for piece in pieces for each in cleaner.feed(piece, 0)]
    assert fed == ["a", "\x1b[<0;192;5M", "\x1b[<0;192;5m", "é"]


def test_a_paste_that_is_not_marked_as_one_is_dropped_whole():
    cleaner = InputCleaner()
    fed = [cleaner.feed(data, now) for data, now in ((b"1\r" * 500, 0), (b"1\r", 0.01), (b"2", 5))]
    assert fed == [[], [], ["2"]]


def test_a_sequence_cut_by_a_slow_link_is_whole_or_dropped_and_never_typed_out():
    cleaner = InputCleaner()
    assert [cleaner.feed(b"\x1b[1;", 0), cleaner.release(0.5)] == [[], []]
    assert cleaner.feed(b"2A\x1b[3;", 0.6) == ["\x1b[1;2A"]
    assert [cleaner.release(2), cleaner.feed(b"a\x1b", 3), cleaner.release(4)] == [
        [],
        ["a"],
        ["\x1b"],
    ]


def test_a_windows_console_may_part_an_emoji_or_send_half_of_one():
    cleaner = WideInputCleaner()
    reads = ["é\ud83d", "\ude00", "\ude00a", "\ud83d", "\0b"]
    assert [piece for units in reads for piece in cleaner.feed_units(units, 0)] == list("é😀ab")


def test_a_windows_console_that_falls_silent_after_an_escape_has_sent_the_key():
    cleaner = WideInputCleaner()
    assert [cleaner.feed_units("\x1b", 0), cleaner.feed_units("", 1)] == [[], ["\x1b"]]
