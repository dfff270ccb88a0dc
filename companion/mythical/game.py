"""Mythical, in the shape that every game has."""

from companion.game import Game
from companion.mythical import checks, night, story
from companion.mythical.entries import PLAYERS, Entry, Rules
from companion.mythical.rule_book import RULE_BOOK

GAME: Game[night.Night, Entry, Rules] = Game(
    id="mythical",
    name="Mythical",
    players=PLAYERS,
    rule_book=RULE_BOOK,
    rules_type=Rules,
    entry_type=Entry,
    check_start=checks.check_start,
    start=night.start,
    check=checks.check,
    apply=night.apply,
    results=night.results,
    describe=story.describe,
    progress=story.progress,
    headline=story.headline,
    closing=night.closing,
    cash_of=night.cash_of,
    coins_in=night.coins_in,
)
