"""What every game's table has: undo, the menu, and the result at the end."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal
from uuid import UUID

import flet as ft

from companion.game import places
from companion.money import show_euros
from companion.text import listing
from models.books import open_books
from models.log import Change
from models.series import rematch
from models.telling import tell_change
from screens.frame.desk import Desk
from screens.frame.screen import Action, MenuItem, Screen, Sheet, Toast
from screens.frame.ui import Ui
from screens.games import screens_of
from screens.widgets import theme
from screens.widgets.basics import button, icon_button, panel, small, text, tile
from screens.widgets.dates import show_day

Controls = Sequence[ft.Control | None]


def table_screen(
    desk: Desk[Any],
    subtitle: str = "",
    *,
    body: Controls = (),
    dock: Controls = (),
    actions: Controls = (),
    menu: Sequence[MenuItem] = (),
    wide_dock: bool = False,
) -> Screen:
    """A game's main screen. `menu` holds the game's own items, which come first."""
    game = desk.table.game
    stage = game.progress(desk.state) if desk.is_playing else "result"
    return Screen(
        title=f"{game.name} · {stage}",
        subtitle="Correcting an earlier entry" if desk.fixing else subtitle,
        body=body,
        dock=dock,
        actions=actions,
        tools=() if desk.fixing else undo_tools(desk),
        menu=() if desk.fixing else [*menu, *_shared_menu(desk)],
        back=f"{desk.table_route}/history" if desk.fixing else desk.ui.home_route,
        wide_dock=wide_dock,
    )


def result_screen(
    desk: Desk[Any], *, body: Controls = (), actions: Controls = (), menu: Sequence[MenuItem] = ()
) -> Screen:
    """The winner's screen. `body` follows the standings, and `actions` follow Rematch."""
    state, ui = desk.state, desk.ui
    winners = [desk.name(seat) for seat in state.winners]
    verb = "wins" if len(winners) == 1 else "share the win"
    banner = panel(
        ft.Icon(ft.Icons.EMOJI_EVENTS, color=theme.ACCENT, size=40) if winners else None,
        text(f"{listing(winners)} {verb}" if winners else "No winner", 20, bold=True, centred=True),
        tone="good" if winners else "plain",
    )
    place = places(state.standings)
    standings = [
        tile(
            f"{place[line.seat]}. {desk.name(line.seat)}",
            line.detail,
            lead=desk.avatar(line.seat),
            value=line.score,
            compact=True,
        )
        for line in sorted(screens_of(desk.game_id).standings(state), key=lambda s: place[s.seat])
    ]
    again = button("Rematch", partial(start_rematch, ui, desk.table.id), main=not actions)
    return table_screen(
        desk,
        show_day(desk.table.started_at),
        body=[banner, *standings, *body],
        actions=[again if ui.access.is_owner else None, *actions],
        menu=menu,
    )


async def start_rematch(ui: Ui, series_id: UUID) -> None:
    table = await ui.write(partial(rematch, series_id=series_id))
    ui.go(f"/series/{table.id}")


def undo_tools(desk: Desk[Any]) -> Controls:
    table = desk.table

    async def step(action: Literal["undo", "redo"]) -> None:
        after = await desk.change(Change(action))
        desk.ui.tell(Toast(tell_change(after, after.past[-1])))

    # A new key at each version, so that a tap that was on its way undoes nothing unseen.
    undo = partial(step, "undo") if table.done else None
    return [
        icon_button(ft.Icons.REDO, "Redo", partial(step, "redo"), f"redo {table.version}")
        if table.undone
        else None,
        icon_button(ft.Icons.UNDO, "Undo", undo, f"undo {table.version}"),
    ]


async def end_series(desk: Desk[Any]) -> None:
    await desk.change(Change("end"))
    desk.go()


def _shared_menu(desk: Desk[Any]) -> list[MenuItem]:
    ui, table = desk.ui, desk.table
    has_end_page = "end" in screens_of(desk.game_id).pages
    end = partial(desk.go, "end") if has_end_page else partial(end_series, desk)
    can_invite = ui.access.is_owner and ui.hub.invitations is not None
    items: list[tuple[bool, str, ft.IconData, Action]] = [
        (True, "History", ft.Icons.HISTORY, partial(desk.go, "history")),
        (table.is_open, "Players and seats", ft.Icons.GROUP, partial(desk.go, "seats")),
        (table.is_open, "House rules", ft.Icons.TUNE, partial(desk.go, "rules")),
        (True, "Rule book", ft.Icons.MENU_BOOK, partial(ui.go, f"/rules/{desk.game_id}")),
        (True, "Watch view", ft.Icons.TV, partial(desk.go, "watch")),
        (can_invite, "Invite other phones", ft.Icons.QR_CODE, partial(desk.go, "invite")),
        (ui.access.is_owner, "Send as a file", ft.Icons.IOS_SHARE, partial(desk.go, "send")),
        (table.is_open, "End the series", ft.Icons.FLAG, end),
        (table.is_ended, "Reopen", ft.Icons.LOCK_OPEN, partial(desk.change, Change("reopen"))),
        (ui.access.is_owner, "Delete", ft.Icons.DELETE_OUTLINE, partial(_ask_to_delete, desk)),
    ]
    return [MenuItem(label, icon, action) for shown, label, icon, action in items if shown]


async def _ask_to_delete(desk: Desk[Any]) -> None:
    """Undo stands in for "Are you sure?", except that money never goes unmentioned."""
    books = desk.ui.read(open_books, (desk.table.id,))
    if not books.unpaid:
        await _delete(desk)
        return
    debts = [
        tile(
            f"{books.name(line.payer)} owes {books.name(line.payee)}",
            value=show_euros(line.due),
            lines=None,
        )
        for line in books.unpaid
    ]
    stays = books.nights[0].settlement_id is not None
    fate = (
        "Payments have been made, so they and these debts stay in Money."
        if stays
        else "Deleting it cancels these debts. Restoring it from History brings them back."
    )
    label = "Delete, keep debts" if stays else "Delete and cancel debts"
    desk.ui.ask(
        lambda: Sheet(
            "Money is still owed",
            [small(fate), *debts],
            [
                button(label, partial(_delete, desk)),
                button("Keep it", desk.ui.close_sheet, main=True),
            ],
        )
    )


async def _delete(desk: Desk[Any]) -> None:
    deleted = await desk.change(Change("delete"))
    desk.ui.go("/")
    undo = partial(restore_series, Desk(desk.ui, deleted))
    desk.ui.tell(Toast(f"{deleted.game.name} series deleted", False, "Undo", undo))


async def restore_series(desk: Desk[Any]) -> None:
    await desk.change(Change("restore"))
    desk.go()
