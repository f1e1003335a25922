import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.parsers import PARSERS

edits = st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 255)), max_size=3)


@pytest.mark.parametrize("name", PARSERS)
def test_damaged_input_is_read_or_refused_and_never_a_crash(name):
    parse, examples = PARSERS[name]

    # Each exchange takes several multiplications on a curve, in Python.
    @settings(max_examples=30 if name == "exchange" else 300)
    @given(st.sampled_from(examples()), edits)
    def check(example, edits):
        damaged = bytearray(example)
        for place, byte in edits:
            damaged[place % len(damaged)] = byte
        parse(bytes(damaged))

    check()
