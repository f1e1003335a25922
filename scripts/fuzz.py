"""Fuzz the frame and message parsers of both sides, and the web door's. Arguments go to libFuzzer.

uv run --with atheris -m scripts.fuzz -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nox_protocol", "nox_client", "nox_server"]):
    from tests.support.fuzzing import (
        PAGE_EXAMPLES,
        examples,
        parse_as_both_sides,
        parse_as_the_web_door,
    )


def parse(data: bytes) -> None:
    parse_as_both_sides(data)
    parse_as_the_web_door(data)


def main() -> None:
    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate([*examples(), *PAGE_EXAMPLES]):
            Path(corpus, str(number)).write_bytes(example)
        atheris.Setup([sys.argv[0], corpus, *sys.argv[1:]], parse)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
