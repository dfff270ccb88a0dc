"""Neptune Ruler of the Sea: tricks with cancelling ties, a crown and a trident."""

from companion.neptune.tricks import trick_winner

__all__ = ["trick_winner"]
