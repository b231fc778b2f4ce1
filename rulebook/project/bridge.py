"""Runs a WSGI application under ASGI, so that no thread ever waits on a client.

A request is read whole before it gets a thread, and its reply is sent after the thread has gone. Django's own ASGI
handler does that too, but starts a thread and a database connection for each request, with no bound on either.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO, Any

from rulebook.web.errands import ENVIRON_KEY, Errands

from .database.patience import serving
from .errand_runner import ErrandRunner, Unfinished

BODY_PATIENCE = 20  # seconds for a form to arrive
_IN_MEMORY = 8 * 1024 * 1024  # a longer reply waits in a nameless temporary file
_CHUNK = 256 * 1024

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Bridge:
    application: Callable[..., Any]
    threads_for: Callable[[str], Executor]  # by path
    longest_body: int
    runner: ErrandRunner | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            body = b"" if scope["method"] in ("GET", "HEAD") else await self._body(receive)
        except (TimeoutError, ConnectionError):
            start = _start("408", [("Content-Type", "text/plain"), ("Connection", "close")])
            reply = _gathered([b"The form did not arrive, so nothing was saved. Go back and try again."])
        else:
            start, reply = await self._answer(scope, body)
        with reply:
            await send(start)
            await _send_body(send, reply)

    async def _answer(self, scope: Message, body: bytes) -> tuple[Message, IO[bytes]]:
        """Runs the application, and again after each errand that it stops for."""
        threads, arrived, errands = self.threads_for(scope["path"]), monotonic(), Errands()
        if self.runner and threads is not self.runner.threads:
            errands.hand_over = partial(self.runner.start, arrived=arrived)
        run = partial(self._run, scope, body, errands, arrived)
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(threads, run)
            except Unfinished as unfinished:
                assert self.runner
                errands.done[unfinished.errand.key] = await self.runner.finish(unfinished)

    async def _body(self, receive: Receive) -> bytes:
        """Stops once it is past the limit, which is enough for the application to refuse it."""
        body = bytearray()
        async with asyncio.timeout(BODY_PATIENCE):
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ConnectionError
                body += message.get("body", b"")
                if not message.get("more_body") or len(body) > self.longest_body:
                    return bytes(body)

    def _run(self, scope: Message, body: bytes, errands: Errands, arrived: float) -> tuple[Message, IO[bytes]]:
        start: Message = {}
        environ = _environ(scope, body) | {ENVIRON_KEY: errands}
        with (
            serving(arrived),
            closing(self.application(environ, lambda status, headers: start.update(_start(status, headers)))) as parts,
        ):
            return start, _gathered(parts)


def _gathered(parts: Iterable[bytes]) -> IO[bytes]:
    reply = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (it is closed once it has been sent)
    for part in parts:
        reply.write(part)
    return reply


def _environ(scope: Message, body: bytes) -> dict[str, Any]:
    headers: dict[str, str] = {}
    for name, value in scope["headers"]:
        if b"_" not in name:  # or X_Forwarded_Proto could pass for the proxy's X-Forwarded-Proto
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            separator = "; " if key == "HTTP_COOKIE" else ","
            headers[key] = headers[key] + separator + text if key in headers else text
    return headers | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": headers.get("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(len(body)),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
    }


def _start(status: str, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": int(status[:3]), "headers": encoded}


async def _send_body(send: Send, body: IO[bytes]) -> None:
    body.seek(0)
    more = True
    while more:
        chunk = body.read(_CHUNK)
        more = len(chunk) == _CHUNK
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
