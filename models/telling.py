"""A series' log in words."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from models.log import Move, Past, Step, Table

_PLAIN = {
    "start": "Started",
    "end": "Ended the series",
    "reopen": "Reopened the series",
    "delete": "Deleted the series",
    "restore": "Restored the series",
}


class Told(NamedTuple):
    at: datetime
    text: str
    note: str = ""
    # What became of it: "", "correction", "undone" or "replaced".
    fate: str = ""
    # Set while the entry counts, and so can be corrected.
    step: Step | None = None


def tell_move(table: Table, move: Move) -> str:
    if move.change.action in _PLAIN:
        return _PLAIN[move.change.action]
    # An undo holds its move reversed, so look for the step that the change itself wrote.
    steps = (*move.new, *move.old)
    own = [step for step in steps if step.change is move.change]
    if not own:
        return f"Struck out: {table.describe(steps[0])}"
    return ("Corrected: " if move.change.action == "correct" else "") + table.describe(own[0])


def tell_change(table: Table, past: Past) -> str:
    if past.move is None:
        return _PLAIN[past.change.action]
    prefix = {"undo": "Undid: ", "redo": "Redid: "}.get(past.change.action, "")
    return prefix + tell_move(table, past.move)


def tell_since(table: Table, version: UUID, most: int = 4) -> list[str]:
    """The last changes made after a version."""
    ids = [past.change.id for past in table.past]
    after = ids.index(version) + 1 if version in ids else 0
    return [tell_change(table, past) for past in table.past[after:][-most:]]


def tell_history(table: Table) -> Iterator[Told]:
    """Every change but undo and redo, which show as the fate of others. Newest first, but
    with each correction beside the entry that it corrects.
    """
    written = {past.change.id: at for at, past in enumerate(table.past)}
    in_play = sorted(
        table.past, key=lambda past: written.get(past.change.target_id or past.change.id, 0)
    )
    counting = {step.change.id: step for step in table.steps}
    standing = {move.change.id for move in table.done}
    for past in reversed(in_play):
        change, move = past
        if change.action in ("undo", "redo"):
            continue
        note = getattr(change.body, "note", "")
        if change.action == "start":
            yield Told(change.at, tell_change(table, past), step=table.step(change.id))
        elif step := counting.get(change.id):
            fate = "correction" if change.action == "correct" else ""
            yield Told(change.at, table.describe(step), note, fate, step)
        elif move and change.id not in standing:
            yield Told(change.at, tell_change(table, past), note, "undone")
        else:
            fate = "replaced" if move and move.new else ""
            yield Told(change.at, tell_change(table, past), note, fate)
