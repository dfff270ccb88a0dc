"""A plain judge that shares nothing with the solver: it tries every subset as a meld."""

from functools import cache
from itertools import combinations


def cost(card):
    return 10 if card.rank == 1 or card.rank > 10 else card.rank


def kind_of(cards, imagined, distinct_suits):
    """Whether real cards and `imagined` more make a "set", a "run" or nothing."""
    size = len(cards) + imagined
    ranks, suits = {card.rank for card in cards}, {card.suit for card in cards}
    if size in (3, 4) and len(ranks) == 1 and (len(suits) == len(cards) or not distinct_suits):
        return "set"
    in_sequence = len(ranks) == len(cards) and max(ranks) - min(ranks) < size
    return "run" if size in (3, 4, 5) and len(suits) == 1 and in_sequence else None


def least_cost(cards, mythical_card, distinct_suits=False, needs_run=False):
    @cache
    def search(left, spare, needs_run):
        if not left:
            return 1000 if needs_run else 0
        first, others = left[0], left[1:]
        least = cost(first) + search(others, spare, needs_run)
        related = [card for card in others if card.rank == first.rank or card.suit == first.suit]
        for size in range(1, 5):
            for partners in set(combinations(related, size)):
                for imagined in range(spare + 1):
                    if kind := kind_of((first, *partners), imagined, distinct_suits):
                        rest = list(others)
                        for card in partners:
                            rest.remove(card)
                        still = needs_run and kind != "run"
                        least = min(least, search(tuple(rest), spare - imagined, still))
        return least

    return search(tuple(sorted(cards)), int(mythical_card), needs_run)


def is_out(cards, mythical_card, distinct_suits=False):
    return least_cost(cards, mythical_card, distinct_suits, needs_run=len(cards) > 10) == 0
