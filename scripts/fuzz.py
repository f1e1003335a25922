"""Fuzz one group of parsers, or each in turn. Needs atheris: uv run --with atheris -m ..."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["nox_protocol", "nox_client", "nox_server", "nox_web"]):
    from tests.support.parsers import PARSERS


def fuzz(name: str, seconds: int) -> None:
    """libFuzzer ends the process, and leaves an input that fails in a file named crash-*."""
    parse, examples = PARSERS[name]
    with tempfile.TemporaryDirectory() as corpus:
        for number, example in enumerate(examples()):
            Path(corpus, str(number)).write_bytes(example)
        atheris.Setup([sys.argv[0], corpus, f"-max_total_time={seconds}", "-timeout=20"], parse)
        atheris.Fuzz()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARSERS)
    parser.add_argument("--seconds", type=int, default=450, help="for each group")
    chosen = parser.parse_args()
    if chosen.only:
        fuzz(chosen.only, chosen.seconds)
    for name in PARSERS:
        command = [sys.executable, "-m", "scripts.fuzz", *sys.argv[1:], "--only", name]
        if subprocess.run(command).returncode:
            raise SystemExit(f"Fuzzing found a fault in: {name}")


if __name__ == "__main__":
    main()
