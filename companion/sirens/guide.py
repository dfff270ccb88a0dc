"""The seven steps of a round, for a table that is learning the game."""

from typing import Literal, NamedTuple


class Step(NamedTuple):
    title: str
    text: str
    rule: str
    # What the app can be told at this step.
    enters: Literal["", "universal_rule", "root", "song"] = ""


STEPS = (
    Step(
        "Universal Rule",
        "Turn over a Universal Rule. It holds for this round only, and may bend any other rule.",
        "S9",
        "universal_rule",
    ),
    Step("Deal", "Deal four cards each.", "S1"),
    Step(
        "Draft",
        "Keep one card and swap the rest with the other player. Go on until you have kept three, "
        "then discard the one left over.",
        "S1",
    ),
    Step(
        "Lay the root",
        "Put your three cards in a row, in any order. This is your root, and it will not change.",
        "S2",
        "root",
    ),
    Step("Deal again", "Shuffle the discards back into the deck, and deal four more each.", "S1"),
    Step("Draft again", "Draft as before, so that you each keep three more cards.", "S1"),
    Step(
        "Finish the song",
        "Add the new cards at either end of your root, or at both. Nothing goes inside it. "
        "Then score Hearts, Parts, Flow and Charm.",
        "S2",
        "song",
    ),
)
