"""The cheapest way to meld a packed hand.

Once the cards for sets are chosen, each suit makes its runs alone. So the search tries each choice
of sets and looks up the best runs of each suit. Only single ranks and single suits are cached.

The Mythical card needs no search of its own: it is one more card, tried as each card it might be.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TypeVar

from companion.cards import RANKS
from companion.mythical.packing import (
    ACES,
    COST,
    DIGIT,
    EVERY_CARD,
    EVERY_RANK,
    LANE,
    ONE_SUIT,
    lowest,
    unpack,
)

SHORTEST_MELD = 3
LARGEST_SET = 4

Item = TypeVar("Item")

_RUNS_OF_5_4_3 = (0x11111, 0x1111, 0x111)
_HEARTS, _CLUBS, _DIAMONDS = LANE, 2 * LANE, 3 * LANE
_ONE_RANK = ACES * 0xF
# A digit that counts a rank's cards reaches 8 when it is given 5 more and has three, or 6 and two.
_FIVES, _SIXES, _EIGHTS = EVERY_RANK * 5, EVERY_RANK * 6, EVERY_RANK * 8
_RUNNABLE = 8


def cheapest(hand: int, distinct_suits: bool, needs_run: bool = False) -> tuple[int, int]:
    """The least that the loose cards can cost, and the cards that then stay out of sets.

    With `needs_run`, a hand that is all in sets does not count as costing nothing.
    """
    in_runs, set_ranks = _meldable(hand)
    marked = hand | in_runs * _RUNNABLE
    rests = [hand]
    for shift in _shifts(set_ranks):
        before, rests = rests, []
        for taken in _set_choices(marked >> shift & _ONE_RANK, distinct_suits):
            taken <<= shift
            for rest in before:
                rests.append(rest - taken)
    least, best = 1 << 16, hand
    for rest in rests:
        cost = _cost_with_runs(rest)
        if cost < least and (rest or not needs_run):
            least, best = cost, rest
            if not cost:
                break
    return least, best


def cheapest_with_mythical(
    hand: int, distinct_suits: bool, needs_run: bool = False
) -> tuple[int, int, int]:
    """As `cheapest`, and then the Mythical card, which is 0 unless it lowers the cost."""
    least, best = cheapest(hand, distinct_suits, needs_run)
    mythical = 0
    for extra in _stand_ins(hand, distinct_suits) if least else ():
        if _stray_cost(hand + extra) >= least:
            continue
        # An extra card that stayed loose would raise the cost, so one that lowers it is in a meld.
        cost, rest = cheapest(hand + extra, distinct_suits, needs_run)
        if cost < least:
            least, best, mythical = cost, rest, extra
            if not cost:
                break
    return least, best, mythical


@lru_cache(maxsize=1 << 16)
def best_runs(suit: int) -> tuple[int, tuple[int, ...]]:
    """The least that one suit's cards cost with runs alone, and those runs."""
    if not suit:
        return 0, ()
    first = lowest(suit)
    cost, runs = best_runs(suit - first)
    best = cost + COST[RANKS[first.bit_length() // DIGIT]], runs
    held = suit | suit >> 1
    for shape in _RUNS_OF_5_4_3:
        run = shape * first
        if held & run == run:
            cost, runs = best_runs(suit - run)
            if cost < best[0]:
                best = cost, (run, *runs)
    return best


def deal_sets(cards: Sequence[Item]) -> list[Sequence[Item]]:
    """Deal one rank's cards, sorted by suit, into the fewest sets. That keeps twins apart."""
    count = -(-len(cards) // LARGEST_SET)
    return [cards[first::count] for first in range(count)]


def _meldable(hand: int) -> tuple[int, int]:
    """A 1 for each card that some run could use, and an 8 for each rank that could make a set."""
    held = (hand | hand >> 1) & EVERY_CARD
    starts = held & held >> DIGIT & held >> 2 * DIGIT
    # The remainder adds the four lanes together, which counts the cards of each rank.
    return starts | starts << DIGIT | starts << 2 * DIGIT, (hand % ONE_SUIT + _FIVES) & _EIGHTS


def _cost_with_runs(cards: int) -> int:
    return (
        best_runs(cards & ONE_SUIT)[0]
        + best_runs(cards >> _HEARTS & ONE_SUIT)[0]
        + best_runs(cards >> _CLUBS & ONE_SUIT)[0]
        + best_runs(cards >> _DIAMONDS)[0]
    )


def _stray_cost(hand: int) -> int:
    """What the cards that fit no meld cost, which no layout can beat."""
    in_runs, set_ranks = _meldable(hand)
    return _cost_with_runs(hand & ~((in_runs | set_ranks // 8 * ACES) * 0xF))


@cache
def _set_choices(rank: int, distinct_suits: bool) -> tuple[int, ...]:
    """The ways worth trying to put one rank's cards, shifted down to the aces, into sets.

    A card that no run could use has nothing better to do. So of the choices that take the same
    cards away from runs, only the largest matters.
    """
    runnable = (rank // _RUNNABLE & ACES) * 0xF
    copies = [
        [count << lane for count in range((rank >> lane) % _RUNNABLE + 1)]
        for lane in (0, _HEARTS, _CLUBS, _DIAMONDS)
    ]
    largest: dict[int, int] = {}
    for taken in sorted(map(sum, product(*copies)), key=lambda cards: -(cards % ONE_SUIT)):
        if taken & runnable not in largest and _makes_sets(taken, distinct_suits):
            largest[taken & runnable] = taken
    return tuple(largest.values())


@cache
def _makes_sets(rank: int, distinct_suits: bool) -> bool:
    return all(
        len(cards) >= SHORTEST_MELD and not (distinct_suits and len(set(cards)) < len(cards))
        for cards in deal_sets(unpack(rank))
    )


@cache
def _shifts(ranks: int) -> tuple[int, ...]:
    """How far up a lane each of the flagged ranks is."""
    return tuple(shift for shift in range(0, LANE, DIGIT) if ranks >> shift & 0xF)


def _stand_ins(hand: int, distinct_suits: bool) -> Iterator[int]:
    """Each card that would make a meld with two of those held."""
    held = (hand | hand >> 1) & EVERY_CARD
    below, above = held >> DIGIT, held << DIGIT
    cards = (below & below >> DIGIT | below & above | above & above << DIGIT) & EVERY_CARD
    for shift in _shifts((hand % ONE_SUIT + _SIXES) & _EIGHTS):
        suits = ACES << shift
        # Any one suit will do unless suits must differ, and a missing one reads best.
        cards |= suits if distinct_suits else lowest(suits & ~held or suits)
    while cards:
        card = cards & -cards
        yield card
        cards -= card
