"""The one SQLite file, and transactions on it."""

import sqlite3
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import QueuePool
from sqlmodel import Session, create_engine

from models.faults import DAMAGED, StorageError, named_faults

FILE_NAME = "companion.db"
# The newest migration. It is stated here so that an ordinary start need not import Alembic.
SCHEMA = "0001"
LOCK_WAIT_SECONDS = 5

# One transaction on the store.
Db = Session


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder.resolve() / FILE_NAME
        with named_faults(self.path):
            folder.mkdir(parents=True, exist_ok=True)
            # A folder that holds other things is left as it is, and only our files are private.
            if not any(folder.iterdir()):
                folder.chmod(0o700)
            self.was_migrated = stored_schema(self.path) != SCHEMA
            if self.was_migrated:
                from models.migrate import migrate

                migrate(self.path)
        self._engine = create_engine(
            "sqlite://", creator=lambda: connect(self.path), poolclass=QueuePool
        )
        # Set when the file can no longer be trusted to match what is really stored.
        self.fault = ""
        self._shared: dict[str, object] = {"tables": OrderedDict()}

    @contextmanager
    def reading(self) -> Iterator[Db]:
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Db]:
        # Locking before the first read makes another process wait instead of building on old rows.
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db
            db.commit()

    def close(self) -> None:
        """Let go of the file. The next transaction opens it again."""
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Db]:
        if self.fault:
            raise StorageError(self.fault)
        with (
            named_faults(self.path),
            Session(self._engine, expire_on_commit=False, info=self._shared) as db,
        ):
            db.connection().exec_driver_sql(begin)
            yield db


def connect(path: Path) -> sqlite3.Connection:
    # mode=rw never makes an empty file in place of a missing one.
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA foreign_keys = ON")
    # With a rollback journal, only EXTRA makes a commit outlast a power cut just after it.
    connection.execute("PRAGMA synchronous = EXTRA")
    # A long restore then keeps readers out only while it commits.
    connection.execute("PRAGMA cache_spill = OFF")
    return connection


def stored_schema(path: Path) -> str | None:
    """The file's migration, or None if there is no file yet."""
    if not path.exists():
        return None
    with closing(connect(path)) as connection:
        marked = connection.execute("PRAGMA table_info(alembic_version)").fetchall()
        found = marked and connection.execute("SELECT version_num FROM alembic_version").fetchone()
    if not found:
        raise StorageError(DAMAGED.format(path=path))
    return str(found[0])
