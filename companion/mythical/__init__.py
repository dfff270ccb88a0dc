"""Mythical: a rummy for two decks, played for money, with one imaginary card for everyone."""

from companion.mythical.hands import Judgement, Layout, Meld, arrange, judge_out, points

__all__ = ["Judgement", "Layout", "Meld", "arrange", "judge_out", "points"]
