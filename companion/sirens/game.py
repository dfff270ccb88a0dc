"""Sirens, in the shape that every game has."""

from companion.game import Game
from companion.sirens import checks, series, wording
from companion.sirens.deck import Deck
from companion.sirens.entries import Entry, Rules, rescore
from companion.sirens.rule_book import RULE_BOOK

GAME: Game[series.State, Entry, Rules] = Game(
    id="sirens",
    name="Sirens",
    players=series.PLAYERS,
    rule_book=RULE_BOOK,
    rules_type=Rules,
    entry_type=Entry,
    check_start=checks.check_start,
    start=series.start,
    check=checks.check,
    apply=series.apply,
    results=series.results,
    describe=wording.describe,
    progress=wording.progress,
    headline=wording.headline,
    kit_type=Deck,
    rescore=rescore,
)
