"""Settling up, cashing out, and ending the night."""

from functools import partial

import flet as ft

from companion.game import Reseat, Seat
from companion.money import show_euros
from companion.mythical.entries import PLAYERS
from companion.mythical.night import Night, closing
from models import paying
from models.tables import load_table
from screens.frame.desk import Desk
from screens.frame.screen import Screen, Sheet, Toast
from screens.frame.table import end_series
from screens.mythical.seats import SeatRow, ask_who
from screens.pages.settle import settle_screen
from screens.pages.till import Till
from screens.widgets.basics import button, heading, row, small, tile, verdict


def settle(desk: Desk[Night]) -> Screen:
    pot = show_euros(desk.state.pot)
    notes: list[ft.Control | None] = []
    if desk.state.pot and desk.table.is_open:
        detail = "Stakes in the pot are not owed yet, so these payments leave them out"
        notes.append(verdict(f"{pot} stays in the pot", detail, rule="M11"))
    elif desk.state.pot:
        notes.append(verdict(f"The {pot} pot went back to those who paid it in", rule="M12"))
    if desk.table.is_open:
        cash_out = button("Cash out", partial(ask_who_leaves, desk))
        notes.append(row(cash_out, button("End the night", partial(desk.go, "end"))))
    return settle_screen(desk.ui, (desk.table.id,), desk.table_route, notes)


def end(desk: Desk[Night]) -> Screen:
    night = desk.state

    def amount(seat: Seat, cents: int) -> ft.Control:
        value = show_euros(cents, signed=True)
        return tile(desk.name(seat), lead=desk.avatar(seat), value=value, compact=True)

    async def finish() -> None:
        await end_series(desk)
        desk.go("settle")

    refund = [
        verdict(f"Nobody won the {show_euros(night.pot)} pot", "It goes back", rule="M12"),
        *(amount(payout.seat, payout.cents) for payout in closing(night)),
    ]
    standings = sorted(night.standings.items(), key=lambda standing: -standing[1])
    return Screen(
        title="End the night",
        subtitle="It can be reopened later",
        body=[
            *(refund if night.pot else ()),
            heading("Final balances"),
            *(amount(seat, cents) for seat, cents in standings),
        ],
        actions=[
            button("Play on", desk.go),
            button("End and settle", finish, main=True),
        ],
        back=desk.table_route,
    )


def ask_who_leaves(desk: Desk[Night]) -> None:
    ask_who(
        desk, "Who is leaving?", map(SeatRow, desk.state.balances), partial(ask_to_cash_out, desk)
    )


def ask_to_cash_out(desk: Desk[Night], seat: Seat) -> None:
    def sheet() -> Sheet:
        # The sheet stays open while other phones play on, so it reads the series afresh.
        return _cash_out_sheet(Desk(desk.ui, desk.ui.read(load_table, desk.table.id)), seat)

    desk.ui.ask(sheet)


def _cash_out_sheet(desk: Desk[Night], seat: Seat) -> Sheet:
    night, name, player = desk.state, desk.name(seat), desk.table.players[seat].id
    till = Till(desk.ui, (desk.table.id,))
    books = till.books
    lines = [line for line in books.unpaid if player in (line.payer, line.payee)]
    staying = Reseat(tuple(other for other in night.seats if other != seat))
    sits_out = desk.table.is_open and seat in night.seats and len(staying.seats) in PLAYERS

    async def cash_out() -> None:
        if sits_out and (error := desk.refusal(staying)):
            raise error
        if lines:
            await till.do(partial(paying.cash_out, player_id=player))
        desk.ui.close_sheet()
        if sits_out:
            await desk.save(staying)
        desk.ui.tell(Toast(f"{name} has cashed out."))

    payments = [
        tile(
            books.who_pays(line),
            value=show_euros(line.due),
            lines=None,
        )
        for line in lines
    ]
    in_pot = night.paid_into_pot.get(seat, 0) if desk.table.is_open else 0
    notes = {
        f"Their {show_euros(in_pot)} stays in the pot, and is owed once someone wins it.": in_pot,
        "They keep their seat, as a table needs two.": seat in night.seats and not sits_out,
    }
    label = ("Paid, and sit out" if sits_out else "Mark as paid") if lines else "Sit out"
    return Sheet(
        f"Cash out {name}",
        [
            *(payments or [verdict("All square", "Nothing to pay or collect", tone="good")]),
            *(small(note) for note, holds in notes.items() if holds),
        ],
        [
            None if seat in night.seats else button("Seat again", partial(desk.go, "seats")),
            # Keyed, so that a tap on its way cannot pay amounts that it never saw.
            button(label, cash_out, main=True, key=str(lines)) if lines or sits_out else None,
        ],
    )
