"""Collects repeated measurements and prints their medians."""

import sys
from collections import defaultdict
from statistics import median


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
                ratios = [a / b for a, b in zip(ours, values, strict=False) if b]
                ratio = (
                    f"{first} is {median(ratios):.2f} times that"
                    if subject != first and ratios
                    else ""
                )
                print(f"  {subject:24} {median(values):10.4g}  {ratio}")
