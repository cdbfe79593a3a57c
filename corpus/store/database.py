"""The one owner of connections."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, select, text
from sqlalchemy.exc import ArgumentError, DatabaseError, IntegrityError

from corpus.errors import InputError, NotFoundError, ParseloomError
from corpus.store.tables import REVISION, identity

_BUSY_SECONDS = 60


def database_path(location: str) -> Path:
    if "://" in location:
        try:
            url = make_url(location)
        except (ArgumentError, ValueError) as error:
            raise InputError("the database is neither a path nor a URL such as sqlite:///annotations.db") from error
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise InputError("the database must be an SQLite file: give its path, or a URL such as sqlite:///labels.db")
        location = str(url.database)
    return Path(location).expanduser().absolute()


class Store:
    """An open database, migrated to this release's schema."""

    def __init__(self, location: str, create: bool = True) -> None:
        self.path = database_path(location)
        if not create and not self.path.exists():
            raise NotFoundError(f"there is no database at {self.path}; import a file, or name another with --db")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        url = URL.create("sqlite", database=str(self.path))
        # The driver starts no transactions; `read` and `write` do.
        options = {"timeout": _BUSY_SECONDS, "isolation_level": None}
        self._engine = create_engine(url, connect_args=options, max_overflow=-1)
        event.listen(self._engine, "connect", _configure)
        self._migrate()
        with self.read() as connection:
            self.id: str = connection.execute(select(identity.c.id)).scalar_one()

    @property
    def models_folder(self) -> Path:
        return self.path.with_suffix(".models")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A consistent view, which neither waits for a writer nor holds one up."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing. It takes the write lock at once, so what it reads stays true; keep it short."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def back_up(self, target: Path) -> None:
        """Write a consistent copy, even while others write."""
        if target.exists():
            raise InputError(f"{target} exists already; give a new name for the copy")
        try:
            with closing(sqlite3.connect(self.path, _BUSY_SECONDS)) as source:
                source.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.Error as error:
            raise ParseloomError(f"the copy {target} could not be written: {error}") from error

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise StoreError(f"the database {self.path} cannot be used: {error.orig}") from error

    def _migrate(self) -> None:
        with self.read() as connection:
            names = inspect(connection).get_table_names()
            if names and not {"alembic_version", "identity"} <= set(names):
                raise InputError(f"{self.path} is another program's database; name a new file with --db")
            found = connection.execute(text("SELECT version_num FROM alembic_version")).scalar() if names else None
        if found is not None and found > REVISION:
            raise ParseloomError(
                f"{self.path} was made by a newer Parseloom, and is left as it is. Upgrade to open it."
            )
        with self._transaction("PRAGMA journal_mode = WAL"):
            pass
        if found == REVISION:
            return
        from corpus.store.migrations import upgrade  # Alembic is slow to import, and seldom needed

        if found is not None:
            backup = self.path.with_name(f"{self.path.name}.{found}.backup")
            backup.unlink(missing_ok=True)
            self.back_up(backup)
        with self.write() as connection:
            upgrade(connection)


class StoreError(ParseloomError):
    """The database itself failed: the disk is full, say. The same request may work later."""


def _configure(connection: sqlite3.Connection, _: Any) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA cache_size = -32000")
