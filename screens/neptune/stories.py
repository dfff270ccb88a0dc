"""The referee's word on a move, before it is saved."""

from collections.abc import Callable

import flet as ft

from companion.neptune.wording import Story
from screens.widgets.basics import Tone, verdict


def story_panel(
    story: Story, say: Callable[[str], str], *more: str, tone: Tone = "good"
) -> ft.Control:
    lines = (story.why, story.prizes, story.pointing, story.draw, story.ending, *more)
    return verdict(say(story.outcome), say("\n".join(filter(None, lines))), tone=tone)
