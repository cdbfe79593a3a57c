"""Where a server may listen."""

import ipaddress
import os
import socket

from starlette.middleware import Middleware

from app.server.guard import Guard
from corpus.errors import InputError, excerpt


def checked_address(host: str, port: int) -> tuple[str, Middleware]:
    """The server's URL, and the guard that admits only requests meant for it.

    The port never moves by itself, since the browser keeps unsent edits under it.
    """
    try:
        local = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        local = False
    if not local:
        raise InputError(
            f"{excerpt(host)} is not a loopback address. The app has no login, so it serves only its own machine; "
            f"from another, use a tunnel: ssh -L {port}:localhost:{port} SERVER"
        )
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"port {port} cannot be used ({cause}); stop what is using it, or give --port") from error
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}", Middleware(Guard, hosts={"localhost", "127.0.0.1", "[::1]", name})
