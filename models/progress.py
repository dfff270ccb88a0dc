"""Long work, which yields the share of it that is done and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeVar

Value = TypeVar("Value")
Progressing = Generator[float, None, Value]
Report = Callable[[float], object]


def finish(work: Progressing[Value], report: Report = lambda _: None) -> Value:
    while True:
        try:
            report(next(work))
        except StopIteration as end:
            result: Value = end.value
            return result
