"""Quick entry: game or bonus, and one tap for each loser's points."""

from dataclasses import replace
from functools import partial

import flet as ft

from companion.game import Seat
from companion.money import show_euros
from companion.mythical import story
from companion.mythical.checks import check_points, most_points
from companion.mythical.entries import Hand, Holding
from companion.mythical.night import Night, coins_differ, losses, takings
from companion.mythical.packing import HAND_SIZE, MOST_CARDS
from companion.text import plural
from screens.frame.desk import Desk
from screens.frame.screen import MenuItem, Screen, Sheet
from screens.mythical.coins import has_payments_since
from screens.mythical.drafts import (
    HAND_DRAFTS,
    Coins,
    HandDraft,
    LooseRanks,
    Shown,
    discard_hand,
    entry_of,
    hand_draft,
    paid_before,
    show_cards_of,
)
from screens.mythical.seats import SeatRow, ask_who, row_gap, seat_rows, title_name
from screens.mythical.table import table
from screens.widgets.basics import button, column, small, tile, verdict
from screens.widgets.inputs import choice, stepper, tick
from screens.widgets.pads import number_pad

COINS_IN_A_CORRECTION: dict[Coins, str] = {
    "kept": "Coins as before",
    "full": "Paid in full",
    "none": "Not paid",
}
PAID_TWICE = ("Paid twice?", "These coins count on top of the payments in Settle up")


def hand(desk: Desk[Night]) -> Screen:
    draft = hand_draft(desk)
    if draft is None:
        return table(desk)
    night, entry = desk.state, entry_of(desk, draft)
    seat, is_whole = draft.current(night), not draft.missing(night)
    error = desk.refusal(entry) if is_whole else None
    save = partial(desk.save, entry, *HAND_DRAFTS) if is_whole and not error else None

    def count(points: int) -> None:
        check_points(points, draft.dealt(seat))
        desk.keep(draft.counted(Holding(seat, points, dealt=draft.dealt(seat))))

    def choose(chosen: Seat) -> None:
        if chosen == draft.winner:
            _show_cards(desk, draft, chosen)
        else:
            desk.keep(replace(draft, chosen=chosen))

    stakes = night.rules.stakes
    values = {
        False: f"Game {show_euros(stakes.game, short=True)}",
        True: f"Bonus {show_euros(stakes.bonus, short=True)}",
    }
    rows = [*_losers(night, draft, entry), _winner(night, draft, entry)]
    return Screen(
        title=f"{title_name(desk, draft.winner)} is out",
        subtitle=_status(desk, entry) if is_whole else f"Points left for {desk.name(seat)}?",
        body=[
            desk.refused(error) if error else None,
            verdict(*PAID_TWICE, tone="bad") if _may_pay_twice(desk, entry) else None,
            column(
                choice(
                    values,
                    draft.bonus_called,
                    lambda on: desk.keep(replace(draft, bonus_called=on)),
                ),
                seat_rows(desk, rows, choose, compact=True),
                gap=row_gap(desk),
            ),
            *_coins(desk, draft, entry),
        ],
        dock=[number_pad(range(most_points(draft.dealt(seat)) + 1), count, dimmed=(1,))],
        actions=[
            button("Add up", partial(_add_up, desk, seat)),
            button("From cards", partial(_show_cards, desk, draft, seat)),
            desk.save_button("Save hand", save),
        ],
        menu=[
            MenuItem("Someone else won", ft.Icons.SWAP_HORIZ, partial(_ask_winner, desk, draft)),
            MenuItem("Misdeal", ft.Icons.STYLE, partial(desk.ui.ask, partial(_misdeal, desk))),
            MenuItem(
                "Discard what is entered", ft.Icons.DELETE_OUTLINE, partial(discard_hand, desk)
            ),
        ],
        back=desk.table_route,
    )


def _status(desk: Desk[Night], entry: Hand) -> str:
    if coins_differ(desk.state, entry):
        return "Old coins stay: the difference is owed"
    # On a short screen the winner's own row is scrolled out of view.
    won = show_euros(takings(desk.state, entry))
    return f"{'Correcting hand' if desk.fixing else 'Hand'} {desk.state.hand_number} · wins {won}"


def _may_pay_twice(desk: Desk[Night], entry: Hand) -> bool:
    """Whether a correction adds coins to a hand that Settle up may already cover."""
    step = desk.fixing
    if step is None or not entry.coins or set(entry.coins) == set(step.entry.coins):
        return False
    return has_payments_since(desk, step)


def _losers(night: Night, draft: HandDraft, entry: Hand) -> list[SeatRow]:
    lost, current = losses(night, entry), draft.current(night)

    def line(seat: Seat) -> SeatRow:
        held, is_current = draft.holding(seat), seat == current
        if held is None:
            return SeatRow(seat, value="points?" if is_current else "", selected=is_current)
        notes = (
            plural(held.points, "point"),
            "from cards" if held.cards else "",
            f"dealt {held.dealt}" if held.dealt > HAND_SIZE else "",
        )
        return SeatRow(seat, " · ".join(filter(None, notes)), show_euros(-lost[seat]), is_current)

    return [line(seat) for seat in draft.losers(night)]


def _winner(night: Night, draft: HandDraft, entry: Hand) -> SeatRow:
    held = draft.holding(draft.winner)
    notes = ["cards checked" if held and held.cards else "tap to check cards"]
    if entry.bonus_called and not entry.bonus_paid:
        notes = ["Mythical card: no bonus"]
    elif night.pot:
        notes = [f"{show_euros(night.pot, short=True)} pot", *notes]
    won = show_euros(takings(night, entry), signed=True)
    return SeatRow(draft.winner, " · ".join(notes), won, tone="good")


def _coins(desk: Desk[Night], draft: HandDraft, entry: Hand) -> list[ft.Control | None]:
    def mark(coins: Coins) -> None:
        desk.keep(replace(draft, coins=coins))

    if paid_before(desk):
        return [
            choice(COINS_IN_A_CORRECTION, draft.coins, mark),
            small(desk.say(story.describe_coins(entry)))
            if coins_differ(desk.state, entry)
            else None,
        ]
    is_paid = draft.coins == "full"
    flip = partial(mark, "none" if is_paid else "full")
    lead = ft.Container(tick(is_paid), width=30)
    return [tile("Paid in coins", lead=lead, on_tap=flip, selected=is_paid, compact=True)]


def _add_up(desk: Desk[Night], seat: Seat) -> None:
    left = desk.draft(LooseRanks)
    if left is None or left.seat != seat:
        desk.keep(LooseRanks(seat))
    desk.go("ranks")


def _show_cards(desk: Desk[Night], draft: HandDraft, seat: Seat) -> None:
    held = draft.holding(seat)
    show_cards_of(desk, Shown(held.cards if held else (), seat, draft.deal))


def _ask_winner(desk: Desk[Night], draft: HandDraft) -> None:
    def crown(seat: Seat) -> None:
        desk.keep(replace(draft.without(seat, draft.winner), winner=seat, chosen=None))

    ask_who(desk, "Who went out?", map(SeatRow, draft.losers(desk.state)), crown)


def _misdeal(desk: Desk[Night]) -> Sheet:
    draft = hand_draft(desk)
    steppers = [_dealt(desk, draft, seat) for seat in desk.state.seats] if draft else []
    why = "A player who was dealt too many keeps them all, and needs a run to go out."
    done = button("Done", desk.ui.close_sheet, main=True)
    return Sheet("Cards dealt", [small(why), *steppers], [done])


def _dealt(desk: Desk[Night], draft: HandDraft, seat: Seat) -> ft.Control:
    def deal(cards: int) -> None:
        desk.keep(replace(draft.without(seat), misdealt=draft.misdealt | {seat: cards}))

    return stepper(desk.name(seat), draft.dealt(seat), range(HAND_SIZE, MOST_CARDS + 1), deal)
