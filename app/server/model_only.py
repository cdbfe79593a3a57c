"""Serving an exported model: the parsing route alone, without pages or a database."""

import sys
from pathlib import Path
from threading import Lock

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route

from app.server.address import checked_address
from app.server.endpoint import HEALTH, project_route
from app.server.payloads import ParseRequest, parses_json
from corpus.errors import NotFoundError, excerpt
from corpus.formats.lines import read_utterances
from training.exporting import open_model


def model_routes(folder: Path) -> list[Route]:
    card, parser = open_model(folder)
    turn = Lock()

    def parse(project: str, request: ParseRequest) -> object:
        if project != card.project or request.run not in (None, card.run):
            raise NotFoundError(f"this server has only run {card.run} of the project {excerpt(card.project)}")
        utterances = read_utterances(enumerate(request.texts, 1), request.tokenized)
        with turn:
            return parses_json(card.run, utterances, parser.parse(utterances, request.domain))

    return [HEALTH, project_route("POST", "/parse", ParseRequest, parse)]


def serve_model(folder: Path, host: str, port: int) -> None:
    url, guard = checked_address(host, port)
    app = Starlette(routes=model_routes(folder), middleware=[guard])
    sys.stderr.write(f"The model in {folder} answers at {url}. Ctrl+C stops it.\n")
    uvicorn.run(app, host=host, port=port, log_level="warning")
