"""A row for each player. A tap redraws only the rows that it changed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.game import Seat
from companion.mythical.night import Night
from screens.frame.desk import Desk
from screens.frame.screen import Sheet
from screens.widgets.basics import Tone, avatar, column, tile
from screens.widgets.components import memo, use_steady


class SeatRow(NamedTuple):
    seat: Seat
    detail: str = ""
    value: str = ""
    selected: bool | None = None
    tone: Tone = "plain"


def seat_rows(
    desk: Desk[Night],
    rows: Iterable[SeatRow],
    on_seat: Callable[[Seat], object],
    compact: bool = False,
) -> ft.Control:
    return _rows([(desk.name(line.seat), line) for line in rows], on_seat, compact)


def ask_who(
    desk: Desk[Night], question: str, rows: Iterable[SeatRow], on_seat: Callable[[Seat], object]
) -> None:
    listed = tuple(rows)

    def answer(seat: Seat) -> object:
        desk.ui.close_sheet()
        return on_seat(seat)

    desk.ui.ask(lambda: Sheet(question, [seat_rows(desk, listed, answer)]))


@ft.component
def _rows(
    named: list[tuple[str, SeatRow]], on_seat: Callable[[Seat], object], compact: bool
) -> ft.Control:
    steady = use_steady(on_seat)
    return column(*(_row(name, line, steady, compact) for name, line in named))


@memo
def _row(name: str, line: SeatRow, on_seat: Callable[[Seat], object], compact: bool) -> ft.Control:
    return tile(
        name,
        line.detail,
        lead=avatar(name, line.seat),
        value=line.value,
        on_tap=partial(on_seat, line.seat),
        selected=line.selected,
        tone=line.tone,
        compact=compact,
    )
