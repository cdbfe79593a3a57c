"""The schemas of the eight public domains.

They restate the domains of Wang, Berant and Liang (2015), "Building a Semantic Parser Overnight". The phrases are
those of the domain grammars in SEMPRE (Stanford University, Apache-2.0).
"""

from importlib.resources import files

from corpus.overnight.schema import Schema


def published_schemas() -> dict[str, Schema]:
    """Each public domain's schema, by the domain's name."""
    paths = sorted(files("corpus.overnight").joinpath("schemas").iterdir(), key=lambda path: path.name)
    return {path.name.removesuffix(".json"): Schema.model_validate_json(path.read_bytes()) for path in paths}
