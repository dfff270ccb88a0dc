import random
from dataclasses import asdict

import pytest
from sqlmodel import select

from companion.money import Transfer, net
from models.backup.saving import make_backup
from models.books import open_books
from models.entities import RESULT_OF, Placing, Series
from models.progress import finish
from models.tables import load_table
from tests.models.wandering import wander
from tests.playing import send


def replayed_results(table):
    game, opening = table.game, table.past[0].change.body
    state, results = game.start(opening.seats, opening.rules), []
    for step in table.steps:
        results += game.results(state, step.entry)
        state = game.apply(state, step.entry)
    return [asdict(each) for each in (*results, *(() if table.is_open else game.closing(state)))]


def stored_results(db, entity, table):
    rows = db.exec(select(entity).filter_by(series_id=table.id)).all()
    return [row.model_dump(exclude={"series_id", "position", "line"}) for row in rows]


def check_series(db, table):
    assert stored_results(db, RESULT_OF[table.game.id], table) == replayed_results(table)
    winners = {row["seat"] for row in stored_results(db, Placing, table) if row["won"]}
    assert winners == (set() if table.is_open else set(table.state.winners))
    if table.game.id == "mythical":
        books = open_books(db, [table.id])
        planned = net(Transfer(line.payer, line.payee, line.due) for line in books.lines)
        assert sum(table.state.balances.values()) + table.state.pot == sum(books.owed.values()) == 0
        assert all(planned.get(who, 0) == cents for who, cents in books.owed.items())
        assert db.get(Series, table.id, populate_existing=True).is_owing == any(books.owed.values())


@pytest.mark.parametrize("seed", range(12))
def test_random_use_keeps_money_results_and_backups_right(db, other_db, seed):
    tables = wander(db, random.Random(seed), steps=200)
    send(db, other_db)
    for each_db in (db, other_db):
        each_db.info["tables"].clear()
        for table in tables:
            loaded = load_table(each_db, table.id)
            assert loaded.state == table.state
            check_series(each_db, loaded)
    assert finish(make_backup(other_db)) == finish(make_backup(db))
    assert send(db, other_db).adds == []
