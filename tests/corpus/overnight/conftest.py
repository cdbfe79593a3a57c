import pytest

from corpus.overnight.facts import read_fact
from corpus.overnight.forms import read_form
from corpus.overnight.published import published_schemas

ROWS = """
en.meeting.standup length (number 1 en.hour)
en.meeting.standup start_time (time 9 30)
en.meeting.standup attendee (name en.person.alice)
en.meeting.standup attendee (name en.person.alice)
en.meeting.review length (number 2 en.hour)
en.meeting.review start_time (time 15 0)
en.meeting.review attendee (name en.person.bob)
en.meeting.review is_important (boolean true)
en.meeting.7 length (number 2 en.hour)
en.person.carol type (name en.person)
"""


@pytest.fixture(scope="session")
def facts():
    return tuple(read_fact(*row.split(" ", 2)) for row in ROWS.strip().splitlines())


@pytest.fixture(scope="session")
def calendar():
    return published_schemas()["calendar"]


@pytest.fixture(scope="session")
def spell():
    """The text of a form from a short spelling: `[filter MEETINGS 'is_important]`."""

    def text(short):
        for name, kind in (("MEETINGS", "en.meeting"), ("PEOPLE", "en.person")):
            short = short.replace(name, f"[getProperty [singleton {kind}] '!type]")
        spaced = f"[listValue {short}]".replace("[", " ( call SW.").replace("]", " ) ").replace("SW..size", ".size")
        return " ".join(f"( string {token[1:]} )" if token[0] == "'" else token for token in spaced.split())

    return text


@pytest.fixture(scope="session")
def form(spell):
    return lambda short: read_form(spell(short))
