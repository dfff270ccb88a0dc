"""Databases of a given size, from fresh random play."""

from uuid import uuid4

from companion.games import GAME_IDS, game_of
from models.log import Change, Opening, Sitter, Table
from models.players import add_player
from models.store import Store
from models.writing import write_table
from tests.playing import random_entry

NAMES = ("Aoife", "Ben", "Ciara", "Dan", "Eve", "Fionn", "Gráinne", "Hugo")


def long_table(db, game_id, entries, rng):
    """A series that is still open after this many entries. It is not stored yet."""
    game = game_of(game_id)
    players = [add_player(db, name) for name in rng.sample(NAMES, min(4, game.players[-1]))]
    rules = game.rules_type(games=99) if game_id == "neptune" else game.rules_type()
    start = Change("start", Opening(tuple(range(len(players))), rules))
    table = Table.opened(uuid4(), game, [Sitter(each.id, each.name) for each in players], start)
    while len(table.steps) < entries:
        table = table.then(Change("entry", lasting_entry(table, rng)))
    return table


def lasting_entry(table, rng):
    while table.game.apply(table.state, entry := random_entry(table, rng)).is_over:
        pass
    return entry


def seed(folder, count, rng):
    """`count` series of 40 entries, in all four games. The last eight are open."""
    store = Store(folder)
    with store.writing() as db:
        for number in range(count):
            table = long_table(db, GAME_IDS[number % 4], 40, rng)
            write_table(db, table if number >= count - 8 else table.then(Change("end")), None)
    store.close()
    return folder
