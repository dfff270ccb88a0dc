"""The screens for Sirens, in the shape that every game has."""

from companion.sirens.entries import Entry, GiveSailor, Round, RoundByCards, RoundByWinner, Rules
from companion.sirens.series import State
from screens.frame.desk import Desk
from screens.games import GameScreens
from screens.sirens import deck, guide, rounds
from screens.sirens.draft import draft_of
from screens.sirens.recap import last_round
from screens.sirens.referee import flow_toggle, referee
from screens.sirens.table import SailorDraft, ruling, standings, table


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
        "songs": rounds.songs,
        "pad": rounds.scorepad,
        "winner": rounds.winner,
        "guide": guide.guide,
        "roots": guide.roots,
        "ruling": ruling,
        "last": last_round,
        **deck.PAGES,
    },
    after_the_end=("last", *deck.PAGES),
    referee={"": referee, **deck.PAGES},
    rules_editor=lambda rules, change: [flow_toggle(rules, change)],
    edit=_edit,
    standings=standings,
    seating_hint="Tap the two players.",
)
