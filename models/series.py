"""Starting and changing a series."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from sqlmodel import select

from companion import Refusal
from companion.game import Reseat
from companion.games import game_of
from models.entities import LogRow, Series
from models.log import Change, Opening, Sitter, Table
from models.players import get_player
from models.store import Db
from models.tables import load_table
from models.telling import tell_since
from models.writing import write_table


class Conflict(Refusal):
    """The series has moved on since the version that a change built on."""

    def __init__(self, table: Table, seen: UUID) -> None:
        self.version = table.version
        self.missed = tell_since(table, seen)
        super().__init__(f"Not saved, because this came first: {'; '.join(self.missed)}")


def start_series(db: Db, game_id: str, player_ids: Sequence[UUID], rules: object) -> Table:
    game = game_of(game_id)
    if len(set(player_ids)) < len(player_ids):
        raise Refusal("Nobody can sit in two places.")
    seats = tuple(range(len(player_ids)))
    game.check_start(seats, rules)
    start = Change("start", Opening(seats, rules))
    return write_table(db, Table.opened(uuid4(), game, _sitters(db, player_ids), start), None)


def change_series(db: Db, series_id: UUID, seen: UUID, change: Change) -> Table:
    """Add a change to a series, provided that it is still at the version `seen`."""
    table = _load_at(db, series_id, seen)
    if change.action == "restore":
        _check_only_copy(db, table)
    return write_table(db, table.then(change, checked=True), table)


def reseat(db: Db, series_id: UUID, seen: UUID, player_ids: Sequence[UUID]) -> Table:
    """Have these people play on in this order. Newcomers get new seats."""
    table = _load_at(db, series_id, seen)
    known = [player.id for player in table.players]
    arriving = list(dict.fromkeys(who for who in player_ids if who not in known))
    entry = Reseat(tuple((known + arriving).index(who) for who in player_ids))
    joined = replace(table, players=(*table.players, *_sitters(db, arriving)))
    return write_table(db, joined.then(Change("entry", entry), checked=True), table)


def rematch(db: Db, series_id: UUID) -> Table:
    table = load_table(db, series_id)
    players = [table.players[seat].id for seat in table.state.seats]
    return start_series(db, table.game.id, players, table.state.rules)


def _load_at(db: Db, series_id: UUID, seen: UUID) -> Table:
    table = load_table(db, series_id)
    if table.version != seen:
        raise Conflict(table, seen)
    return table


def _check_only_copy(db: Db, table: Table) -> None:
    """A series that changed on two phones is kept twice, and only one copy may count."""
    start = table.past[0].change
    copies = select(Series).join(LogRow).where(LogRow.number == 0, LogRow.id == start.id)
    for other in db.exec(copies.where(Series.id != table.id, Series.started_at == start.at)):
        if not other.is_deleted or other.settlement_id:
            way_out = (
                "That one has payments, so enter there whatever it lacks."
                if other.settlement_id
                else "Delete that one first."
            )
            raise Refusal(f"Another copy of this series already counts. {way_out}")


def _sitters(db: Db, player_ids: Sequence[UUID]) -> list[Sitter]:
    return [Sitter(who, get_player(db, who).name) for who in player_ids]
