"""The guard on text that people typed, for entries and the deck alike."""

from companion.errors import NotationError, RuleError
from companion.text import MAX_NAME, clean_text

RULE_NAME = "A Universal Rule's name"


def check_text(text: str, what: str, rule: str, most: int = MAX_NAME) -> None:
    """Refuse text that `clean_text` would not leave as it is."""
    try:
        cleaned = clean_text(text, what, most)
    except NotationError as error:
        raise RuleError(rule, str(error)) from error
    if cleaned != text:
        raise RuleError(rule, f"{what} must be one line, with no stray or hidden characters.")
