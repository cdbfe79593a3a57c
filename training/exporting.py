"""A model as a folder that parses without the database or the network."""

import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, ValidationError

from corpus.errors import InputError
from corpus.labels import Kind, Label
from corpus.store.database import Store
from corpus.store.projects import Project
from corpus.store.runs import Run
from parsers.parser import Parser
from training.evaluation import describe_score
from training.models import load_parser, model_folder
from training.settings import Settings


class Card(BaseModel):
    project: str
    kind: Kind
    run: int


def export_model(store: Store, project: Project, run: Run, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new or empty folder")
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.absolute().parent) as scratch:
        whole = Path(shutil.copytree(model_folder(store, run), Path(scratch, "model")))
        card = Card(project=project.name, kind=project.kind, run=run.id)
        (whole / "card.json").write_text(card.model_dump_json(indent=1), encoding="utf-8")
        (whole / "README.md").write_text(_model_card(project, run), encoding="utf-8")
        whole.replace(folder)


def open_model(folder: Path) -> tuple[Card, Parser[Label]]:
    try:
        card = Card.model_validate_json((folder / "card.json").read_bytes())
    except (OSError, ValidationError) as error:
        raise InputError(f"{folder} is not a model that `parseloom export-model` wrote") from error
    return card, load_parser(card.kind, folder)


def _model_card(project: Project, run: Run) -> str:
    settings = Settings.model_validate(run.settings)
    facts = {
        "Project": project.name,
        "Target domain": run.target,
        "Run": f"{run.id}, on {run.created_at:%Y-%m-%d}, with Parseloom {version('parseloom')}",
        "Labels": f"{run.trained_on:,}",
        "Encoder": Path(settings.encoder_name).name
        if Path(settings.encoder_name).is_absolute()
        else settings.encoder_name,
        "Settings": f"preset {settings.preset}, seed {settings.seed}",
        "Device": run.device,
        **{split.capitalize(): describe_score(score) for split, score in run.scores.items()},
    }
    # An indented block shows the user's names as they are, whatever Markdown is in them.
    listed = "\n".join(f"    {name}: {value}" for name, value in facts.items() if value)
    makes = (
        "GBP parser: utterances to trees of intents and slots"
        if project.kind == "top"
        else "DAMP parser: utterances to logical forms"
    )
    return f"""# A {makes}

{listed}

## Use

    parseloom parse --model FOLDER utterances.txt
    parseloom serve --model FOLDER

## Limits

The parser knows only the labels that it was trained on, and gives a parse for any input, in scope or not. Check the
confidence of a parse before acting on it. The scores hold for utterances like the project's own. The weights are
fine-tuned from the encoder above, whose licence applies to them, and may reveal something of the training data.
"""
