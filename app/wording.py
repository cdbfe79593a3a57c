"""Times and scores in words, the same on a page and in the terminal."""

from collections.abc import Mapping
from typing import Any


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def describe_interval(score: Mapping[str, Any]) -> str:
    low, high = score["interval"]
    return f"{score['items']:,} items, 95% interval {100 * low:.1f} to {100 * high:.1f}"


def describe_score(score: Mapping[str, Any]) -> str:
    return f"{score['exact_match']:.1%} exact match ({describe_interval(score)})"
