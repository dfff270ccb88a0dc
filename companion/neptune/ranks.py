"""The cards in play. Suits never matter, so a card is its rank."""

from collections import Counter
from collections.abc import Iterable

from companion.cards import DECK, JACK, RANK_NAMES, RANKS, SUITS, parse_ranks
from companion.errors import RuleError

PLAYERS = range(3, 9)
HAND_SIZE = 5


def decks_for(players: int) -> int:
    return 1 if players <= 4 else 2


def cards_in_play(players: int) -> int:
    return len(DECK) * decks_for(players)


def copies_in_play(players: int) -> int:
    """How many cards there are of each rank."""
    return len(SUITS) * decks_for(players)


def value(rank: int) -> int:
    return rank if rank < JACK else 0


def hand_total(ranks: Iterable[int]) -> int:
    return sum(value(rank) for rank in ranks)


def name_many(rank: int) -> str:
    """Several of a rank: "9s", "kings"."""
    return f"{RANK_NAMES[rank]}s"


def read_ranks(text: str) -> tuple[int, ...]:
    # A joker is a card that can be read, so it is illegal rather than unreadable.
    if {"JK", "JOKER"} & set(text.upper().replace(",", " ").split()):
        raise RuleError("N1", "Neptune is played without jokers.")
    return parse_ranks(text)


def check_rank(rank: int) -> None:
    if rank not in RANKS:
        raise RuleError("N2", "A card must be an ace, 2–10, a jack, a queen or a king.")


def check_copies(ranks: Iterable[int], players: int, where: str = "") -> None:
    """Refuse more cards of a rank than the decks hold. `where` says where they were seen."""
    most = copies_in_play(players)
    for rank, count in Counter(ranks).items():
        if count > most:
            decks = "One deck has only four" if decks_for(players) == 1 else "Two decks have eight"
            message = f"{decks} {name_many(rank)}, and that makes {count}. {where}"
            raise RuleError("N19", message.strip())
