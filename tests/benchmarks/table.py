"""One line of the benchmark table."""

from typing import NamedTuple


class Row(NamedTuple):
    what: str
    beside: str
    ours: float
    theirs: float
    # The highest ours / theirs that meets the target.
    most: float
    unit: str = "s"
