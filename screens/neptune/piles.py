"""Scoring a game from its counted piles: one tap a player."""

from dataclasses import dataclass
from functools import partial

from companion import Refusal, RuleError
from companion.game import Seat
from companion.neptune import scorepad, wording
from companion.neptune.entries import Pile, Piles
from companion.neptune.ranks import cards_in_play
from companion.neptune.series import State, apply
from companion.text import plural
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.neptune.seats import Look, is_short, ring
from screens.widgets.basics import button, verdict
from screens.widgets.pads import number_pad


@dataclass(frozen=True)
class Counted:
    piles: tuple[Pile, ...] = ()
    # The seat that was tapped, to go before the next one without a pile.
    chosen: Seat | None = None


def piles(desk: Desk[State]) -> Screen:
    state, fixed = desk.state, desk.fixing and desk.fixing.entry
    draft = desk.draft(Counted) or Counted(fixed.piles if isinstance(fixed, Piles) else ())
    given = {pile.seat: pile.cards for pile in draft.piles}
    counts = {seat: given[seat] for seat in state.seats if seat in given}
    waiting = (seat for seat in state.seats if seat not in counts)
    current = draft.chosen if draft.chosen in state.seats else next(waiting, None)
    entry = scorepad.piles_entry(state, counts)
    is_complete = len(counts) == len(state.seats)

    def count(cards: int) -> None:
        if current is None:
            raise Refusal("Tap a player to change their pile.")
        desk.keep(Counted(scorepad.piles_entry(state, {**counts, current: cards}).piles))

    def look(seat: Seat) -> Look:
        total = f"total {state.standings[seat] + counts.get(seat, 0)}"
        return Look(
            seat,
            desk.name(seat),
            counts=f"tracked {state.table.piles[seat]}"
            if state.table and seat not in counts
            else total,
            value=str(counts.get(seat, "?" if seat == current else "")),
            selected=seat == current,
        )

    save, uncounted = None, scorepad.cards_uncounted(state, counts)
    try:
        scorepad.check_counts(state, counts)
    except RuleError as error:
        word = desk.refused(error)
    else:
        word = verdict("Tap the number of cards in each pile", f"{uncounted} not yet counted")
        if is_complete:
            save = partial(desk.save, entry, Counted)
            word = verdict(
                desk.say(wording.tell_game(state.game_number, counts)),
                desk.say(wording.headline(apply(state, entry))),
                tone="good",
            )
    most = cards_in_play(len(state.seats))
    room = uncounted + (0 if current is None else counts.get(current, 0))
    # Only the keys of a pile that is being entered can be too large.
    too_many = range(0) if current is None else range(room + 1, most + 1)
    # On a short screen the keys make way for the verdict, once every pile is in.
    has_keys = current is not None or desk.ui.is_landscape or not is_short()
    return Screen(
        title="Piles" if current is None else f"{desk.name(current)}’s pile",
        subtitle=f"Game {state.game_number} · {most - uncounted} of {plural(most, 'card')}",
        body=[
            ring([*map(look, state.seats)], lambda seat: desk.keep(Counted(entry.piles, seat))),
            word,
        ],
        dock=[number_pad(range(most + 1), count, too_many) if has_keys else None],
        actions=[
            button("Clear", partial(desk.keep, Counted()) if counts else None),
            desk.save_button("Save game", save),
        ],
        back=desk.table_route,
    )
