"""Turning a saved entry back into the drafts that would make it."""

from companion.game import ChooseDealer
from companion.zepherin import plays, ways_to_lay
from companion.zepherin.entries import EndRound, Entry, GoOut, Lay, LayOff, MovePeg, SetPegs, Steal
from companion.zepherin.melds import Meld
from companion.zepherin.state import State
from screens.frame.desk import Desk
from screens.zepherin.groups import Group
from screens.zepherin.pegs import Paper, PegRuling
from screens.zepherin.table import Ticks
from screens.zepherin.turn import Adding, Laying, Stealing, choose_player, turn_of


def edit(desk: Desk[State], entry: Entry) -> str | None:
    match entry:
        case EndRound():
            desk.keep(Ticks(entry.laid))
            return ""
        case GoOut():
            return ""
        case Lay():
            choose_player(desk, entry.seat)
            desk.keep(Laying(tuple(map(_group, entry.melds))))
            return "lay"
        case LayOff():
            choose_player(desk, entry.seat)
            ends = plays.lay_off_choices(turn_of(desk).state, entry.seat, entry.onto, entry.card)
            desk.keep(Adding(entry.onto, entry.card, ends.index(entry)))
            return "add"
        case Steal():
            desk.keep(Stealing(entry.swap))
            return edit(desk, entry.play)
        case SetPegs():
            desk.keep(Paper(entry.pegs[0].seat, entry.pegs))
            return "pegs"
        case MovePeg():
            desk.keep(PegRuling(entry.seat, entry.contract, entry.note))
            return "ruling"
        case ChooseDealer():
            return "dealer"
    return None


def _group(meld: Meld) -> Group:
    faces = [way.stands_for for way in ways_to_lay(meld.cards, half_wild=True)]
    return Group(meld.cards, faces.index(meld.stands_for))
