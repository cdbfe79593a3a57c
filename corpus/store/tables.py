"""The schema. It changes only together with a migration in `migrations/versions`."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

REVISION = "0001"


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite would drop a time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value and value.tzinfo else value

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _required(name: str, *definition: Any, **options: Any) -> Column[Any]:
    return Column(name, *definition, nullable=False, **options)


identity = Table("identity", metadata, Column("id", Text, primary_key=True))

projects = Table(
    "projects",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", Text, unique=True),
    _required("kind", Text),
    _required("created_at", Moment),
)

domains = Table(
    "domains",
    metadata,
    Column("project_id", ForeignKey("projects.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("schema", Text),
    _required("facts", Text),
)

label_types = Table(
    "label_types",
    metadata,
    Column("project_id", ForeignKey("projects.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    _required("uses", Integer),
)

items = Table(
    "items",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("project_id", ForeignKey("projects.id")),
    _required("domain", Text),
    _required("split", Text),
    _required("text", Text),
    _required("text_key", BigInteger),
    _required("tokens", Text),
    _required("state", Text),
    _required("comment", Text),
    _required("labelled", Boolean),
    _required("disputed", Boolean),
    Index(None, "project_id", "text_key", "domain", "split"),
    Index(None, "project_id", "labelled", "state", "id"),
    Index(None, "project_id", "domain", "split", "labelled", "state", "disputed"),
)

labels = Table(
    "labels",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("key", Text, unique=True),
    _required("project_id", ForeignKey("projects.id")),
    _required("item_id", ForeignKey("items.id"), index=True),
    _required("mode", Text),
    _required("tokens", Text),
    _required("content", Text),
    _required("fingerprint", Text),
    _required("author", Text),
    _required("origin", Text),
    Column("suggested_by", ForeignKey("runs.id")),
    Column("seconds", Float),
    _required("created_at", Moment),
    Column("replaces", ForeignKey("labels.id")),
    _required("current", Boolean),
    Index(None, "project_id", "current", "mode"),
)

operations = Table(
    "operations",
    metadata,
    Column("id", Text, primary_key=True),
    _required("item_id", ForeignKey("items.id")),
    _required("action", Text),
    _required("author", Text),
    _required("created_at", Moment),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("project_id", ForeignKey("projects.id"), index=True),
    _required("target", Text),
    _required("status", Text),
    _required("settings", JSON),
    _required("folder", Text),
    _required("cancel_requested", Boolean),
    _required("created_at", Moment),
    Column("finished_at", Moment),
    Column("revisions", JSON),
    Column("trained_on", Integer),
    Column("device", Text),
    Column("progress", JSON),
    _required("curve", JSON),
    _required("scores", JSON),
    Column("dev_results", JSON),
    _required("notes", JSON),
    Column("error", Text),
)

active_runs = Table(
    "active_runs",
    metadata,
    Column("project_id", ForeignKey("projects.id"), primary_key=True),
    Column("target", Text, primary_key=True),
    _required("run_id", ForeignKey("runs.id")),
    _required("pinned", Boolean),
)
