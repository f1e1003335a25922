"""Collects repeated measurements and prints their medians, with their ranges."""

import sys
from collections import defaultdict
from statistics import median

REPEATS = 5


class Report:
    def __init__(self):
        self._values = defaultdict(lambda: defaultdict(list))

    def add(self, measure, subject, value, *, quietly=False):
        if not quietly:
            print(f"  {measure}, {subject}: {value:.4g}", file=sys.stderr, flush=True)
        self._values[measure][subject].append(value)

    def show(self):
        """The ratios are medians of each repeat's own ratio, so drift between repeats cancels."""
        for measure, subjects in self._values.items():
            print(measure)
            (first, ours), *_ = subjects.items()
            for subject, values in subjects.items():
                line = f"  {subject:24} {_spread(values, '.4g'):28}"
                ratios = [a / b for a, b in zip(ours, values, strict=False) if b]
                if subject != first and ratios:
                    line += f" {first} is {_spread(ratios, '.2f')} times that"
                print(line.rstrip())


def _spread(values, style):
    return f"{median(values):{style}} ({min(values):{style}} to {max(values):{style}})"
