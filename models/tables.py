"""Reading a series back as a table."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from sqlalchemy import bindparam, select
from sqlmodel import col

from companion import Refusal
from companion.game import AnyGame
from companion.games import game_of
from models.codec import body_adapter
from models.entities import LogRow, Player, Seat, Series
from models.log import Change, Sitter, Table
from models.store import Db

KEPT_TABLES = 64

# Built once: these run at every save, and building a statement costs more than running it.
_SITTERS = (
    select(col(Series.game), col(Player.id), col(Player.name))
    .join(Seat, col(Seat.series_id) == Series.id)
    .join(Player)
    .where(col(Series.id) == bindparam("id"))
    .order_by(col(Seat.number))
)
_LOG = (
    select(LogRow)
    .where(col(LogRow.series_id) == bindparam("id"), col(LogRow.number) >= bindparam("first"))
    .order_by(col(LogRow.number))
)


def load_table(db: Db, series_id: UUID) -> Table:
    """The series as it stands. Only changes made since it was last loaded are replayed."""
    sitting = db.connection().execute(_SITTERS, {"id": series_id}).all()
    if not sitting:
        raise Refusal("That series is not on this device.")
    game = game_of(sitting[0].game)
    players = tuple(Sitter(row.id, row.name) for row in sitting)
    table: Table | None = db.info["tables"].get(series_id)
    rows = log_rows(db, series_id, len(table.past) - 1) if table else ()
    if table and rows and rows[0].id == table.version:
        table = table if table.players == players else replace(table, players=players)
    else:
        rows = log_rows(db, series_id)
        table = Table.opened(series_id, game, players, _change_of(game, rows[0]))
    for row in rows[1:]:
        table = table.then(_change_of(game, row))
    return keep_table(db, table)


def keep_table(db: Db, table: Table) -> Table:
    """Remember a table. That is safe before the commit, as a load checks its version."""
    kept: OrderedDict[UUID, Table] = db.info["tables"]
    kept[table.id] = table
    kept.move_to_end(table.id)
    if len(kept) > KEPT_TABLES:
        kept.popitem(last=False)
    return table


def log_rows(db: Db, series_id: UUID, first: int = 0) -> Sequence[Any]:
    """A series' LogRows, as plain rows."""
    return db.connection().execute(_LOG, {"id": series_id, "first": first}).all()


def _change_of(game: AnyGame, row: Any) -> Change:
    body = row.body and body_adapter(game, row.action).validate_json(row.body)
    return Change(row.action, body, row.target_id, row.id, row.at)
