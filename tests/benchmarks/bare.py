"""The yardstick: a bare Flet page with 52 buttons, and one SQLModel table."""

import flet as ft
from sqlmodel import Field, Session, SQLModel, create_engine, select


class Tap(SQLModel, table=True):
    id: int | None = Field(default=None, primary_key=True)


def main(page):
    engine = create_engine("sqlite://")
    SQLModel.metadata.create_all(engine)
    with Session(engine) as session:
        shown = ft.Text(f"Bare page, {len(session.exec(select(Tap)).all())} taps")

    def tapped(event):
        shown.value = f"Tapped {event.control.content}"

    keys = [ft.Button(f"k{number}", on_click=tapped) for number in range(52)]
    page.add(shown, ft.Row(keys, wrap=True, spacing=2, run_spacing=2))


if __name__ == "__main__":
    ft.run(main)
