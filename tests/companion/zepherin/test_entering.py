"""What the rules tell a screen while cards are being entered."""

import pytest

from companion.cards import Card, parse_cards
from companion.zepherin import helpful_cards
from companion.zepherin.contracts import contract_of, numbered
from companion.zepherin.declared import judge_declared
from companion.zepherin.entries import LayOff, Swap
from companion.zepherin.plays import plays_on
from companion.zepherin.wording import show_helpful
from tests.companion.zepherin.table import game, lay, play, refusal


@pytest.mark.parametrize(
    ("groups", "number", "wanted"),
    [
        (["7H 7S JK"], 2, True),
        (["5H 6H 7H"], 2, False),
        (["7H 7S JK", "5H 6H 7H 8H"], 2, False),
        (["7H 7S 7D"], 4, False),
    ],
)
def test_the_next_card_begins_a_meld_once_the_last_is_good(groups, number, wanted):
    assert judge_declared(map(parse_cards, groups), numbered(number)).wants_another is wanted


def test_a_meld_that_could_grow_into_a_longer_one_stays_open():
    contract = contract_of(sets=[3, 4])
    assert not judge_declared([parse_cards("7H 7S 7D")], contract).wants_another
    assert judge_declared([parse_cards("7H 7S 7D 7C")], contract).wants_another


def test_without_a_contract_any_legal_meld_will_do():
    assert judge_declared([parse_cards("3H 4H 5H 6H 7H")], None).is_complete
    assert judge_declared([parse_cards("3H JK JK")], None).refusal.rule == "Z4"


def test_a_card_may_be_added_to_a_set_or_swapped_for_its_wild():
    state = play(game(10, 1, steals=True), lay(0, "7H 7S 7C JK JK", "9H 9S 9C 9D 9D"))
    added, swap = LayOff(0, 0, Card.D7), Swap(0, 4, Card.D7)
    assert plays_on(state, 0, 0, Card.D7, True) == (added, swap)
    assert plays_on(state, 0, 0, Card.D7, False) == (added,)
    assert plays_on(state, 1, 0, Card.D7, True) == (swap,)
    assert refusal(plays_on, state, 0, 0, Card.D8, True).startswith("Z3")
    assert refusal(plays_on, state, 1, 0, Card.D8, True).startswith("Z12")
    assert refusal(plays_on, state, 1, 1, Card.H9, True).startswith("Z8")


def test_helpful_cards_are_told_in_few_words():
    helpful = helpful_cards(parse_cards("7H 7S 4C 5C 6C"), 2)
    assert show_helpful(helpful) == "any wild, 3♣, any 7"
