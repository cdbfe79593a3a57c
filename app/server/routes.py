"""The HTTP routes: one for other programs, and those that the editor uses."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from app.server import payloads
from app.server.payloads import item_json, label_json
from corpus.annotating import Operation, add_utterance, apply_operation, check_form
from corpus.errors import InputError, NotFoundError, ParseloomError, invalid
from corpus.formats.lines import read_utterances
from corpus.labels import write_label
from corpus.limits import MAX_REQUEST_MEGABYTES
from corpus.store.examples import training_examples
from corpus.store.projects import Project, get_project
from corpus.store.queue import get_item, get_items, next_items
from corpus.store.status import project_status
from training.workspace import Workspace

M = TypeVar("M", bound=BaseModel)

_EXAMPLES = 12


class _ItemPath(BaseModel):
    item: int


def _parse(workspace: Workspace, project: Project, request: payloads.ParseRequest) -> dict[str, Any]:
    utterances = read_utterances(enumerate(request.texts, 1), request.tokenized)
    run = workspace.choose_run(project, request.run, request.domain)
    predictions = workspace.parse(project, run, utterances, request.domain)
    key = "tree" if project.kind == "top" else "form"
    parses = [
        {"text": said.text, "tokens": said.words, key: write_label(guess.label, said), "confidence": guess.confidence}
        for said, guess in zip(utterances, predictions, strict=True)
    ]
    return {"run": run.id, "parses": parses}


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


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_MEGABYTES * 2**20:
            raise InputError(f"the request is larger than the limit of {MAX_REQUEST_MEGABYTES} MB")
    return bytes(body)


def api_routes(workspace: Workspace) -> list[BaseRoute]:
    def route(method: str, path: str, model: type[M], handle: Callable[[Workspace, Project, M], object]) -> Route:
        def answer(name: str, asked: M) -> Response:
            return JSONResponse(handle(workspace, get_project(workspace.store, name), asked))

        async def endpoint(request: Request) -> Response:
            try:
                if method == "POST":
                    asked = model.model_validate_json(await _body(request))
                else:
                    asked = model.model_validate({**request.query_params, **request.path_params})
                return await run_in_threadpool(answer, request.path_params["project"], asked)
            except ValidationError as error:
                return JSONResponse({"error": str(invalid(error))}, 400)
            except ParseloomError as error:
                status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, InputError) else 503
                return JSONResponse({"error": str(error)}, status)

        return Route("/api/projects/{project}" + path, endpoint, methods=[method])

    return [
        Route("/api/health", lambda _: JSONResponse({"status": "ok"})),
        route("POST", "/parse", payloads.ParseRequest, _parse),
        route("GET", "/queue", payloads.QueueRequest, _queue),
        route("GET", "/items/{item}", _ItemPath, _item),
        route("POST", "/items", payloads.NewItem, _add_item),
        route("POST", "/suggestions", payloads.SuggestionRequest, _suggestions),
        route("POST", "/check", payloads.CheckRequest, _check),
        route("POST", "/operations", payloads.Batch, _operations),
    ]
