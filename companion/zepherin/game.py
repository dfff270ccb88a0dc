"""Zepherin, in the shape that every game has."""

from companion.game import Game
from companion.zepherin import series, wording
from companion.zepherin.entries import Entry, Rules
from companion.zepherin.rule_book import RULE_BOOK
from companion.zepherin.state import State

GAME: Game[State, Entry, Rules] = Game(
    id="zepherin",
    name="Zepherin",
    players=series.PLAYERS,
    rule_book=RULE_BOOK,
    rules_type=Rules,
    entry_type=Entry,
    check_start=series.check_start,
    start=series.start,
    check=series.check,
    apply=series.apply,
    results=series.results,
    describe=wording.describe,
    progress=wording.progress,
    headline=wording.headline,
)
