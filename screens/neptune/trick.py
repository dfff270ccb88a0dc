"""The table of a refereed game."""

from dataclasses import replace
from functools import partial

import flet as ft

from companion import RuleError
from companion.game import Seat
from companion.neptune import turns, wording
from companion.neptune.challenge import challenger
from companion.neptune.entries import GiveTrick, PointTrident, Trick
from companion.neptune.series import State
from companion.neptune.table import TARGET_LIMIT, Table
from companion.neptune.tricks import Play
from companion.text import clean_text, mention
from screens.frame.desk import Desk
from screens.frame.screen import MenuItem, Screen, Sheet
from screens.frame.seats import seat_choice
from screens.frame.table import table_screen
from screens.neptune.drafts import Gift, TrickDraft, change_trick, trick_draft
from screens.neptune.entering import Entering
from screens.neptune.scores import score_table
from screens.neptune.seats import Look
from screens.neptune.slips import ask_about_slip
from screens.neptune.stories import story_panel
from screens.widgets.basics import button, present, row, small
from screens.widgets.inputs import field

LIMIT_HINT = f"The target may hold only {TARGET_LIMIT} cards, until it is pointed elsewhere."
# From this height the scores fit under the trick.
TALL = 900


def trick(desk: Desk[State], table: Table) -> Screen:
    ui, draft = desk.ui, trick_draft(desk, table)
    entering = Entering(
        table,
        [player.name for player in desk.table.players],
        draft.laid,
        lambda laid: change_trick(desk, table, laid=laid),
        is_ruling=draft.gift is not None,
        on_run_out=partial(_run_out, desk, table),
    )
    entry = draft.entry(table) if entering.is_complete else None
    refused = entering.refused()
    word = refused or _story(desk, entering, draft, entry)
    looks = [_with_counts(table, look) for look in entering.looks(entry.winner if entry else None)]
    save = partial(_save, desk, draft, entry) if entry and not refused else None
    is_potted = entry is not None and entry.winner is None
    offers = [] if draft.laid.plays or desk.fixing else present(_between_tricks(desk, table))
    saver = desk.save_button("Leave in the pot" if is_potted else "Take trick", save)
    return table_screen(
        desk,
        show_centre(table),
        body=[
            entering.seats(looks),
            None if ui.is_landscape else word,
            score_table(desk) if ui.size[1] >= TALL and desk.state.games else None,
        ],
        dock=[
            *entering.keys(),
            word if ui.is_landscape else None,
            _second_thoughts(desk, entering, entry) if entry else None,
        ],
        # A third button would squeeze the labels, and there is nothing to save yet.
        actions=offers if len(offers) > 1 else [*offers, saver],
        menu=[
            MenuItem("Finish by counting piles", ft.Icons.PIN, partial(desk.go, "piles")),
            MenuItem("Scores", ft.Icons.LEADERBOARD, partial(desk.go, "scores")),
            MenuItem("Give this trick", ft.Icons.REDEEM, partial(_ask_for_winner, desk, table)),
            MenuItem("Table ruling", ft.Icons.GAVEL, partial(desk.go, "ruling")),
        ],
    )


def point(desk: Desk[State], table: Table) -> Screen:
    """Pointing the trident after its trick was saved."""
    targets = turns.targets_now(table)
    if not targets:
        return trick(desk, table)
    return Screen(
        title="Point the trident",
        subtitle="Before anyone draws",
        body=[small(LIMIT_HINT)],
        dock=[
            *seat_choice(desk, targets, table.target, lambda seat: desk.save(PointTrident(seat)))
        ],
        actions=[button("Leave it as it is", partial(desk.ui.back, desk.table_route))],
        back=desk.table_route,
    )


def show_centre(table: Table) -> str:
    return f"trick {len(table.tricks) + 1} · deck {table.deck} · pot {len(table.pot)}"


def show_holdings(table: Table, seat: Seat) -> str:
    held = ("crown" * (seat == table.crown), "trident" * (seat == table.trident))
    return " · ".join(filter(None, (f"pile {table.piles[seat]}", *held, _show_limit(table, seat))))


def _show_limit(table: Table, seat: Seat) -> str:
    return f"limit {TARGET_LIMIT}" if seat == table.target else ""


def _with_counts(table: Table, look: Look) -> Look:
    seat = look.seat
    return look._replace(
        counts=f"pile {table.piles[seat]} · hand {table.hands[seat]}",
        status=" · ".join(filter(None, (look.status, _show_limit(table, seat)))),
        has_crown=seat == table.crown,
        has_trident=seat == table.trident,
    )


def _story(
    desk: Desk[State], entering: Entering, draft: TrickDraft, entry: Trick | GiveTrick | None
) -> ft.Control:
    table = entering.table
    if entry:
        story = wording.tell(table, entry, desk.state.rules)
        ruled = "The table decides this trick." if draft.gift else ""
        hint = "Tap a seat to change its play." if desk.fixing else ""
        return story_panel(story, desk.say, wording.tell_result(desk.state, entry), ruled, hint)
    if draft.gift:
        winner = "the pot" if draft.gift.winner is None else mention(draft.gift.winner)
        story = wording.Story(f"The table gives this trick to {winner}.", "Enter what was played.")
        return story_panel(story, desk.say, tone="plain")
    story = entering.so_far()
    notes: tuple[str, ...] = ()
    if not draft.laid.plays:
        notes = wording.tell_draw(table), wording.crown_reminder(table)
        if not table.tricks:
            notes = ("Tap each player’s rank in turn. For a pair or more, tap × first.",)
    return story_panel(story, desk.say, *notes, tone="plain")


def _between_tricks(desk: Desk[State], table: Table) -> list[ft.Control | None]:
    return [
        button("Point trident", partial(desk.go, "point")) if turns.targets_now(table) else None,
        None if challenger(table) is None else button("Challenge", partial(desk.go, "challenge")),
    ]


def _second_thoughts(desk: Desk[State], entering: Entering, entry: Trick | GiveTrick) -> ft.Control:
    table = entering.table
    targets = turns.targets_with_trick(table, entry)

    def aim(target: Seat | None) -> None:
        change_trick(desk, table, target=target)
        desk.ui.close_sheet()

    def aiming() -> Sheet:
        choices = seat_choice(desk, [*targets, None], entry.target, aim, "Leave it as it is")
        return Sheet("Point the trident", [small(LIMIT_HINT), *choices])

    has_menu = not desk.fixing and isinstance(entry, Trick)
    return row(
        button("Delete last play", entering.take_back),
        None if has_menu else button("Give this trick", partial(_ask_for_winner, desk, table)),
        button("Point trident", partial(desk.ui.ask, aiming)) if targets else None,
    )


def _ask_for_winner(desk: Desk[State], table: Table) -> None:
    def withdraw() -> None:
        change_trick(desk, table, gift=None)
        desk.ui.close_sheet()

    def sheet() -> Sheet:
        gift = trick_draft(desk, table).gift

        def give(winner: Seat | None) -> None:
            change_trick(desk, table, gift=Gift(winner, gift.note if gift else ""))

        body = seat_choice(desk, [*table.seats, None], gift.winner if gift else "", give, "The pot")
        if gift:
            note = field(
                "Note",
                gift.note,
                lambda typed: change_trick(desk, table, gift=replace(gift, note=clean_text(typed))),
            )
            body.append(note)
        return Sheet(
            "Who gets this trick?",
            [small("A table ruling: it holds whatever was played."), *body],
            [
                button("Let the cards decide", withdraw),
                button("Done", desk.ui.close_sheet if gift else None, main=True),
            ],
        )

    desk.ui.ask(sheet)


def _run_out(desk: Desk[State], table: Table, play: Play, error: RuleError) -> None:
    laid = trick_draft(desk, table).laid
    insisted = replace(laid, overruled=(*laid.overruled, play.rank)).with_play(play)
    ask_about_slip(desk, table, error, play.rank, partial(change_trick, desk, table, laid=insisted))


async def _save(desk: Desk[State], draft: TrickDraft, entry: Trick | GiveTrick) -> None:
    await desk.save(entry, TrickDraft)
    if draft.is_slip and desk.draft(TrickDraft) is None:
        desk.ui.go(desk.table_route)
