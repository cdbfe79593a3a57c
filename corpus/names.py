"""The names of projects, domains and annotators."""

from corpus.errors import InputError, excerpt
from corpus.limits import MAX_NAME


def checked_name(name: str, what: str) -> str:
    name = name.strip()
    if not name:
        raise InputError(f"the {what} needs a name")
    if len(name) > MAX_NAME:
        raise InputError(f"the {what}'s name has {len(name)} characters; the limit is {MAX_NAME}")
    if not name.isprintable():
        raise InputError(f"the {what}'s name {excerpt(name)} has a control character in it")
    if what == "project" and ("/" in name or not name.strip(".")):
        raise InputError(
            f"a project's name is part of its address, so it cannot be {excerpt(name)}: leave out / and .."
        )
    return name
