"""The HTTP routes: one for other programs, and those that the editor uses."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.routing import Route

from app.server import payloads
from app.server.endpoint import HEALTH, M, project_route
from app.server.payloads import item_json, label_json, parses_json
from corpus.annotating import Operation, add_utterance, apply_operation, check_form
from corpus.errors import InputError, ParseloomError, invalid
from corpus.formats.lines import read_utterances
from corpus.store.examples import training_examples
from corpus.store.projects import Project, get_project
from corpus.store.queue import get_item, get_items, next_items
from corpus.store.status import project_status
from training.workspace import Workspace

_EXAMPLES = 12


class _ItemPath(BaseModel):
    item: int


def _parse(workspace: Workspace, project: Project, request: payloads.ParseRequest) -> dict[str, Any]:
    utterances = read_utterances(enumerate(request.texts, 1), request.tokenized)
    run = workspace.choose_run(project, request.run, request.domain)
    return parses_json(run.id, utterances, workspace.parse(project, run, utterances, request.domain))


def _queue(workspace: Workspace, project: Project, request: payloads.QueueRequest) -> dict[str, Any]:
    store, domain = workspace.store, request.domain or None
    exclude = [int(item) for item in request.exclude.split(",") if item]
    status = project_status(store, project)
    examples = {}
    if project.kind == "overnight" and domain:
        newest_first = reversed(training_examples(store, project, domain).values())
        examples = {str(example.label): example.utterance.text for example in newest_first}
    return {
        "items": list(map(item_json, next_items(store, project, request.state, domain, exclude, request.count))),
        "remaining": status.waiting(domain) if request.state == "open" else status.items(domain, state=request.state),
        "labelled": status.items(domain, labelled=True),
        "labels": [{"name": name, "uses": uses} for name, uses in status.label_types.items()],
        "domains": [
            {"name": name, "labelled": status.items(name, labelled=True), "remaining": status.waiting(name)}
            for name in status.domains
        ],
        "examples": [{"text": text, "form": form} for form, text in list(examples.items())[:_EXAMPLES]],
    }


def _item(workspace: Workspace, project: Project, request: _ItemPath) -> dict[str, Any]:
    return item_json(get_item(workspace.store, project, request.item))


def _add_item(workspace: Workspace, project: Project, request: payloads.NewItem) -> dict[str, Any]:
    return item_json(add_utterance(workspace.store, project, request.text, request.domain))


def _suggestions(workspace: Workspace, project: Project, request: payloads.SuggestionRequest) -> dict[str, Any]:
    found = get_items(workspace.store, project, [asked.id for asked in request.items])
    items = [found.get(asked.id) or get_item(workspace.store, project, asked.id) for asked in request.items]
    run = workspace.active_run(project, items[0].domain if items else None)
    if run is None:
        return {"run": None, "suggestions": [None] * len(items)}
    known = [
        asked.known.checked(len(item.utterance.tokens)) if asked.known else None
        for asked, item in zip(request.items, items, strict=True)
    ]
    suggestions = [
        guess and {**label_json(guess.label), "confidence": guess.confidence}
        for guess in workspace.suggest(project, run, items, known)
    ]
    return {"run": run.id, "suggestions": suggestions}


def _check(workspace: Workspace, project: Project, request: payloads.CheckRequest) -> dict[str, Any]:
    try:
        review = check_form(workspace.store, project, request.domain, request.form)
    except InputError as error:
        return {"ok": False, "error": str(error)}
    return {
        "ok": True,
        "form": str(review.form),
        "english": review.english,
        "answer": review.answer,
        "notes": review.notes,
    }


def _operations(workspace: Workspace, project: Project, request: payloads.Batch) -> dict[str, Any]:
    if request.database != workspace.store.id:
        raise ParseloomError("these edits were made for another database than the one that is open now")

    def apply(operation: dict[str, Any]) -> dict[str, Any]:
        try:
            apply_operation(workspace.store, project, Operation.model_validate(operation))
        except (InputError, ValidationError) as error:
            cause = invalid(error) if isinstance(error, ValidationError) else error
            return {"id": operation.get("id"), "status": "rejected", "message": str(cause)}
        return {"id": operation["id"], "status": "saved", "message": ""}

    return {"results": list(map(apply, request.operations))}


def api_routes(workspace: Workspace) -> list[Route]:
    def route(method: str, path: str, model: type[M], handle: Callable[[Workspace, Project, M], object]) -> Route:
        return project_route(
            method, path, model, lambda name, asked: handle(workspace, get_project(workspace.store, name), asked)
        )

    return [
        HEALTH,
        route("POST", "/parse", payloads.ParseRequest, _parse),
        route("GET", "/queue", payloads.QueueRequest, _queue),
        route("GET", "/items/{item}", _ItemPath, _item),
        route("POST", "/items", payloads.NewItem, _add_item),
        route("POST", "/suggestions", payloads.SuggestionRequest, _suggestions),
        route("POST", "/check", payloads.CheckRequest, _check),
        route("POST", "/operations", payloads.Batch, _operations),
    ]
