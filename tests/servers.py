"""Runs real servers on the loopback address, and talks to them as a browser would."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

STUDBOOK = [sys.executable, "-c", "import sys; from rulebook.project.command import main; sys.exit(main())"]
POSTGRES = os.environ.get("TEST_DATABASE_URL", "")


def environment(data_dir, **more):
    ours = ("STUDBOOK_", "DATABASE_URL", "DJANGO_SETTINGS_MODULE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"STUDBOOK_DATA_DIR": str(data_dir)} | more


def studbook(data_dir, *arguments, **env):
    command = [*STUDBOOK, *map(str, arguments)]
    return subprocess.run(command, env=environment(data_dir, **env), capture_output=True, text=True, timeout=300)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Server(NamedTuple):
    port: int
    process: subprocess.Popen
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def kill(self):
        """As `kill -9` would, workers and all."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL) if os.name == "posix" else self.process.kill()
        self.process.wait()


def _hear_hangups():
    """The tests may themselves be run under nohup, which a server would inherit."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@contextmanager
def serving(data_dir, *arguments, command=(*STUDBOOK, "serve"), **env):
    port = free_port()
    log = Path(data_dir).parent / f"server-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", str(port), *arguments],
            env=environment(data_dir, **env),
            cwd=log.parent,
            stdout=output,
            stderr=output,
            start_new_session=True,
            preexec_fn=_hear_hangups if os.name == "posix" else None,
        )
    server, deadline = Server(port, process, log), time.monotonic() + 90
    try:
        while not _answers(server):
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        yield server
    finally:
        server.kill()


def _answers(server):
    try:
        return bool(Visitor(server).get("/healthz").status)
    except (OSError, http.client.HTTPException):
        return False


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    """One connection, with a browser's cookies."""

    def __init__(self, server, cookies=None, headers=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.cookies, self.headers = dict(cookies or {}), headers or {}

    def _ask(self, method, url, body=None, **headers):
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.connection.request(method, url, body, self.headers | headers)

    def reply(self):
        response = self.connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(header).items()}
        return Reply(response.status, response.headers, response.read())

    def start_get(self, url):
        """Sends a request, and leaves its `reply` for later."""
        self._ask("GET", url)

    def start_post(self, url, form):
        body = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}, doseq=True)
        self._ask("POST", url, body.encode(), **{"Content-Type": "application/x-www-form-urlencoded"})

    def get(self, url):
        self.start_get(url)
        return self.reply()

    def post(self, url, form):
        self.start_post(url, form)
        return self.reply()

    def deal(self, url="/train/razz/first/"):
        """Opens a new question, and gives its URL with an answer to it."""
        url = self.get(url).headers["Location"]
        return url, {"first": re.search(r'data-seat="(\d)"', self.get(url).text)[1]}


def attempts(server, visitor):
    return json.loads(Visitor(server, visitor.cookies).get("/progress/export.json").body)["attempts"]
