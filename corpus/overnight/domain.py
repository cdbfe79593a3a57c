"""A domain: its name, its facts and what is declared about it."""

from collections.abc import Iterable
from dataclasses import dataclass

from corpus.overnight.facts import Fact
from corpus.overnight.forms import Form
from corpus.overnight.inference import infer_schema
from corpus.overnight.schema import Schema


@dataclass(frozen=True)
class Domain:
    name: str
    facts: tuple[Fact, ...] = ()
    declared: Schema | None = None

    def schema(self, forms: Iterable[Form]) -> Schema:
        """The declared schema, or else the one that these forms and the facts imply."""
        return self.declared if self.declared is not None else infer_schema(forms, self.facts)
