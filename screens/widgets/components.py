"""Flet's components, for pieces that are too big to draw again at every tap."""

from collections.abc import Callable
from typing import Any, ParamSpec

import flet as ft

Args = ParamSpec("Args")


def memo(draw: Callable[Args, ft.Control]) -> Callable[Args, ft.Control]:
    """Draw again only when the arguments are no longer equal. Pass callbacks by `use_steady`."""
    remembering: Callable[Args, ft.Control] = ft.memo(ft.component(draw))
    return remembering


def use_steady(callback: Callable[..., object]) -> Callable[..., object]:
    """One function for an `ft.component`'s life that calls the newest `callback`."""
    newest: Any = ft.use_ref()
    newest.current = callback
    steady: Callable[..., object] = ft.use_memo(lambda: lambda *args: newest.current(*args), [])
    return steady
