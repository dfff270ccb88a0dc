"""The screens for Sirens, in the shape that every game has."""

from collections.abc import Callable

from companion.sirens.entries import Entry, GiveSailor, Round, RoundByCards, RoundByWinner, Rules
from companion.sirens.series import State
from companion.text import plural
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.games import GameScreens, Standing
from screens.sirens import deck, guide, rounds
from screens.sirens.draft import draft_of
from screens.sirens.recap import last_round
from screens.sirens.referee import flow_toggle, referee
from screens.sirens.table import SailorDraft, ruling, table

Page = Callable[[Desk[State]], Screen]


def _while_playing(page: Page) -> Page:
    """Back, or another phone's last round, can leave a page open on a game that is over."""
    return lambda desk: page(desk) if desk.is_playing else table(desk)


def _edit(desk: Desk[State], entry: Entry) -> str | None:
    if isinstance(entry, GiveSailor):
        desk.keep(SailorDraft(entry.seat, entry.note))
        return "ruling"
    if not isinstance(entry, Round):
        return None
    desk.keep(draft_of(entry, desk.state.seats))
    if isinstance(entry, RoundByWinner):
        desk.keep(rounds.Outcome(entry.winner))
        return "winner"
    return "songs" if isinstance(entry, RoundByCards) else "pad"


SCREENS: GameScreens[State, Entry, Rules] = GameScreens(
    pages={
        "": table,
        "songs": _while_playing(rounds.songs),
        "pad": _while_playing(rounds.scorepad),
        "winner": _while_playing(rounds.winner),
        "guide": _while_playing(guide.guide),
        "roots": _while_playing(guide.roots),
        "ruling": _while_playing(ruling),
        "last": last_round,
        **deck.PAGES,
    },
    referee={"": referee, **deck.PAGES},
    rules_editor=lambda rules, _, change: [flow_toggle(rules, change)],
    edit=_edit,
    standings=lambda state: [
        Standing(seat, plural(won, "Sailor")) for seat, won in state.sailors.items()
    ],
    seating_hint="Tap the two players.",
)
