"""The domains of an OVERNIGHT project, with their facts and declared schemas."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, insert, select, update

from corpus.overnight.domain import Domain
from corpus.overnight.facts import Fact
from corpus.overnight.schema import Schema
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.tables import domains, items


def load_domains(store: Store, project: Project) -> dict[str, Domain]:
    with store.read() as connection:
        return _load(connection, project)


def domain_names(connection: Connection, project: Project) -> list[str]:
    """In a TOP project, a domain is just a name that some items have."""
    declared = select(domains.c.name).where(domains.c.project_id == project.id)
    named = select(items.c.domain).where(items.c.project_id == project.id, items.c.domain != "").distinct()
    return sorted(connection.execute(declared if project.kind == "overnight" else named).scalars())


def _load(connection: Connection, project: Project) -> dict[str, Domain]:
    query = select(*domains.c["name", "facts", "schema"]).where(domains.c.project_id == project.id)
    return {row.name: _domain(*row) for row in connection.execute(query.order_by(domains.c.name))}


@lru_cache(maxsize=64)
def _domain(name: str, facts: str, schema: str | None) -> Domain:
    declared = None if schema is None else Schema.model_validate_json(schema)
    return Domain(name, tuple(Fact(*fact) for fact in from_json(facts)), declared)


def extend_domains(
    connection: Connection,
    project: Project,
    names: Iterable[str],
    facts: Mapping[str, Sequence[Fact]],
    schemas: Mapping[str, Schema],
) -> int:
    """Make the domains that are new, add facts and set schemas. The result is the number of facts that were new."""
    existing = _load(connection, project)
    for name in sorted({*names, *facts, *schemas} - existing.keys()):
        connection.execute(insert(domains).values(project_id=project.id, name=name, facts="[]"))
    change = update(domains).where(domains.c.project_id == project.id)
    new = 0
    for name, given in facts.items():
        stored = existing[name].facts if name in existing else ()
        # A repeated fact counts twice, so each is kept as often as one import has it, not once and not summed.
        seen, merged = Counter(stored), list(stored)
        for fact in given:
            seen[fact] -= 1
            if seen[fact] < 0:
                merged.append(fact)
        new += len(merged) - len(stored)
        packed = to_json([(fact.subject, fact.property, fact.value) for fact in merged]).decode()
        connection.execute(change.where(domains.c.name == name).values(facts=packed))
    for name, schema in schemas.items():
        connection.execute(change.where(domains.c.name == name).values(schema=schema.model_dump_json()))
    return new
