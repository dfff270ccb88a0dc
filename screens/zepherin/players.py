"""A player as a row to tap."""

import flet as ft

from companion.game import Seat
from companion.zepherin.state import State
from screens.frame.desk import Desk
from screens.frame.screen import Action
from screens.widgets.basics import tile


def player_tile(
    desk: Desk[State], seat: Seat, detail: str, on_tap: Action, selected: bool | None = None
) -> ft.Control:
    lead = desk.avatar(seat)
    return tile(desk.name(seat), detail, lead=lead, on_tap=on_tap, selected=selected, compact=True)


def contract_line(state: State, number: int) -> str:
    return f"contract {number}: {state.rules.contracts[number - 1].label}"
