"""What takes one tap on a name: a mix, a false out, a late call, a change of dealer."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.game import ChooseDealer, Seat
from companion.money import show_euros
from companion.mythical.entries import Entry, FalseOut, LateCall, Mix, Withdraw
from companion.mythical.night import Night, mix_costs
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.mythical.pot import pot_tile
from screens.mythical.seats import SeatRow, seat_rows
from screens.widgets.basics import button, heading, row, tile, verdict


def mix(desk: Desk[Night]) -> Screen:
    night = desk.state
    caller, other = night.seats[:2]
    costs = mix_costs(night, caller)
    price = (
        f"The caller pays {show_euros(costs.get(caller, 0))} and the others "
        f"{show_euros(costs.get(other, 0))} each, which makes the pot "
        f"{show_euros(night.pot + sum(costs.values()))}"
        if costs
        else "This mix costs nothing"
    )
    about = [
        pot_tile(night.pot, len(night.mixes)),
        verdict("Everyone is dealt again", price, rule="M11"),
    ]
    return _who(desk, "Mix", "Who called it?", Mix, *about)


def false_out(desk: Desk[Night]) -> Screen:
    detail = "Their cards stay face up, and they may only dip until the hand ends or is mixed"
    about = verdict("It costs no money", detail, rule="M13")
    return _who(desk, "False out", "Who was not out?", FalseOut, about)


def late_call(desk: Desk[Night]) -> Screen:
    about = verdict("They wait one rotation", "Someone else may go out meanwhile", rule="M14")
    return _who(desk, "Late call", "Who threw before calling?", LateCall, about)


def dealer(desk: Desk[Night]) -> Screen:
    detail = "After each hand the deal moves left by itself"
    about = verdict("The player on the dealer’s left starts", detail, rule="M15")
    return _who(desk, "Dealer", "Who deals?", ChooseDealer, about)


def withdraw(desk: Desk[Night]) -> Screen:
    calls = standing_calls(desk) or [tile("No call stands in this hand")]
    return Screen(title="Withdraw a call", body=calls, back=desk.table_route)


def standing_calls(desk: Desk[Night]) -> list[ft.Control]:
    night = desk.state
    return [
        *(_standing(desk, FalseOut(seat), "M13") for seat in night.false_outs),
        *(_standing(desk, LateCall(seat), "M14") for seat in night.late_calls),
    ]


def _standing(desk: Desk[Night], call: FalseOut | LateCall, rule: str) -> ft.Control:
    name, what = desk.name(call.seat), call.kind.replace("_", " ")
    return row(
        tile(
            f"{what.capitalize()}: {name}",
            f"rule {rule} ›",
            on_tap=partial(desk.ui.go, f"/rule/{rule}"),
            tone="bad",
            expand=1,
        ),
        button(
            "Withdraw",
            partial(desk.save, Withdraw(call.seat, call.kind)),
            spoken=f"Withdraw {name}’s {what}",
            expand=None,
        ),
        key=repr(call),
    )


def _who(
    desk: Desk[Night],
    title: str,
    question: str,
    entry_for: Callable[[Seat], Entry],
    *about: ft.Control,
) -> Screen:
    before = desk.fixing.entry if desk.fixing else ChooseDealer(desk.state.dealer)
    rows = (SeatRow(seat, selected=entry_for(seat) == before) for seat in desk.state.seats)
    return Screen(
        title=title,
        subtitle="Correcting an earlier entry" if desk.fixing else "",
        body=about,
        dock=[
            heading(question),
            seat_rows(desk, rows, lambda seat: desk.save(entry_for(seat))),
        ],
        actions=[button("Cancel", partial(desk.ui.back, desk.table_route))],
        back=desk.table_route,
    )
