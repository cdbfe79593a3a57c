"""What a run says about itself while it trains."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    stage: str
    fraction: float
    """Of the whole run."""
    seconds: float
    seconds_left: float | None = None
    loss: float | None = None
    dev_exact_match: float | None = None
    note: str | None = None
    """Something that the user should know about the result."""


Report = Callable[[Progress], None]
"""Takes each progress event. It stops the run by raising."""


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
