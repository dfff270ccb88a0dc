"""Counting one player's hand in a series: by its loose ranks, or by all its cards."""

from dataclasses import replace
from functools import partial

import flet as ft

from companion.cards import RANK_NAMES, RANK_SIGNS
from companion.money import show_euros
from companion.mythical.checks import check_loose
from companion.mythical.entries import FalseOut, Holding
from companion.mythical.hands import loose_points
from companion.mythical.night import Night, count_cards, losses
from companion.mythical.packing import HAND_SIZE
from companion.mythical.verdicts import verdict
from companion.text import plural
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.mythical.drafts import (
    HAND_DRAFTS,
    HandDraft,
    LooseRanks,
    Shown,
    begin_hand,
    discard_hand,
    entry_of,
    hand_draft,
)
from screens.mythical.grouping import grouping_screen
from screens.mythical.hand import hand
from screens.mythical.melds import cards_screen, open_grouping
from screens.mythical.seats import title_name
from screens.widgets.basics import button, panel, small, text, tile
from screens.widgets.cards import Face, fan
from screens.widgets.pads import rank_pad


def ranks(desk: Desk[Night]) -> Screen:
    draft, loose = hand_draft(desk), desk.draft(LooseRanks)
    if draft is None or loose is None or loose.seat not in draft.losers(desk.state):
        return hand(desk)
    dealt = draft.dealt(loose.seat)
    holding = Holding(loose.seat, loose_points(loose.ranks), dealt=dealt)
    counted = draft.counted(holding)

    def add(rank: int) -> None:
        check_loose((*loose.ranks, rank), dealt)
        desk.keep(replace(loose, ranks=(*loose.ranks, rank)))

    faces = [Face(RANK_SIGNS[rank], spoken=RANK_NAMES[rank]) for rank in loose.ranks]
    sums = " + ".join(str(loose_points([rank])) for rank in loose.ranks)
    owed = losses(desk.state, entry_of(desk, counted))[loose.seat]
    return Screen(
        title=f"{title_name(desk, loose.seat)}’s loose cards",
        body=[
            panel(
                text("Tap each card that is in no meld", bold=True),
                small(
                    "Leave out one pair, or two cards of a run, if the Mythical card melds them."
                ),
            ),
            fan(faces) if faces else None,
            tile(plural(holding.points, "point"), sums, value=show_euros(-owed)),
        ],
        dock=[rank_pad(add, partial(desk.keep, replace(loose, ranks=loose.ranks[:-1])), across=5)],
        actions=[button("Accept", partial(_accept, desk, counted, LooseRanks), main=True)],
        back=desk.route_to("hand"),
    )


def cards(desk: Desk[Night]) -> Screen:
    shown, draft = _showing(desk)
    if shown is None:
        return hand(desk)
    dealt = draft.dealt(shown.seat) if draft else HAND_SIZE
    found = verdict(shown.cards, distinct_suits=desk.state.rules.distinct_suits, dealt=dealt)
    must_be_out = draft is None or draft.winner == shown.seat
    if len(shown.cards) < dealt:
        finish = button("Accept", None)
    elif must_be_out and not found.is_out:
        finish = _false_out(desk, shown)
    else:
        label = "Accept" if draft else "Score the hand"
        finish = button(label, partial(_accept_cards, desk, shown, draft), main=True)
    others = draft.without(shown.seat).holdings if draft else ()
    return cards_screen(
        desk,
        shown,
        found,
        title=f"{title_name(desk, shown.seat)}’s hand",
        actions=[button("Own grouping", partial(open_grouping, desk, shown)), finish],
        back=desk.route_to("hand" if draft else ""),
        dealt=dealt,
        others=[(held.seat, held.cards) for held in others],
        must_be_out=must_be_out,
    )


def grouping(desk: Desk[Night]) -> Screen:
    shown, draft = _showing(desk)
    if shown is None or not shown.cards:
        return cards(desk)
    return grouping_screen(
        desk,
        shown,
        desk.route_to("cards"),
        distinct_suits=desk.state.rules.distinct_suits,
        dealt=draft.dealt(shown.seat) if draft else HAND_SIZE,
    )


def _showing(desk: Desk[Night]) -> tuple[Shown | None, HandDraft | None]:
    """The cards on the pad, and the hand that they belong to unless they are only a call."""
    shown = desk.draft(Shown)
    if shown is None or shown.seat not in desk.state.seats:
        return None, None
    if shown.is_call:
        return shown, None
    draft = hand_draft(desk)
    return (shown, draft) if draft else (None, None)


def _accept(desk: Desk[Night], draft: HandDraft, used: type) -> None:
    desk.keep(draft)
    desk.drop(used)
    desk.go("hand")


def _accept_cards(desk: Desk[Night], shown: Shown, draft: HandDraft | None) -> None:
    if draft is None:
        draft = begin_hand(desk, shown.seat)
        # By way of the table, which is where Back should then lead.
        desk.go()
    _accept(desk, draft.counted(count_cards(desk.state.rules, shown.seat, shown.cards)), Shown)


def _false_out(desk: Desk[Night], shown: Shown) -> ft.Control:
    entry = FalseOut(shown.seat)
    if desk.fixing:
        return button("Accept", None)
    if shown.seat in desk.state.false_outs:
        return button("Play on", partial(discard_hand, desk), main=True)
    used = (Shown,) if shown.is_call else HAND_DRAFTS
    return desk.save_button("Record false out", partial(desk.save, entry, *used))
