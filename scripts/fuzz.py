"""Fuzz the frame and message parsers of both sides. Arguments go to libFuzzer.

uv run --with atheris -m scripts.fuzz -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nox_protocol", "nox_client"]):
    from tests.support.fuzzing import examples, parse_as_both_sides


def main() -> None:
    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(examples()):
            Path(corpus, str(number)).write_bytes(example)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[1:]], parse_as_both_sides)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
