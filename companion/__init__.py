"""The referee: pure rules for four card games, and the sums for their money."""

from companion.errors import NotationError, Refusal, RuleError

__all__ = ["NotationError", "Refusal", "RuleError"]
