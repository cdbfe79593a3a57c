"""Numbers, dates and times that the utterance gives and the schema does not list.

The network can only choose a listed literal. That settles the kind and the unit; the value then comes from the words.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from corpus.errors import InputError
from corpus.overnight.values import LITERALS, Value, make_value, read_value
from parsers.damp.grammar import Grammar
from parsers.damp.steps import Step, Steps
from parsers.damp.symbols import COUNTS

_MONTHS = (
    *("jan(?:uary)?", "feb(?:ruary)?", "mar(?:ch)?", "apr(?:il)?", "may", "june?", "july?", "aug(?:ust)?"),
    *("sep(?:t|tember)?", "oct(?:ober)?", "nov(?:ember)?", "dec(?:ember)?"),
)
_MONTH = "|".join(_MONTHS)
_MENTION = re.compile(
    rf"""(?<!\S)(?:
      (?P<iso>\d{{4}}\ ?-\ ?\d\d\ ?-\ ?\d\d)
    | (?:(?P<before>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?(?=(?:{_MONTH})(?!\S))|(?=(?:{_MONTH})(?:\ \.)?\ \d))
      (?P<month>{_MONTH})(?:\ \.)?(?:\ (?P<after>\d\d?)(?:st|nd|rd|th)?(?!\S))?(?:(?:\ ,)?\ (?P<year>\d{{4}}))?
    | (?P<hour>\d\d?)(?=\ ?(?::\ ?\d|[ap]\.?m(?!\S)))(?:\ ?:\ ?(?P<minute>\d\d))?(?:\ ?(?P<half>[ap])\.?m)?
    | (?P<noon>noon|midnight)
    | (?P<number>\d+(?:,\d{{3}})*(?:\.\d+)?|{"|".join(COUNTS[1:])})
    )(?!\S)""",
    re.VERBOSE | re.ASCII,
)


def literals_in(words: Sequence[str]) -> list[Value]:
    """The literals that the words spell out, in order. Numbers have no unit, and a bare year is a number."""
    found = []
    for match in _MENTION.finditer(" ".join(words).lower()):
        with suppress(InputError):  # 31 : 75 is no time
            found.append(_literal(match))
    return found


def copy_literals(steps: Steps, said: Sequence[Value], grammar: Grammar) -> Steps:
    """Replace each literal that is not `said` with the first of its kind that is, and that nothing else explains."""
    spare = list(said)
    unsaid = []
    for position, step in enumerate(steps):
        for value in _explained(step, grammar):
            if match := next((one for one in spare if _adapted(one, value) == value), None):
                spare.remove(match)
            elif step.kind == "constant" and step.text == value.spelling:
                unsaid.append((position, value))
    copied = list(steps)
    for position, value in unsaid:
        for one in spare:
            if adapted := _adapted(one, value):
                copied[position] = Step("constant", adapted.spelling)
                spare.remove(one)
                break
    return tuple(copied)


def _literal(match: re.Match[str]) -> Value:
    if match["iso"]:
        return make_value("date", re.findall(r"\d+", match["iso"]))
    if match["month"]:
        month = next(number for number, name in enumerate(_MONTHS, start=1) if re.fullmatch(name, match["month"]))
        return make_value("date", (match["year"] or "-1", str(month), match["before"] or match["after"] or "-1"))
    if match["noon"]:
        return make_value("time", ("12" if match["noon"] == "noon" else "0", "0"))
    if match["hour"]:
        hour = int(match["hour"]) % 12 + 12 * (match["half"] == "p") if match["half"] else int(match["hour"])
        return make_value("time", (str(hour), match["minute"] or "0"))
    number = match["number"]
    return make_value("number", (str(COUNTS.index(number) + 1) if number in COUNTS else number.replace(",", ""),))


def _explained(step: Step, grammar: Grammar) -> Iterator[Value]:
    """The literals that a step accounts for: its own value, or those in its name, as in 123 sesame street."""
    if step.kind == "constant" and (value := read_value(step.text)).kind in LITERALS:
        yield value
    elif step.kind == "count":
        yield Value("number", (step.text,))
    elif step.text:
        yield from literals_in(grammar.symbols[grammar.index[step]].words)


def _adapted(said: Value, listed: Value) -> Value | None:
    """What was said, as a value of the listed one's type, with the unit or the year that the words leave out."""
    if said.kind == listed.kind == "number":
        return Value("number", (said.fields[0], *listed.fields[1:]))
    if said.kind == listed.kind == "date" and said.fields[0] == "-1" and listed.fields[1] != "-1":
        return Value("date", (listed.fields[0], *said.fields[1:]))
    if (said.kind, listed.kind) == ("number", "date") and re.fullmatch(r"[12]\d{3}", said.fields[0]):
        return Value("date", (said.fields[0], "-1", "-1"))
    return said if said.kind == listed.kind else None
