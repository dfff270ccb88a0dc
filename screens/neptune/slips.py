"""A card is on the table although the count says that it cannot be."""

from dataclasses import replace
from functools import partial

import flet as ft

from companion import RuleError
from companion.neptune import turns
from companion.neptune.ranks import copies_in_play, name_many
from companion.neptune.series import State
from companion.neptune.table import Table
from screens.frame.desk import Desk
from screens.frame.screen import Action, Sheet
from screens.neptune.drafts import change_trick, trick_draft
from screens.widgets import theme
from screens.widgets.basics import button, tile, verdict


def ask_about_slip(
    desk: Desk[State], table: Table, error: RuleError, rank: int | None, overrule: Action
) -> None:
    """Show where the other cards of this rank were seen, to be corrected or overruled."""
    seen = () if rank is None else turns.sightings(table, (), rank)
    gone = f"There are only {copies_in_play(len(table.seats))}, and these have been played"

    def insist() -> None:
        overrule()
        desk.ui.close_sheet()

    desk.ui.ask(
        lambda: Sheet(
            "That does not fit the count" if rank is None else f"Too many {name_many(rank)}",
            [
                verdict(gone, "Tap a slip to correct it", tone="bad", rule=error.rule)
                if seen
                else desk.refused(error),
                *(_sighting(desk, sighting) for sighting in seen),
            ],
            [button("Overrule the count", insist), button("Cancel", desk.ui.close_sheet)],
        )
    )


def _sighting(desk: Desk[State], sighting: turns.Sighting) -> ft.Control:
    seat = sighting.play.seat
    return tile(
        f"Trick {sighting.trick}",
        desk.name(seat),
        lead=desk.avatar(seat, 24),
        value=sighting.play.signs,
        trail=ft.Icon(ft.Icons.EDIT_OUTLINED, color=theme.MUTED, size=18),
        on_tap=partial(_correct, desk, sighting),
        compact=True,
    )


def _correct(desk: Desk[State], sighting: turns.Sighting) -> None:
    steps = desk.table.steps
    if desk.fixing:
        steps = steps[: [step.id for step in steps].index(desk.fixing.id)]
    step = steps[turns.find_trick([step.entry for step in steps], sighting.trick)]
    fixing: Desk[State] = Desk(desk.ui, desk.table, step)
    fixing.drop_all()
    table, play = step.before.table, sighting.play
    laid = trick_draft(fixing, table).laid
    laid = replace(laid, changing=table.order.index(play.seat), size=play.size)
    change_trick(fixing, table, laid=laid, is_slip=True)
    fixing.go()
