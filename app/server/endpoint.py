"""What the routes share: checked JSON in, JSON or a plain error out."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from corpus.errors import InputError, NotFoundError, ParseloomError, invalid
from corpus.limits import MAX_REQUEST_MEGABYTES

M = TypeVar("M", bound=BaseModel)

HEALTH = Route("/api/health", lambda _: JSONResponse({"status": "ok"}))


def project_route(method: str, path: str, model: type[M], handle: Callable[[str, M], object]) -> Route:
    """`handle` gets the project's name and the request, in a thread of its own."""

    async def endpoint(request: Request) -> Response:
        try:
            if method == "POST":
                asked = model.model_validate_json(await _body(request))
            else:
                asked = model.model_validate({**request.query_params, **request.path_params})
            return JSONResponse(await run_in_threadpool(handle, request.path_params["project"], asked))
        except ValidationError as error:
            return JSONResponse({"error": str(invalid(error))}, 400)
        except ParseloomError as error:
            status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, InputError) else 503
            return JSONResponse({"error": str(error)}, status)

    return Route("/api/projects/{project}" + path, endpoint, methods=[method])


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_MEGABYTES * 2**20:
            raise InputError(f"the request is larger than the limit of {MAX_REQUEST_MEGABYTES} MB")
    return bytes(body)
