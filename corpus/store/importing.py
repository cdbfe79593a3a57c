"""Writing what files hold into a project, all or nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from uuid import uuid4

from corpus.errors import InputError, excerpt
from corpus.labels import Kind, kind_of
from corpus.overnight.facts import Fact
from corpus.row import Contents
from corpus.splits import Split
from corpus.store.database import Store
from corpus.store.domains import domain_names, extend_domains
from corpus.store.items import place_items
from corpus.store.projects import Project, ensure_project
from corpus.store.revisions import IMPORTED, Revision, record_labels


@dataclass(frozen=True)
class ImportReport:
    project: Project
    items: dict[Split, int]
    """New ones, like the labels and facts."""
    labels: int
    facts: int
    schemas: int
    domains: list[str]
    disputed: int
    unscorable: int
    in_two_splits: list[str]
    notes: list[str]

    def sentences(self) -> list[str]:
        splits = ", ".join(f"{count:,} {split}" for split, count in self.items.items() if count)
        parts = [count(sum(self.items.values()), "new item") + (f" ({splits})" if splits else "")]
        parts += [count(self.labels, "new label")]
        parts += [count(self.facts, "new fact")] * bool(self.facts) + [count(self.schemas, "schema")] * bool(
            self.schemas
        )
        lines = [f"{self.project.name}: {', '.join(parts)}."]
        if self.domains:
            lines.append(f"Domains: {', '.join(self.domains)}.")
        if self.disputed:
            lines.append(
                f"{count(self.disputed, 'item')} got labels that differ. All are kept, and marked as disputed."
            )
        if self.unscorable:
            lines.append(f"Held out with only a partial label: {self.unscorable:,}. The editor asks for these in full.")
        if self.in_two_splits:
            texts, example = count(len(self.in_two_splits), "text"), excerpt(self.in_two_splits[0])
            lines.append(f"In more than one split, which flatters scores: {texts}, such as {example}.")
        return lines + self.notes


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def store_contents(store: Store, name: str, contents: Contents, kind: Kind | None = None) -> ImportReport:
    """Make the project if need be, of the kind that the contents show."""
    kinds = {kind_of(row.label) for row in contents.rows if row.label is not None} | ({kind} if kind else set())
    if contents.facts or contents.schemas:
        kinds.add("overnight")
    if len(kinds) > 1:
        raise InputError("these files mix TOP and OVERNIGHT data; import each kind into a project of its own")
    batch = uuid4().hex[:12]
    revisions = {
        index: Revision.of(row, row.label, f"{IMPORTED}{batch}-{index:07}")
        for index, row in enumerate(contents.rows)
        if row.label is not None
    }
    with store.write() as connection:
        project = ensure_project(connection, name, next(iter(kinds), None))
        contents = _one_spelling(contents, domain_names(connection, project))
        names = {row.domain for row in contents.rows}
        facts = 0
        if project.kind == "overnight":
            if "" in names:
                raise InputError("utterances of an OVERNIGHT project need a domain; name the one that these are for")
            facts = extend_domains(connection, project, names, contents.facts, contents.schemas)
        placed = place_items(connection, project, contents.rows)
        recorded = record_labels(connection, project, [(placed.ids[at], new) for at, new in revisions.items()])
    return ImportReport(
        project,
        placed.new,
        recorded.added,
        facts,
        len(contents.schemas),
        sorted({*names, *contents.facts, *contents.schemas} - {""}),
        recorded.disputed,
        recorded.unscorable,
        placed.in_two_splits,
        contents.notes,
    )


def _one_spelling(contents: Contents, existing: Iterable[str]) -> Contents:
    """Domains whose names differ only in case are one, spelled as it was first."""
    spellings = {name.casefold(): name for name in existing}

    def spell(name: str) -> str:
        return spellings.setdefault(name.casefold(), name)

    rows = [row if spell(row.domain) == row.domain else replace(row, domain=spell(row.domain)) for row in contents.rows]
    facts: dict[str, list[Fact]] = {}
    for name, given in contents.facts.items():
        facts.setdefault(spell(name), []).extend(given)
    return Contents(rows, facts, {spell(name): schema for name, schema in contents.schemas.items()}, contents.notes)
