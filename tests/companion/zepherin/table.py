"""Short ways to set a game up."""

import pytest

from companion import RuleError
from companion.cards import parse_cards
from companion.text import name_seats
from companion.zepherin import Meld
from companion.zepherin.entries import Lay, Peg, Rules, SetPegs
from companion.zepherin.game import GAME


def meld(text):
    return Meld(parse_cards(text))


def lay(seat, *melds):
    return Lay(seat, tuple(map(meld, melds)))


def play(state, *entries):
    for entry in entries:
        GAME.check(state, entry)
        state = GAME.apply(state, entry)
    return state


def game(*pegs, **rules):
    """A game with one player on each of these contracts."""
    state = GAME.start(tuple(range(len(pegs))), Rules(**rules))
    return play(state, SetPegs(tuple(Peg(seat, peg) for seat, peg in enumerate(pegs))))


def named(text):
    return name_seats(text, ["Ann", "Ben", "Cal", "Dee"])


def refusal(function, *args, **options):
    """The refusal, as "Z4: ..."."""
    with pytest.raises(RuleError) as caught:
        function(*args, **options)
    return f"{caught.value.rule}: {named(str(caught.value))}"
