import random
import re
from dataclasses import asdict, astuple, replace
from itertools import permutations

import pytest

from companion import RuleError
from companion.sirens import SongCard, score_song
from companion.sirens.root import best_order, check_root, find_root
from companion.sirens.song import read_song
from tests.cases import load_cases
from tests.companion.sirens.play import random_card, random_cards


def song(colours, **features):
    """Cards that each prefer the next colour. `sun={0: True}` gives the first card a sun."""
    return tuple(
        SongCard(
            int(colour),
            (int(colour) + 1) % 4,
            **{name: values[at] for name, values in features.items() if at in values},
        )
        for at, colour in enumerate(colours)
    )


def judge(cards, keeps_counting):
    """The scoring again, by pattern matching on text, sharing nothing with the referee."""
    colours = "".join(str(card.colour) for card in cards)
    parts = [cards[found.start() : found.end()] for found in re.finditer(r"(.)\1*", colours)]
    steps = "".join(
        "y" if parts[at][-1].flows_to == parts[at + 1][0].colour else " "
        for at in range(len(parts) - 1)
    )
    streaks = [steps.count("y")] if keeps_counting else map(len, steps.split())
    counted = parts if len(parts) > 2 else []
    edges = " ".join(f"{card.left_charm}|{card.right_charm}" for card in cards)
    return (
        sum(card.hearts for card in cards),
        sum(len(part) for part in counted for _ in part),
        sum(3 for part in counted if any(a.sun and b.moon for a in part for b in part)),
        sum(streak * (streak + 1) // 2 for streak in streaks),
        sum(map(int, re.findall(r"(\d) \1", edges))),
    )


def refusal(function, *args):
    with pytest.raises(RuleError) as raised:
        function(*args)
    return raised.value


@pytest.mark.parametrize("case", load_cases("sirens")["songs"], ids=lambda case: case["why"])
def test_worked_cases(case):
    assert asdict(score_song([SongCard(**card) for card in case["cards"]])) == case["score"]


@pytest.mark.parametrize("colours", ["", "01230", "0123012"])
def test_s1_a_song_is_six_cards(colours):
    assert refusal(score_song, song(colours)).rule == "S1"


def test_s1_a_root_is_three_cards():
    assert refusal(check_root, song("012301"), song("01")).rule == "S1"


def test_s2_only_orders_that_keep_the_root_are_accepted():
    cards = song("000000", hearts={at: at for at in range(6)})
    accepted = 0
    for order in permutations(cards):
        at = "".join(str(card.hearts) for card in order).find("012")
        if at < 0:
            assert refusal(check_root, order, cards[:3]).rule == "S2"
        else:
            check_root(order, cards[:3])
            assert find_root(order, cards[:3]) == at
            accepted += 1
    assert accepted == 24


def test_s2_a_missing_root_card_is_named():
    assert "Card 3 of the root is missing" in str(refusal(check_root, song("012222"), song("010")))


def test_s2_look_alike_cards_are_no_duplicates():
    assert score_song(song("010101")).parts == 6
    assert find_root(song("000122"), song("001")) == 1


@pytest.mark.parametrize(
    "fault",
    [
        {"colour": 4},
        {"colour": -1},
        {"flows_to": 4},
        {"hearts": -1},
        {"hearts": 10},
        {"left_charm": 5},
        {"right_charm": -1},
        {"left_charm": 1, "right_charm": 2},
    ],
)
def test_s3_a_card_that_cannot_exist_is_refused_by_its_place(fault):
    error = refusal(score_song, (*song("01230"), replace(SongCard(0, 1), **fault)))
    assert error.rule == "S3"
    assert str(error).startswith("Card 6 of the song")


def test_s3_one_card_may_hold_sun_and_moon():
    assert score_song(song("012301", sun={2: True}, moon={2: True})).eclipse == 3


def test_s5_parts_score_their_size_squared():
    assert score_song(song("000110")).parts == 9 + 4 + 1


def test_s5_two_parts_lose_parts_and_eclipse_but_not_flow_or_charm():
    cards = song("000111", sun={0: True}, moon={1: True}, right_charm={2: 4}, left_charm={3: 4})
    assert astuple(score_song(cards)) == (0, 0, 0, 1, 4)


def test_s6_sun_and_moon_must_share_a_part():
    assert score_song(song("001122", sun={1: True}, moon={2: True})).eclipse == 0
    assert score_song(song("001122", sun={0: True, 5: True}, moon={1: True, 4: True})).eclipse == 6


def test_s7_five_flows_in_a_row_score_fifteen():
    assert score_song(song("012301")).flow == 15


def test_s7_the_house_rule_keeps_counting_after_a_break():
    assert score_song(song("012012")).flow == 1 + 2 + 1 + 2
    assert score_song(song("012012"), flow_keeps_counting=True).flow == 1 + 2 + 3 + 4


def test_s8_a_charm_scores_once_and_never_round_the_ends():
    cards = song("012301", right_charm={1: 2, 5: 4}, left_charm={2: 2, 0: 4})
    assert score_song(cards).charm == 2


def test_a_reading_says_where_each_point_is():
    cards = song("001211", sun={0: True}, moon={1: True}, right_charm={3: 2}, left_charm={4: 2})
    reading = read_song(cards)
    assert [(part.start, part.stop, part.points, part.eclipse) for part in reading.parts] == [
        (0, 2, 4, 3),
        (2, 3, 1, 0),
        (3, 4, 1, 0),
        (4, 6, 4, 0),
    ]
    assert reading.flows == ((1, 1), (2, 2))
    assert reading.charms == ((3, 2),)


@pytest.mark.parametrize("keeps_counting", [False, True])
def test_whole_and_unfinished_songs_score_as_the_judge_says(keeps_counting):
    rng = random.Random(1)
    for count in [*range(6), *[6] * 6] * 400:
        cards = random_cards(rng, count)
        score = read_song(cards, flow_keeps_counting=keeps_counting).score
        assert astuple(score) == judge(cards, keeps_counting)


@pytest.mark.parametrize("keeps_counting", [False, True])
@pytest.mark.parametrize("rooted", [False, True])
def test_the_best_order_is_the_best_that_the_judge_finds(rooted, keeps_counting):
    rng = random.Random(2)
    for _ in range(20):
        cards = tuple(rng.choices([random_card(rng) for _ in range(9)], k=6))
        at = rng.randrange(4)
        root = cards[at : at + 3] if rooted else ()
        points = {
            order: sum(judge(order, keeps_counting)[1:])
            for order in permutations(cards)
            if any(order[start : start + len(root)] == root for start in range(4))
        }
        best = best_order(cards, root, flow_keeps_counting=keeps_counting)
        assert points[best] == max(points.values())
        assert best_order(best, root, flow_keeps_counting=keeps_counting) == best
