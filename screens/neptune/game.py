"""Neptune's pages, and which one each state of a series leads to."""

from collections.abc import Callable
from dataclasses import replace

import flet as ft

from companion.neptune.entries import MAX_GAMES, Entry, Rules
from companion.neptune.series import SMALL_TABLE_GAMES, State
from companion.neptune.table import Table
from companion.text import mention
from screens.frame.desk import Desk
from screens.frame.screen import Screen
from screens.games import GameScreens, Standing
from screens.neptune import dispute
from screens.neptune.challenge import challenge
from screens.neptune.deal import deal
from screens.neptune.piles import piles
from screens.neptune.rulings import ruling
from screens.neptune.scorepad import result, scorepad
from screens.neptune.scores import scores, standings
from screens.neptune.trick import point, show_centre, show_holdings, trick
from screens.widgets.basics import heading, small
from screens.widgets.inputs import choice, stepper, toggle

Page = Callable[[Desk[State]], Screen]

LENGTHS = {None: "Usual", 1: "1", 3: "3", 7: "7", 10: "10"}
# By an entry's kind: the page that enters it, and so corrects it.
PAGE_OF = {
    "piles": "piles",
    "deal": "deal",
    "trick": "",
    "give_trick": "",
    "point": "point",
    "challenge": "challenge",
    "give": "ruling",
    "move_cards": "ruling",
    "throw_in": "ruling",
}


def table(desk: Desk[State]) -> Screen:
    if not desk.is_playing:
        return result(desk)
    return scorepad(desk) if desk.state.table is None else trick(desk, desk.state.table)


# Back, undo or another phone can leave a page open after its time. The table then shows instead.
def _between_games(page: Page) -> Page:
    return lambda desk: table(desk) if desk.state.table else page(desk)


def _in_a_game(page: Callable[[Desk[State], Table], Screen]) -> Page:
    return lambda desk: page(desk, desk.state.table) if desk.state.table else table(desk)


def live_standings(state: State) -> list[Standing]:
    """During a refereed game, what each player holds stands under their name."""
    table = state.table
    return [
        line._replace(detail=show_holdings(table, line.seat))
        if table and line.seat in table.seats
        else line
        for line in standings(state)
    ]


def watch_line(state: State) -> str:
    table = state.table
    return f"{mention(table.leader)} leads {show_centre(table)}" if table else ""


def rules_editor(rules: Rules, on_change: Callable[[Rules], object]) -> list[ft.Control]:
    def set_length(games: int | None) -> None:
        on_change(replace(rules, games=games))

    return [
        heading("Games in the series"),
        choice(LENGTHS, rules.games, set_length),
        small(f"{SMALL_TABLE_GAMES} games, or one each if more people play the first game.")
        if rules.games is None
        else stepper("Games", rules.games, range(1, MAX_GAMES + 1), set_length),
        toggle(
            "The lead follows the winner",
            "The player left of a trick’s winner leads next, instead of left of its leader.",
            rules.lead_follows_winner,
            lambda is_on: on_change(replace(rules, lead_follows_winner=is_on)),
        ),
    ]


SCREENS: GameScreens[State, Entry, Rules] = GameScreens(
    pages={
        "": table,
        "scores": scores,
        "piles": piles,
        "deal": _between_games(deal),
        "dispute": dispute.at_table,
        "point": _in_a_game(point),
        "challenge": _in_a_game(challenge),
        "ruling": _in_a_game(ruling),
    },
    after_the_end=("scores",),
    referee={"": dispute.referee},
    rules_editor=rules_editor,
    edit=lambda _, entry: PAGE_OF.get(entry.kind),
    standings=standings,
    live_standings=live_standings,
    watch_line=watch_line,
)
