"""Canonical English: the stiff, exact wording of a form that OVERNIGHT's workers paraphrased."""

from corpus.overnight.forms import RESTRICTIONS, Form
from corpus.overnight.schema import Schema, name_phrase
from corpus.overnight.values import Value

WORD_PHRASES = {
    "=": "",
    "!=": "not",
    "<": "smaller than",
    ">": "larger than",
    "<=": "at most",
    ">=": "at least",
    "min": "smallest",
    "max": "largest",
    "sum": "total",
    "avg": "average",
}
_QUANTITIES = WORD_PHRASES | {
    "<": "less than",
    ">": "more than",
    "min": "the least number of",
    "max": "the most number of",
}
_COUNTS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}


def english(form: Form, schema: Schema) -> str:
    """Any form has a wording: a name that the schema lacks is spelled out, and its property taken as a noun."""
    return " ".join(_noun_phrase(form.expanded, schema).split())


def _property(relation: Form, schema: Schema) -> tuple[str, str, bool]:
    """The phrase, the class and whether it is read backwards."""
    name, backwards = relation.relation
    entry = schema.properties_by_name.get(name)
    return (entry.phrase, entry.kind, backwards) if entry else (name_phrase(name), "noun", backwards)


def _noun_phrase(form: Form, schema: Schema) -> str:
    if form.listed_type:
        return schema.phrase(Value("name", (form.listed_type,)))
    if form.is_constant:
        return schema.phrase(form.value)
    if form.head in RESTRICTIONS:
        source = form.arguments[0]
        return f"{_noun_phrase(source, schema)} {'and' * (source.head in RESTRICTIONS)} {_clause(form, schema)}"
    match form.head, form.arguments:
        case "getProperty", (source, relation):
            return _lookup(source, relation, schema)
        case "domain", (relation,):
            phrase, kind, _ = _property(relation, schema)
            return phrase if kind == "role" else f"thing that has {phrase}"
        case "concat", (first, second):
            return f"{_noun_phrase(first, schema)} or {_noun_phrase(second, schema)}"
        case ".size", (source,):
            return f"number of {_noun_phrase(source, schema)}"
        case "aggregate", (mode, source):
            return f"{WORD_PHRASES[mode.fields[0]]} {_noun_phrase(source, schema)}"
    return _noun_phrase(form.arguments[0], schema)


def _lookup(source: Form, relation: Form, schema: Schema) -> str:
    phrase, kind, backwards = _property(relation, schema)
    inner = _noun_phrase(source, schema)
    if kind == "role" and backwards:
        return f"{phrase} {inner}"
    if kind == "role" and f"{inner} ".startswith(f"{phrase} "):
        return inner
    if kind == "flag":
        return f"whether {inner} {phrase}"
    if kind == "verb":
        return f"thing that {phrase} {inner}" if backwards else f"thing that {inner} {phrase}"
    return f"thing whose {phrase} is {inner}" if backwards else f"{phrase} of {inner}"


def _clause(form: Form, schema: Schema) -> str:
    match form.head, form.arguments:
        case "filter", (_, relation):
            return f"that {_property(relation, schema)[0]}"
        case "filter", (_, relation, comparator, reference):
            phrase, kind, backwards = _property(relation, schema)
            how, other = WORD_PHRASES[comparator.fields[0]], _noun_phrase(reference, schema)
            if kind != "verb":
                return f"that is {how} {phrase} of {other}" if backwards else f"whose {phrase} is {how} {other}"
            if backwards:
                return f"that {other} {how} {phrase}"
            return f"that not {phrase} {other}" if how == "not" else f"that {phrase} {how} {other}"
        case "superlative", (_, mode, relation):
            return f"that has the {WORD_PHRASES[mode.fields[0]]} {_property(relation, schema)[0]}"
        case "countSuperlative", (_, mode, relation, *among):
            return _count_clause(_QUANTITIES[mode.fields[0]], relation, among, schema)
    _, relation, comparator, number, *among = form.arguments
    count = _COUNTS.get(number.fields[0], number.fields[0])
    return _count_clause(f"{_QUANTITIES[comparator.fields[0]]} {count}", relation, among, schema)


def _count_clause(quantity: str, relation: Form, among: list[Form], schema: Schema) -> str:
    phrase, kind, backwards = _property(relation, schema)
    counted = _noun_phrase(among[0], schema) if among else "thing"
    if kind == "verb":
        return f"that {quantity} {counted} {phrase}" if backwards else f"that {phrase} {quantity} {counted}"
    if backwards:
        return f"that is {phrase} of {quantity} {counted}"
    return f"that has {quantity} {phrase}" + (f" among {counted}" if among else "")
