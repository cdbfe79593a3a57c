"""What can fill a blank in one domain, and the words that name it."""

from dataclasses import dataclass

from corpus.overnight.english import WORD_PHRASES
from corpus.overnight.forms import ORDERINGS, WORDS
from corpus.overnight.schema import OPEN_TYPES, Property, Schema
from corpus.overnight.values import kind_of
from corpus.utterance import Utterance
from parsers.damp.steps import Step

TRAITS = (
    *("type", "record type", "name", "number", "date", "time"),
    *("flag", "verb", "role", "noun", "numeric noun", "date noun"),
    "word",
)
"""What a symbol is like in any domain. The network learns about traits where it cannot learn about names."""

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass(frozen=True)
class Symbol:
    step: Step
    words: tuple[str, ...]
    trait: str
    ends: tuple[frozenset[str], ...]
    """The types that it may have. A property has two ends, in the direction read; a mode has none."""

    @property
    def backwards(self) -> bool:
        return self.step.kind == "property" and self.step.text.startswith("!")


def list_symbols(schema: Schema) -> tuple[Symbol, ...]:
    records = {entry.subject for entry in schema.properties if entry.kind == "role"}
    types = {entry.name for entry in schema.types} | {constant.value.type for constant in schema.constants}
    types = types.union(*map(_value_types, schema.properties))

    def symbol(kind: str, text: str, phrase: str, trait: str, *ends: set[str]) -> Symbol:
        words = Utterance.tokenize("".join(filter(str.isprintable, phrase)).strip().lower() or kind).words
        return Symbol(Step(kind, text), words, trait, tuple(map(frozenset, ends)))

    symbols = [
        symbol("type", entry.name, entry.phrase, "record type" if entry.name in records else "type", {entry.name})
        for entry in schema.types
    ]
    symbols += [
        symbol("constant", entry.name, entry.phrase, entry.value.kind, {entry.value.type}) for entry in schema.constants
    ]
    for entry in schema.properties:
        values = _value_types(entry)
        symbols.append(symbol("property", entry.name, entry.phrase, _trait(entry), {entry.subject}, values))
        if entry.kind != "flag":
            symbols.append(symbol("property", f"!{entry.name}", entry.phrase, _trait(entry), values, {entry.subject}))
    numeric = {name for name in types if kind_of(name) in OPEN_TYPES["numeric"]}
    for kind, words in WORDS.items():
        for word in words:
            ends = [numeric if word in ORDERINGS else types - {"boolean"}] if kind == "comparator" else []
            symbols.append(symbol(kind, word, WORD_PHRASES[word] or "exactly", "word", *ends))
    symbols += [symbol("count", str(number), word, "word") for number, word in enumerate(COUNTS, start=1)]
    return tuple(symbols)


def _value_types(entry: Property) -> set[str]:
    """An open type gets stand-ins that no constant has, so its values are only compared with others like them."""
    number, entity = "number of an unknown unit", "unknown entity"
    return {"numeric": {number}, "entity": {entity}, "any": {number, entity}}.get(entry.value, {entry.value})


def _trait(entry: Property) -> str:
    if entry.kind != "noun":
        return entry.kind
    kind = "number" if entry.value == "numeric" else kind_of(entry.value)
    return {"name": "noun", "date": "date noun"}.get(kind, "numeric noun")
