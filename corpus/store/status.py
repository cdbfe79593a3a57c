"""Where a project stands, in counts."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, get_args

from sqlalchemy import func, select

from corpus.errors import NotFoundError, excerpt
from corpus.row import State
from corpus.splits import Split
from corpus.store.database import Store
from corpus.store.domains import domain_names
from corpus.store.projects import Project
from corpus.store.tables import items, label_types, labels
from corpus.top.tree import Mode


class _Group(NamedTuple):
    domain: str
    split: Split
    labelled: bool
    state: State
    disputed: bool


@dataclass(frozen=True)
class Status:
    groups: Counter[_Group]
    labels: dict[Mode, int]
    """Current labels. A disputed item has several."""
    label_types: dict[str, int]
    """How many current labels have each intent and slot, commonest first."""
    domain_names: list[str]

    def items(
        self,
        domain: str | None = None,
        split: Split | None = None,
        labelled: bool | None = None,
        state: State | None = None,
        disputed: bool | None = None,
    ) -> int:
        wanted = (domain, split, labelled, state, disputed)
        return sum(
            count
            for group, count in self.groups.items()
            if all(want in (None, value) for want, value in zip(wanted, group, strict=True))
        )

    def waiting(self, domain: str | None = None) -> int:
        return self.items(domain, labelled=False, state="open")

    def check_domain(self, domain: str | None) -> None:
        if domain is not None and domain not in self.domain_names:
            others = f"the domains are {', '.join(self.domain_names)}" if self.domain_names else "the project has none"
            raise NotFoundError(f"there is no domain {excerpt(domain)}; {others}")

    @property
    def domains(self) -> list[str]:
        """The likeliest target first: of those that have utterances, the one with the fewest training labels."""
        return sorted(self.domain_names, key=lambda name: (not self.items(name), self.items(name, "train", True), name))


def project_status(store: Store, project: Project) -> Status:
    group = items.c["domain", "split", "labelled", "state", "disputed"]
    by_group = select(*group, func.count()).where(items.c.project_id == project.id).group_by(*group)
    by_mode = select(labels.c.mode, func.count()).where(labels.c.project_id == project.id, labels.c.current)
    types = select(*label_types.c["name", "uses"]).where(label_types.c.project_id == project.id, label_types.c.uses > 0)
    with store.read() as connection:
        groups = Counter({_Group(*row[:-1]): row[-1] for row in connection.execute(by_group)})
        modes = {row[0]: row[1] for row in connection.execute(by_mode.group_by(labels.c.mode))}
        uses = {row[0]: row[1] for row in connection.execute(types.order_by(label_types.c.uses.desc(), "name"))}
        names = domain_names(connection, project)
    return Status(groups, {mode: modes.get(mode, 0) for mode in get_args(Mode)}, uses, names)
