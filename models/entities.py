"""The database's tables."""

from datetime import UTC, datetime
from typing import ClassVar
from uuid import UUID, uuid4

from sqlalchemy import DateTime, Dialect, Index, TypeDecorator, UniqueConstraint
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
# A series' rows then lie together, and the file that a phone rewrites at each save stays small.
CLUSTERED = {"sqlite_with_rowid": False}


class Utc(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so every time is stored in UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


class Player(SQLModel, table=True):
    id: UUID = Field(default_factory=uuid4, primary_key=True)
    name: str
    name_key: str = Field(unique=True)
    is_archived: bool = False
    iban: str = ""
    account_name: str = ""


class PlayerAlias(SQLModel, table=True):
    """The id that a player has on another phone, or had before a merge."""

    id: UUID = Field(primary_key=True)
    player_id: UUID = Field(foreign_key="player.id")


class Settlement(SQLModel, table=True):
    id: UUID = Field(default_factory=uuid4, primary_key=True)


class Series(SQLModel, table=True):
    """A series. Its flags restate its log, so that lists need not replay every series."""

    __table_args__ = (
        Index(None, "is_deleted", "is_open", "played_at"),
        Index(None, "is_owing", "started_at"),
        Index(None, "is_deleted", "started_at"),
        Index(None, "game", "started_at"),
    )

    id: UUID = Field(primary_key=True)
    game: str
    started_at: datetime = Field(sa_type=Utc)
    played_at: datetime = Field(sa_type=Utc)
    is_open: bool = True
    is_deleted: bool = False
    is_owing: bool = False
    settlement_id: UUID | None = Field(default=None, foreign_key="settlement.id", index=True)


class Seat(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("player_id", "series_id"), CLUSTERED)

    series_id: UUID = Field(foreign_key="series.id", primary_key=True)
    number: int = Field(primary_key=True)
    player_id: UUID = Field(foreign_key="player.id")


class LogRow(SQLModel, table=True):
    """One change to a series. No two build on the same parent."""

    __table_args__ = (UniqueConstraint("series_id", "parent_id"), CLUSTERED)

    series_id: UUID = Field(foreign_key="series.id", primary_key=True)
    number: int = Field(primary_key=True)
    id: UUID
    parent_id: UUID
    action: str
    target_id: UUID | None = None
    body: str | None = None
    at: datetime = Field(sa_type=Utc)


class Result(SQLModel):
    """One line of what the entry at `position` in a series amounts to."""

    __table_args__ = (CLUSTERED,)
    # Its name in an export.
    called: ClassVar[str]

    series_id: UUID = Field(foreign_key="series.id", primary_key=True)
    position: int = Field(primary_key=True)
    line: int = Field(primary_key=True)
    seat: int


class Payout(Result, table=True):
    called = "money"
    cents: int
    reason: str


class NeptuneScore(Result, table=True):
    called = "cards"
    game: int
    cards: int


class ContractProgress(Result, table=True):
    called = "contract"
    round: int
    contract: int
    label: str
    laid: bool


class SirenCapture(Result, table=True):
    called = "Sailor"
    round: int


class Placing(Result, table=True):
    """Where a seat came in a finished series."""

    called = "place"
    place: int
    won: bool


RESULT_OF: dict[str, type[Result]] = {
    "mythical": Payout,
    "neptune": NeptuneScore,
    "zepherin": ContractProgress,
    "sirens": SirenCapture,
}


class Money(SQLModel):
    id: UUID = Field(primary_key=True)
    settlement_id: UUID = Field(foreign_key="settlement.id", index=True)
    payer_id: UUID = Field(foreign_key="player.id")
    payee_id: UUID = Field(foreign_key="player.id")
    cents: int


class PlannedTransfer(Money, table=True):
    """A frozen line of a settlement's plan. Once withdrawn, no more is asked for on it."""

    number: int
    is_withdrawn: bool = False


class Payment(Money, table=True):
    transfer_id: UUID | None = Field(default=None, foreign_key="plannedtransfer.id")
    at: datetime = Field(sa_type=Utc)
    is_void: bool = False


class Setting(SQLModel, table=True):
    """A JSON value by name: a game's kit, or when the last backup was made."""

    name: str = Field(primary_key=True)
    value: str
