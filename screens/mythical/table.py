"""The table: the balances, the pot, and a tap on whoever went out."""

from functools import partial

import flet as ft

from companion.cards import parse_cards
from companion.game import Seat
from companion.money import show_euros
from companion.mythical import arrange, story
from companion.mythical.night import Night
from screens.frame.desk import Desk
from screens.frame.screen import MenuItem, Screen
from screens.frame.table import result_screen, table_screen
from screens.mythical.calls import standing_calls
from screens.mythical.coins import last_hand_row
from screens.mythical.drafts import Shown, begin_hand, deal_of, show_cards_of, unfinished_winner
from screens.mythical.melds import draw_layout
from screens.mythical.money import ask_to_cash_out, ask_who_leaves
from screens.mythical.pot import pot_tile
from screens.mythical.seats import SeatRow, ask_who, is_cramped, row_gap, seat_rows
from screens.widgets import theme
from screens.widgets.basics import button, column, heading, panel, present, small, text
from screens.widgets.charts import line_chart

# The chart takes what is left by the header, the pot, the buttons and each row.
FIXED_HEIGHT, SEAT_HEIGHT, ROW_HEIGHT = 216, 62, 50
LOWEST_CHART, TALLEST_CHART = 70, 540
ROOM_FOR_CARDS, ROOM_FOR_STAKES = 210, 360
WINNING_HAND = parse_cards("QS QH QD 6H 7H 8H 9H 10H KS KD")
PAGES_IN_MENU = (
    ("False out", ft.Icons.BLOCK, "false_out"),
    ("Late call", ft.Icons.HOURGLASS_BOTTOM, "late_call"),
    ("Change dealer", ft.Icons.SWAP_HORIZ, "dealer"),
    ("Table ruling", ft.Icons.GAVEL, "ruling"),
)


def table(desk: Desk[Night]) -> Screen:
    night = desk.state
    settle = partial(desk.go, "settle")
    if not desk.is_playing:
        chart = _chart(desk, 150) if night.history else None
        return result_screen(desk, body=[chart], actions=[button("Settle", settle, main=True)])

    def went_out(seat: Seat) -> None:
        begin_hand(desk, seat)
        desk.go("hand")

    seats = seat_rows(desk, (_balance(desk, seat) for seat in night.seats), went_out)
    # Redo takes a button's width from the header.
    is_narrow = desk.ui.size[0] - theme.TARGET * bool(desk.table.undone) < ROOM_FOR_STAKES
    actions = [
        button("Mix", partial(desk.go, "mix"), expand=2),
        button("Check a hand", partial(_ask_whose_hand, desk), expand=3),
        button("Settle", settle, expand=2),
    ]
    return table_screen(
        desk,
        story.show_stakes(night.rules.stakes, short=is_narrow),
        body=_body(desk),
        dock=[column(heading("Who went out?"), seats, margin=ft.Margin.symmetric(horizontal=2))],
        actions=() if desk.fixing else actions,
        menu=[
            *(MenuItem(label, icon, partial(desk.go, to)) for label, icon, to in PAGES_IN_MENU),
            MenuItem("Cash out", ft.Icons.PAYMENTS, partial(ask_who_leaves, desk)),
        ],
    )


def _body(desk: Desk[Night]) -> list[ft.Control | None]:
    night = desk.state
    away = [_balance(desk, seat) for seat in night.balances if seat not in night.seats]
    calls, last_hand = standing_calls(desk), present([last_hand_row(desk)])
    rows = ROW_HEIGHT * (len(away) + len(last_hand)) + SEAT_HEIGHT * len(calls)
    seat_height = theme.TARGET + row_gap(desk) if is_cramped(desk) else SEAT_HEIGHT
    seats = 0 if desk.ui.is_landscape else seat_height * len(night.seats)
    height = min(
        max(int(desk.ui.size[1]) - FIXED_HEIGHT - seats - rows, LOWEST_CHART), TALLEST_CHART
    )
    return [
        *calls,
        pot_tile(night.pot, len(night.mixes)),
        seat_rows(desk, away, partial(ask_to_cash_out, desk), compact=True) if away else None,
        _chart(desk, height) if night.history else _first_deal(desk, height),
        *last_hand,
    ]


def _balance(desk: Desk[Night], seat: Seat) -> SeatRow:
    night = desk.state
    is_unfinished = seat == unfinished_winner(desk)
    notes = ["half entered: tap to finish"] if is_unfinished else story.seat_notes(night, seat)
    return SeatRow(
        seat,
        " · ".join(notes),
        show_euros(night.balances[seat], signed=True),
        selected=is_unfinished or None,
    )


def _chart(desk: Desk[Night], height: int) -> ft.Control:
    lines = {seat: desk.state.balance_line(seat) for seat in desk.state.balances}
    return line_chart(lines, "Chart of the balances after each hand", height)


def _first_deal(desk: Desk[Night], height: int) -> ft.Control:
    return panel(
        text("Lowest cut deals ten cards each", bold=True),
        draw_layout(arrange(WINNING_HAND)) if height >= ROOM_FOR_CARDS else None,
        small("The first to meld them all is out. Then tap that player’s name below."),
        button("Change dealer", partial(desk.go, "dealer"), expand=None),
    )


def _ask_whose_hand(desk: Desk[Night]) -> None:
    def check(seat: Seat) -> None:
        show_cards_of(desk, Shown(seat=seat, deal=deal_of(desk.state), is_call=True))

    ask_who(desk, "Who called “out”?", map(SeatRow, desk.state.seats), check)
