import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from corpus.errors import InputError, NotFoundError, ParseloomError
from corpus.store import database, migrations
from corpus.store.database import Store
from corpus.store.projects import create_project, list_projects
from corpus.store.tables import REVISION, metadata


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    with store.read() as connection:
        context = MigrationContext.configure(connection)
        assert context.get_current_revision() == REVISION
        assert compare_metadata(context, metadata) == []
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert execute(store.path, "PRAGMA journal_mode") == [("wal",)]


def test_a_migration_runs_at_start_after_a_backup(store, tmp_path, monkeypatch):
    create_project(store, "p", "top")
    store.close()
    scripts = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
    (scripts / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{REVISION}'\n"
        "def upgrade():\n    op.execute(\"UPDATE projects SET name = 'migrated'\")\n"
    )
    monkeypatch.setattr(migrations, "__file__", str(scripts / "__init__.py"))
    monkeypatch.setattr(database, "REVISION", "9000")
    assert [project.name for project in list_projects(Store(str(store.path)))] == ["migrated"]
    assert execute(f"{store.path}.{REVISION}.backup", "SELECT name FROM projects") == [("p",)]


def test_a_newer_database_is_refused_untouched(store):
    store.close()
    execute(store.path, "UPDATE alembic_version SET version_num = '9999'")
    before = store.path.read_bytes()
    with pytest.raises(ParseloomError, match="newer Parseloom"):
        Store(str(store.path))
    assert store.path.read_bytes() == before


def test_other_files_are_refused_untouched(tmp_path):
    execute(tmp_path / "other.db", "CREATE TABLE notes (text)")
    (tmp_path / "text.db").write_text("not a database, though long enough to have a header")
    for name, cause in [("other.db", "another program"), ("text.db", "not a database")]:
        before = (tmp_path / name).read_bytes()
        with pytest.raises(ParseloomError, match=cause):
            Store(str(tmp_path / name))
        assert (tmp_path / name).read_bytes() == before


def test_a_url_names_the_same_database_as_its_path(store, tmp_path):
    assert Store(f"sqlite:///{store.path}").id == store.id
    with pytest.raises(InputError, match="SQLite"):
        Store("mysql://localhost/labels")
    with pytest.raises(NotFoundError):
        Store(str(tmp_path / "missing.db"), create=False)


def test_a_backup_is_whole_and_overwrites_nothing(store, tmp_path):
    project = create_project(store, "p", "top")
    with store.write():
        store.back_up(tmp_path / "copy.db")
    assert list_projects(Store(str(tmp_path / "copy.db"))) == [project]
    with pytest.raises(InputError, match="exists"):
        store.back_up(tmp_path / "copy.db")
