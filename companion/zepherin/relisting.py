"""Where the pegs stand after contracts are added to the list or taken out of it."""

from dataclasses import replace
from difflib import SequenceMatcher

from companion.zepherin.entries import Rules
from companion.zepherin.state import State


def under_rules(state: State, rules: Rules) -> State:
    """Each peg stays just past the last contract that its player completed (Z10)."""
    old, new = state.rules.contracts, rules.contracts
    if len(old) == len(new):
        return replace(state, rules=rules)
    # By old number: its new number, if it is still listed, and how many now lie behind it.
    renumbered, behind = {}, {0: 0}
    for _, first, last, new_first, new_last in SequenceMatcher(None, old, new).get_opcodes():
        for number in range(first + 1, last + 1):
            moved = number + new_first - first
            behind[number] = min(moved, new_last)
            if moved <= new_last:
                renumbered[number] = moved
    return replace(
        state,
        rules=rules,
        pegs={seat: behind.get(peg - 1, len(new)) + 1 for seat, peg in state.pegs.items()},
        attempts={
            seat: {renumbered[number]: n for number, n in tried.items() if number in renumbered}
            for seat, tried in state.attempts.items()
        },
    )
