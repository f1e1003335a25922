from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.fuzzing import PAGE_EXAMPLES, parse_as_the_web_door

edits = st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 255)), max_size=3)


@settings(max_examples=400)
@given(st.sampled_from(PAGE_EXAMPLES), edits)
def test_what_a_page_sends_is_read_or_refused_and_never_a_crash(example, edits):
    damaged = bytearray(example)
    for place, byte in edits:
        damaged[place % len(damaged)] = byte
    parse_as_the_web_door(bytes(damaged))
