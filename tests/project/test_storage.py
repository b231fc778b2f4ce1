"""Nothing is lost, shown with real servers. With TEST_DATABASE_URL set, they run on PostgreSQL."""

import json
import os
import re
import secrets
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.servers import Visitor, free_port, serving, studbook

POSTGRES = os.environ.get("TEST_DATABASE_URL", "")
FIXTURES = Path(__file__).parents[1] / "fixtures"
SHARED_KEY = {"STUDBOOK_SECRET_KEY": secrets.token_urlsafe(48)}

sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="this is about SQLite")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def database():
    """The environment that points a server at an empty database."""
    if not POSTGRES:
        yield {}
        return
    import psycopg

    name = f"studbook_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}"} | SHARED_KEY
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def attempts(server, visitor):
    return json.loads(Visitor(server, visitor.cookies).get("/progress/export.json").body)["attempts"]


def test_thirty_two_learners_each_sending_every_answer_twice_at_once(data, database):
    def learner(_):
        visitor = Visitor(server)
        for _ in range(5):
            question = visitor.deal()
            with ThreadPoolExecutor(2) as tabs:
                replies = list(
                    tabs.map(
                        lambda tab, question=question: tab.post(*question), [visitor, Visitor(server, visitor.cookies)]
                    )
                )
            assert [reply.status for reply in replies] == [200, 200]
        return len(attempts(server, visitor)), re.search(r"Answers</dt><dd>(\d+)", visitor.get("/progress/").text)[1]

    with (
        serving(data, "--workers", "2" if os.name == "posix" else "1", **database) as server,
        ThreadPoolExecutor(32) as pool,
    ):
        assert list(pool.map(learner, range(32))) == [(5, "5")] * 32
    assert "ERROR" not in server.log.read_text()


def test_an_acknowledged_answer_survives_kill_9(data, database):
    with serving(data, **database) as server:
        visitor = Visitor(server)
        assert [visitor.post(*visitor.deal()).status for _ in range(3)] == [200] * 3
        server.kill()
    with serving(data, **database) as server:
        assert len(attempts(server, visitor)) == 3


@pytest.mark.skipif(not POSTGRES, reason="set TEST_DATABASE_URL to run on PostgreSQL")
def test_a_question_dealt_by_one_server_is_answered_on_another(tmp_path, database):
    with serving(tmp_path / "one", **database) as one, serving(tmp_path / "two", **database) as two:
        visitor = Visitor(one)
        url, answer = visitor.deal()
        answer["shown"] = re.search(r'name="shown" value="([^"]+)"', visitor.get(url).text)[1]
        assert "data-verdict" in Visitor(two, visitor.cookies).post(url, answer).text
        assert "data-verdict" in visitor.get(url).text
        assert attempts(one, visitor)[0]["milliseconds"] is not None
    assert not (tmp_path / "one").exists()


@pytest.mark.skipif(not POSTGRES, reason="set TEST_DATABASE_URL to run on PostgreSQL")
def test_with_postgresql_down_the_site_starts_and_says_that_answers_are_not_saved(data):
    with serving(data, DATABASE_URL=f"postgresql://nobody@127.0.0.1:{free_port()}/none") as server:
        visitor = Visitor(server)
        reply = visitor.post(*visitor.deal())
        assert (reply.status, "was not saved" in reply.text, visitor.get("/variants/razz/").status) == (503, True, 200)


@contextmanager
def locked(data, database):
    if POSTGRES:
        import psycopg

        other, statement = psycopg.connect(database["DATABASE_URL"]), "LOCK trainer_attempt IN EXCLUSIVE MODE"
    else:
        other, statement = sqlite3.connect(data / "studbook.sqlite3"), "BEGIN IMMEDIATE"
    with closing(other):
        other.execute(statement)
        yield


def test_a_locked_database_refuses_the_answer_and_takes_the_retry_while_pages_go_on(data, database):
    with serving(data, **database) as server, ThreadPoolExecutor(1) as tab:
        visitor = Visitor(server)
        question = visitor.deal()
        with locked(data, database):
            waiting = tab.submit(visitor.post, *question)
            assert Visitor(server).get("/variants/razz/").status == 200
            assert (waiting.result().status, "was not saved" in waiting.result().text) == (503, True)
        assert (visitor.post(*question).status, len(attempts(server, visitor))) == (200, 1)


@sqlite_only
def test_a_backup_taken_while_serving_restores_and_keeps_what_it_replaces(data, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    with serving(data) as server:
        visitor = Visitor(server)
        visitor.post(*visitor.deal())
        assert studbook(data, "backup", backup).returncode == 0
        assert "already exists" in studbook(data, "backup", backup).stderr
        visitor.post(*visitor.deal())
    assert "not a Studbook database" in studbook(data, "restore", server.log).stderr
    for source, count in ((backup, 1), (data / "studbook.replaced-1", 2)):
        assert studbook(data, "restore", source).returncode == 0
        with serving(data) as server:
            assert len(attempts(server, visitor)) == count


def test_a_transfer_code_never_reaches_the_log(data, database):
    with serving(data, **database) as server:
        visitor = Visitor(server)
        visitor.get("/progress/")
        code = re.search(r'class="code">([\w-]+)<', visitor.post("/progress/code/", {}).text)[1]
        other = Visitor(server, {"csrftoken": visitor.cookies["csrftoken"]})
        replies = [other.post("/progress/join/", {"code": code}) for _ in range(2)]
    assert [reply.status for reply in replies] == [302, 400]
    assert code not in server.log.read_text() + replies[0].headers["Location"]


@sqlite_only
@pytest.mark.parametrize("kept", sorted(FIXTURES.glob("*.sqlite3")), ids=lambda path: path.stem)
def test_a_database_from_every_earlier_format_opens_whole(data, kept):
    data.mkdir()
    shutil.copy(kept, data / "studbook.sqlite3")
    expected = json.loads(kept.with_suffix(".json").read_text(encoding="utf-8"))
    with serving(data) as server:
        for cookie in expected["cookies"]:
            visitor = Visitor(server, {"learner": cookie})
            export = json.loads(visitor.get("/progress/export.json").body)
            for part in ("attempts", "sprints"):
                pairs = zip(export[part], expected["export"][part], strict=True)
                assert all(now.items() >= then.items() for now, then in pairs)
        assert f"Answers</dt><dd>{len(export['attempts'])}<" in visitor.get("/progress/").text
        assert "✓ Done" in visitor.get("/learn/").text
        assert visitor.get("/train/next/?mode=review").status == 302
        assert visitor.post(*visitor.deal()).status == 200
