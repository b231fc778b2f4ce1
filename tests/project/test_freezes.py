"""Rules pages go on through stalled phones and a stuck database. With TEST_DATABASE_URL set, that is PostgreSQL."""

import select
import socket
import sqlite3
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlsplit

import pytest

from tests.servers import POSTGRES, Visitor, attempts, serving

CROWD = 50
RULES_PAGES = ("/variants/razz/", "/rules/", "/variants/?q=baseball", "/judge/", "/static/base.css", "/healthz")


def read_the_rules(server):
    assert [Visitor(server).get(url).status for url in RULES_PAGES] == [200] * len(RULES_PAGES)


def test_rules_pages_and_answers_go_on_while_fifty_forms_never_arrive(data):
    with serving(data) as server, ExitStack() as phones:
        visitor = Visitor(server)
        url, form = visitor.deal()
        for path in (url, "/house-rules/") * (CROWD // 2):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(
                f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={visitor.cookies['csrftoken']}\r\n"
                "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 100\r\n\r\nfirst=".encode()
            )
        read_the_rules(server)
        assert visitor.post(url, form).status == 200
        phones.close()
        assert len(attempts(server, visitor)) == 1
    assert "ERROR" not in server.log.read_text()


def answer_through(server, trouble):
    """Fifty learners answer during the trouble, are told that nothing was saved, and answer again after it."""
    learners = [Visitor(server) for _ in range(CROWD)]
    questions = [learner.deal() for learner in learners]
    read_the_rules(server)
    with trouble:
        for learner, question in zip(learners, questions, strict=True):
            learner.start_post(*question)
        read_the_rules(server)
        answered, *_ = select.select([learner.connection.sock for learner in learners], [], [], 0)
        assert answered == []
        replies = [learner.reply() for learner in learners]
    assert [(reply.status, "was not saved" in reply.text) for reply in replies] == [(503, True)] * CROWD
    for learner, question in zip(learners, questions, strict=True):
        assert (learner.post(*question).status, len(attempts(server, learner))) == (200, 1)


@contextmanager
def locked(data, database):
    if POSTGRES:
        import psycopg

        other, statement = psycopg.connect(database["DATABASE_URL"]), "LOCK trainer_learner, trainer_attempt"
    else:
        other, statement = sqlite3.connect(data / "studbook.sqlite3"), "BEGIN IMMEDIATE"
    with closing(other):
        other.execute(statement)
        yield


def test_fifty_answers_wait_together_for_a_locked_database_while_rules_pages_go_on(data, database):
    with serving(data, **database) as server:
        answer_through(server, locked(data, database))


def test_rules_pages_go_on_when_phones_give_up_on_a_locked_database(data, database):
    with serving(data, **database) as server:
        learners = [Visitor(server) for _ in range(10)]
        questions = [learner.deal() for learner in learners]
        with locked(data, database):
            for learner, question in zip(learners, questions, strict=True):
                learner.start_post(*question)
            read_the_rules(server)
            for learner in learners:
                learner.connection.close()
            read_the_rules(server)
        for learner, question in zip(learners, questions, strict=True):
            assert (learner.post(*question).status, len(attempts(server, learner))) == (200, 1)
    assert "Traceback" not in server.log.read_text()


def test_a_form_past_the_limit_is_refused_before_the_rest_of_it_arrives(data):
    with serving(data) as server:
        for start, header in (
            (b"", {"Content-Length": str(10**9)}),
            (b"fffffff\r\n", {"Transfer-Encoding": "chunked"}),
        ):
            visitor = Visitor(server)
            visitor.connection.request("POST", "/build/", start + b"x" * 70_000, header)
            reply = visitor.reply()
            assert (reply.status, "the limit is 64 KB" in reply.text) == (400, True), header


class Relay:
    """Stands in front of the test's PostgreSQL, and can fall silent as a stopped server does, closing nothing."""

    def __init__(self, url):
        parts = urlsplit(url)
        self.target, self.awake = (parts.hostname, parts.port or 5432), threading.Event()
        self.listener = socket.create_server(("127.0.0.1", 0))
        user = parts.netloc.rpartition("@")[0]
        self.url = parts._replace(netloc=f"{user}@127.0.0.1:{self.listener.getsockname()[1]}").geturl()
        self.awake.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self.listener.accept()[0]], daemon=True).start()

    def _carry(self, near):
        with near, socket.create_connection(self.target) as far, suppress(OSError):
            while True:
                source = select.select([near, far], [], [])[0][0]
                self.awake.wait()
                if not (chunk := source.recv(65536)):
                    return
                (far if source is near else near).sendall(chunk)

    @contextmanager
    def frozen(self):
        self.awake.clear()
        yield
        self.awake.set()

    def close(self):
        self.listener.close()


@pytest.mark.skipif(not POSTGRES, reason="set TEST_DATABASE_URL to run on PostgreSQL")
def test_fifty_answers_wait_together_for_a_frozen_postgresql_while_rules_pages_go_on(data, database):
    with (
        closing(Relay(database["DATABASE_URL"])) as relay,
        serving(data, **database | {"DATABASE_URL": relay.url}) as server,
    ):
        answer_through(server, relay.frozen())
