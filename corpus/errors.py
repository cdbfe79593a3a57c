"""The errors whose message is meant for the user."""

from pydantic_core import ValidationError


class ParseloomError(Exception):
    """A failure that is shown as one plain message: the value, the cause and, where there is one, the next step."""


class InputError(ParseloomError):
    """A text, label, file or setting that cannot be used as given."""


class NotFoundError(ParseloomError):
    """A project, domain, item or run that does not exist."""


def excerpt(text: str, length: int = 60) -> str:
    """Quote a user's text for a message, on one line and shortened."""
    return repr(text if len(text) <= length else text[: length - 1] + "…")


def invalid(error: ValidationError) -> InputError:
    """The first thing that pydantic found wrong, with the field that it is in."""
    problem = error.errors()[0]
    place = ".".join(map(str, problem["loc"]))
    return InputError(f"{place}: {problem['msg']}" if place else problem["msg"])
