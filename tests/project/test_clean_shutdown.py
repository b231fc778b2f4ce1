"""However a real server is ended, its port is freed and the database file alone holds every answer."""

import os
import shutil
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from tests.servers import STUDBOOK, Visitor, serving, until

pytestmark = pytest.mark.skipif(os.name != "posix", reason="this is about POSIX signals")


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def answers_in_the_file_alone(data):
    with closing(sqlite3.connect(shutil.copy(data / "studbook.sqlite3", data.parent / "copy"))) as copy:
        return copy.execute("SELECT count(*) FROM trainer_attempt").fetchone()[0]


@pytest.mark.parametrize(
    ("name", "whom"),
    [("SIGINT", "killpg"), ("SIGHUP", "killpg"), ("SIGHUP", "kill"), ("SIGTERM", "kill"), ("SIGKILL", "kill")],
    ids=["ctrl-c", "closing the terminal", "kill -HUP", "kill", "kill -9"],
)
def test_a_stopped_server_frees_its_port_and_leaves_every_answer_in_the_file(data, name, whom):
    with serving(data, "--workers", "2") as server:
        visitors = [Visitor(server) for _ in range(3)]
        assert [visitor.post(*visitor.deal()).status for visitor in visitors] == [200] * 3
        getattr(os, whom)(server.process.pid, getattr(signal, name))
        server.process.wait(30)
        until(lambda: is_free(server.port))
        assert answers_in_the_file_alone(data) == 3
    if name != "SIGKILL":
        assert (server.process.returncode, len(server.log.read_text().splitlines())) == (0, 1), server.log.read_text()
        assert [path.name for path in data.glob("studbook.*")] == ["studbook.sqlite3"]


def test_under_nohup_the_server_outlives_its_terminal(data):
    with serving(data, command=("nohup", *STUDBOOK, "serve")) as server:
        visitor = Visitor(server)
        os.killpg(server.process.pid, signal.SIGHUP)
        assert [visitor.post(*visitor.deal()).status for _ in range(5)] == [200] * 5
        assert server.process.poll() is None
