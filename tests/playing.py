"""Series put straight into a database."""

from companion.games import game_of
from models.log import Change
from models.players import add_player
from models.series import change_series, start_series


def play(db, game, names, entries=(), rules=None):
    players = [add_player(db, name).id for name in names]
    table = start_series(db, game, players, rules or game_of(game).rules_type())
    for entry in entries:
        table = change(db, table, "entry", entry)
    return table


def change(db, table, action, body=None, target=None):
    return change_series(db, table.id, table.version, Change(action, body, target))
