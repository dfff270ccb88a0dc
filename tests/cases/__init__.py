"""Worked cases with the right answers, one file for each game."""

import json
from pathlib import Path


def load_cases(game):
    return json.loads((Path(__file__).parent / f"{game}.json").read_text(encoding="utf-8"))
