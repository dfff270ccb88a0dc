"""A plain judge that lists every legal meld card by card. It shares no logic with the referee."""

from collections import Counter
from functools import cache
from itertools import combinations

from companion.cards import Card

ORDER = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
WILD = "*"
DECKS = [card for card in Card for _ in range(4 if card == "JK" else 2)]


def plain(cards):
    return ["*" if card == "JK" or card[0] == "2" else str(card) for card in cards]


@cache
def legal_melds(shape, size, half_wild):
    """Every legal meld: a run in its order, and a set sorted."""
    counts = [n for n in range(size) if n < size - n or (half_wild and n == size - n)]
    melds = set()
    if shape == "set":
        for rank in set(ORDER) - {"2"}:
            eight = sorted(rank + suit for suit in "SHCD" * 2)
            for wilds in counts:
                melds |= {(WILD,) * wilds + some for some in combinations(eight, size - wilds)}
    else:
        for low in range(len(ORDER) - size + 1):
            for wilds in counts:
                for places in combinations(range(size), wilds):
                    ranks = [WILD if at in places else ORDER[low + at] for at in range(size)]
                    if "2" not in ranks:
                        melds |= {tuple(r if r == WILD else r + s for r in ranks) for s in "SHCD"}
    return frozenset(melds)


def is_legal(meld, half_wild=False):
    cards = plain(meld.cards)
    as_listed = tuple(sorted(cards) if meld.shape == "set" else cards)
    return as_listed in legal_melds(meld.shape, len(cards), half_wild)


def fewest_to_add(cards, contract, half_wild=False):
    """Try every choice of melds that needs no new card, then one, and so on."""
    held = Counter(plain(cards))
    used = Counter()

    def take(meld):
        """Use these cards, and count those that must come from the decks."""
        added = 0
        for card in meld:
            used[card] += 1
            added += used[card] > held[card]
            if used[card] > (12 if card == WILD else 2):
                added += 99
        return added

    def put_back(meld):
        for card in meld:
            used[card] -= 1

    def cost(meld):
        added = take(meld)
        put_back(meld)
        return added

    def can_lay(needs, options, budget):
        if not needs:
            return True
        # A meld never gets cheaper as others take cards, so one that costs too much now is out.
        priced = {need: sorted((cost(m), m) for m in options[need]) for need in set(needs)}
        if not all(priced.values()):
            return False
        slack = budget - sum(priced[need][0][0] for need in needs)
        options = {n: [m for c, m in each if c <= each[0][0] + slack] for n, each in priced.items()}
        for at, meld in enumerate(options[needs[0]]):
            rest = options | {needs[0]: options[needs[0]][at:]}
            found = can_lay(needs[1:], rest, budget - take(meld))
            put_back(meld)
            if found:
                return True
        return False

    every = {need: legal_melds(need.shape, need.size, half_wild) for need in contract.needs}
    return next(budget for budget in range(14) if can_lay(contract.needs, every, budget))


def awkward_hand(rng, size=14):
    """Up to six wilds, with naturals from so few ranks or suits that melds compete for them."""
    ranks = rng.sample(ORDER[2:], rng.choice([2, 3, 5, 12, 12]))
    suits = rng.sample("SHCD", rng.choice([1, 2, 4]) if len(ranks) == 12 else 4)
    wilds = [card for card in DECKS if plain([card]) == [WILD]]
    naturals = [card for card in DECKS if card[:-1] in ranks and card[-1] in suits]
    hand = rng.sample(wilds, min(size, rng.randint(0, 6)))
    hand += rng.sample(naturals, size - len(hand))
    rng.shuffle(hand)
    return hand
