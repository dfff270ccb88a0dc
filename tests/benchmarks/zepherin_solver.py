"""The contract solver's slow end, beside rummikub-solver's typical rack."""

import random
import statistics
import time

from rummikub_solver import RuleSet, SolverMode

from companion import zepherin
from companion.zepherin.deck import WILDS, cards_left
from tests.benchmarks.table import Row

HANDS_PER_CONTRACT = 150
RACKS = 60


def seconds(function, *args):
    began = time.perf_counter()
    function(*args)
    return time.perf_counter() - began


def rummikub_median(rng):
    rules = RuleSet()
    tiles = list(rules.tiles) * 2
    times = []
    for _ in range(RACKS):
        state = rules.new_game()
        state.add_rack(*rng.sample(tiles, 13))
        times.append(seconds(rules.solve, state, SolverMode.TILE_COUNT))
    return statistics.median(times)


def rows() -> list[Row]:
    rng = random.Random()
    theirs = rummikub_median(rng)
    deck = list(cards_left(()).elements())
    # With naturals of two suits only, hands hold more wilds, twins and overlapping runs.
    rich = [card for card in deck if card in WILDS or card.suit in "SH"]
    table = []
    for kind, pack in (("dealt", deck), ("wild-rich two-suit", rich)):
        for solve in (zepherin.find_contract, zepherin.cards_short):
            times = [
                seconds(solve, rng.sample(pack, 14), number)
                for number in range(1, len(zepherin.STANDARD_CONTRACTS) + 1)
                for _ in range(HANDS_PER_CONTRACT)
            ]
            what = f"zepherin.{solve.__name__}, 99th percentile, {kind} 14-card hands"
            ours = statistics.quantiles(times, n=100)[-1]
            table.append(Row(what, "rummikub-solver, median, 13 tiles", ours, theirs, 1 / 5))
    return table
