"""Setting the board by hand: a game begun on paper, a table ruling, and the dealer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import flet as ft

from companion.game import ChooseDealer, Seat, left_of
from companion.text import clean_text
from companion.zepherin.entries import MovePeg, Peg, SetPegs
from companion.zepherin.state import State
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.frame.seats import player_tile
from screens.widgets.basics import heading
from screens.widgets.inputs import field
from screens.widgets.pads import number_pad


@dataclass(frozen=True)
class Paper:
    seat: Seat
    pegs: tuple[Peg, ...] = ()


@dataclass(frozen=True)
class PegRuling:
    seat: Seat
    contract: int | None = None
    note: str = ""


def from_paper(desk: Desk[State]) -> Screen:
    state = desk.state
    seats = tuple(state.pegs)
    draft = desk.draft(Paper) or Paper(seats[0])
    current = draft.seat if draft.seat in seats else seats[0]
    moved = _on_board(state, {peg.seat: peg.contract for peg in draft.pegs})
    entry = SetPegs(tuple(Peg(*peg) for peg in moved.items()))

    def place(number: int) -> None:
        pegs = tuple(Peg(*peg) for peg in (moved | {current: number}).items())
        desk.keep(Paper(left_of(seats, current), pegs))

    return Screen(
        title="Start from paper",
        subtitle="Tap the contract that each player is on",
        body=_pegs(desk, moved, current, lambda seat: desk.keep(replace(draft, seat=seat))),
        dock=_contract_pad(desk, current, place),
        actions=[
            desk.save_button("Save pegs", partial(desk.save, entry, Paper) if moved else None)
        ],
        back=desk.route,
    )


def ruling(desk: Desk[State]) -> Screen:
    state = desk.state
    draft = desk.draft(PegRuling)
    if draft is None or draft.seat not in state.pegs:
        draft = PegRuling(state.seats[0])
    moved = _on_board(state, {draft.seat: draft.contract} if draft.contract else {})

    async def save() -> None:
        await desk.save(MovePeg(draft.seat, moved[draft.seat], clean_text(draft.note)), PegRuling)

    def choose(seat: Seat) -> None:
        desk.keep(replace(draft, seat=seat))

    return Screen(
        title="Table ruling",
        subtitle="Move a peg to any contract",
        body=[
            field("Note", draft.note, lambda note: desk.keep(replace(draft, note=note))),
            *_pegs(desk, moved, draft.seat, choose),
        ],
        dock=_contract_pad(desk, draft.seat, lambda to: desk.keep(replace(draft, contract=to))),
        actions=[desk.save_button("Move the peg", save if moved else None)],
        back=desk.route,
    )


def dealer(desk: Desk[State]) -> Screen:
    state = desk.state
    return Screen(
        title="Who deals this round?",
        subtitle="The deal then moves left by itself",
        body=[
            player_tile(
                desk, seat, "", partial(desk.save, ChooseDealer(seat)), seat == state.dealer
            )
            for seat in state.seats
        ],
        back=desk.route,
    )


def _on_board(state: State, pegs: dict[Seat, int]) -> dict[Seat, int]:
    """A draft's pegs, without any that an undo has left with no lane or no hole."""
    last = len(state.rules.contracts)
    return {seat: number for seat, number in pegs.items() if seat in state.pegs and number <= last}


def _pegs(
    desk: Desk[State], moved: dict[Seat, int], current: Seat, choose: Callable[[Seat], object]
) -> list[ft.Control]:
    return [
        player_tile(
            desk,
            seat,
            ("→ " if seat in moved else "") + _contract_line(desk.state, moved.get(seat, peg)),
            partial(choose, seat),
            seat == current,
        )
        for seat, peg in desk.state.pegs.items()
        if peg <= len(desk.state.rules.contracts)
    ]


def _contract_pad(
    desk: Desk[State], seat: Seat, on_number: Callable[[int], object]
) -> list[ft.Control]:
    numbers = range(1, len(desk.state.rules.contracts) + 1)
    return [heading(f"Contract for {desk.name(seat)}"), number_pad(numbers, on_number)]


def _contract_line(state: State, number: int) -> str:
    return f"contract {number}: {state.rules.contracts[number - 1].label}"
