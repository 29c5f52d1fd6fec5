"""The server behind `stress listen`. It runs nothing, and writes only new folders."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from socketserver import TCPServer

from stress.errors import StressError
from stress.explain.text import counted, one_line
from stress.limits import MEGABYTE
from stress.load import write_received

#: Competitive Companion sends to each of these. It has two more, which editors take.
PORTS = (10043, 10042, 6174, 4244, 1327)
MOST_BYTES = 8 * MEGABYTE
_EXTENSION = re.compile(r"(chrome|moz|safari-web)-extension://[\w.-]+/?")


def open_server(ports: Sequence[int], out: Path, say: Callable[[str], object]) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_POST(self) -> None:
            status, text = self._receive()
            say(one_line(text if status is HTTPStatus.OK else f"Refused a request: {text}"))
            with suppress(OSError):  # The extension does not wait for a reply.
                self.send_response(status)
                self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            """`say` has said it."""

        def _receive(self) -> tuple[HTTPStatus, str]:
            # A web page can send to this port too, but cannot hide where it comes from.
            origin, length = self.headers["Origin"], self.headers["Content-Length"] or ""
            if origin is not None and not _EXTENSION.fullmatch(origin):
                return HTTPStatus.FORBIDDEN, f"{origin[:100]} is no browser extension"
            if not re.fullmatch(r"[0-9]{1,20}", length):
                return HTTPStatus.LENGTH_REQUIRED, "it does not say how long it is"
            if int(length) > MOST_BYTES:
                return HTTPStatus(413), f"it is over {MOST_BYTES // MEGABYTE} MB"
            try:
                folder, sent = write_received(out, self.rfile.read(int(length)))
            except (StressError, OSError) as error:
                return HTTPStatus.BAD_REQUEST, str(error)
            return HTTPStatus.OK, f"{folder}: {sent.title}, {counted(len(sent.tests), 'sample')}"

    class Server(HTTPServer):
        request_queue_size = 64  # A contest's problems arrive all at once.
        allow_reuse_address = sys.platform != "win32"  # There it would share a port that is taken.

        def server_bind(self) -> None:
            TCPServer.server_bind(self)  # HTTPServer's would look the host's name up.

    for port in ports:
        with suppress(OSError):
            return Server(("127.0.0.1", port), Handler)
    raise StressError(
        f"cannot listen on port {' or '.join(map(str, ports))}: choose one with --port"
    )
