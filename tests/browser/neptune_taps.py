"""One ordinary round of Neptune, by its keys."""

import re

SCORE_GAME = re.compile(r"^Score game \d+")
NAMES = ["Aoife", "Ben", "Ciara", "Dan"]
PILES = [12, 9, 20, 4]


def score_game(phone, number, piles):
    phone.tap(f"Score game {number}", *map(str, piles), "Save game")


def play_round(phone):
    """A game scored from its piles. The fifth ends the series."""
    opener = phone.button(SCORE_GAME).first
    number = int(re.search(r"Score game (\d+)", opener.aria_snapshot())[1])
    score_game(phone, number, PILES)
    phone.sees(f"Ciara, place 1, total {20 * number}")
