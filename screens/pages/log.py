"""A series, entry by entry, and the way to correct one."""

from functools import partial
from itertools import islice
from typing import Any

import flet as ft

from companion import Refusal
from companion.game import ChangeRules, Reseat
from models.log import Change, Step
from models.telling import Told, tell_history
from screens.frame.desk import Desk
from screens.frame.screen import Screen, Sheet
from screens.frame.table import undo_tools
from screens.games import screens_of
from screens.widgets import theme
from screens.widgets.basics import button, column, panel, row, small, tappable, text
from screens.widgets.dates import show_time
from screens.widgets.more import paged


def history(desk: Desk[Any]) -> Screen:
    may_write = desk.ui.access.may_write(desk.table.id) and not desk.table.is_deleted
    return Screen(
        title=f"{desk.table.game.name} · history",
        subtitle="Tap an entry to correct it" if may_write else "",
        body=paged(
            "entries",
            lambda most: list(islice(tell_history(desk.table), most)),
            partial(_line, desk, may_write),
        ),
        tools=undo_tools(desk) if may_write else (),
        back=desk.table_route,
    )


def _line(desk: Desk[Any], may_write: bool, told: Told) -> ft.Control:
    is_struck = told.fate in ("undone", "replaced")
    struck = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH) if is_struck else None
    stage = desk.table.game.progress(told.step.before) if told.step else ""
    when = " · ".join(filter(None, (stage, show_time(told.at), told.fate)))
    words = column(
        text(told.text, 14, theme.MUTED if is_struck else None, style=struck),
        text(f"“{told.note}”", 14, theme.ACCENT) if told.note else None,
        small(when),
        gap=2,
        expand=True,
    )
    step = told.step if may_write else None
    return tappable(
        row(words, ft.Icon(ft.Icons.EDIT_OUTLINED, color=theme.MUTED, size=18) if step else None),
        ", ".join(filter(None, (told.text, told.note, when))),
        partial(_correct, desk, step) if step else None,
        padding=10,
        bgcolor=theme.PANEL,
        border_radius=theme.RADIUS,
    )


def _correct(desk: Desk[Any], step: Step) -> None:
    if step.change.action == "start":
        _edit(desk, step)
    else:
        desk.ui.ask(partial(_options, desk, step))


def _options(desk: Desk[Any], step: Step) -> Sheet:
    cash = desk.table.game.cash_of(step.entry)
    strike = partial(_strike, desk, step)
    ask_first = partial(desk.ui.ask, partial(_cash_question, desk, step, cash))
    return Sheet(
        "Correct this entry",
        [panel(text(desk.table.describe(step))), small("Later entries are worked out again.")],
        [
            button("Strike out", ask_first if cash else strike),
            button("Change", partial(_edit, desk, step), main=True),
        ],
    )


def _cash_question(desk: Desk[Any], step: Step, cash: object) -> Sheet:
    return Sheet(
        "Were the coins handed back?",
        [panel(text(desk.table.describe(step._replace(entry=cash))))],
        [
            button("Handed back", partial(_strike, desk, step)),
            button("Still owed back", partial(_strike, desk, step, cash), main=True),
        ],
    )


async def _strike(desk: Desk[Any], step: Step, leaving: object = None) -> None:
    await desk.change(Change("correct", leaving, step.id))
    desk.ui.close_sheet()


def _edit(desk: Desk[Any], step: Step) -> None:
    fixing: Desk[Any] = Desk(desk.ui, desk.table, step)
    fixing.drop_all()
    shared = {Reseat: "seats", ChangeRules: "rules"}.get(type(step.entry))
    page = shared or screens_of(desk.game_id).edit(fixing, step.entry)
    if page is None:
        raise Refusal("This kind of entry cannot be changed. Strike it out and enter it again.")
    fixing.go(page)
