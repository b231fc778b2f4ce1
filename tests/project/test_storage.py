"""Nothing is lost, shown with real servers. With TEST_DATABASE_URL set, they run on PostgreSQL."""

import os
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.servers import POSTGRES, Visitor, attempts, free_port, serving, until

FIXTURES = Path(__file__).parents[1] / "fixtures"

sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="this is about SQLite")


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


def on_disk(data):
    with suppress(FileNotFoundError):
        return b"".join(path.read_bytes() for path in data.glob("studbook.sqlite3*"))
    return on_disk(data)  # the log went as it was being read


def answer(visitor):
    """Answers a new question, and gives its token, which is stored with the answer."""
    url, form = visitor.deal()
    assert visitor.post(url, form).status == 200
    return url.split("/")[4].encode()


@sqlite_only
def test_deleted_answers_are_in_none_of_the_files_and_other_learners_keep_theirs(data):
    with serving(data) as server:
        learners = [Visitor(server) for _ in range(3)]
        tokens = list(zip(*([answer(learner) for learner in learners] for _ in range(25)), strict=True))
        for gone, learner in enumerate(learners[:2], 1):
            assert learner.post("/progress/delete/", {}).status == 302
            until(lambda: not (data / "wipe-due").exists())
            files = on_disk(data)
            assert [sum(token in files for token in each) for each in tokens] == [0] * gone + [25] * (3 - gone)
        assert len(attempts(server, learners[2])) == 25


@sqlite_only
@pytest.mark.skipif(os.name != "posix", reason="this is about POSIX signals")
def test_a_clean_stop_wipes_what_has_just_been_deleted(data):
    with serving(data) as server:
        visitor = Visitor(server)
        token = answer(visitor)
        visitor.post("/progress/delete/", {})
        server.process.terminate()
        server.process.wait(30)
    assert (token in on_disk(data), (data / "wipe-due").exists()) == (False, False)


@sqlite_only
def test_joining_devices_and_deleting_nothing_rebuild_nothing(data):
    with serving(data) as server:
        laptop, phone, stranger = Visitor(server), Visitor(server), Visitor(server)
        answer(laptop), answer(phone), stranger.deal()
        laptop.post("/progress/code/", {})
        code = re.search(r'class="code">([\w-]+)<', laptop.get("/progress/").text)[1]
        assert "joined" in phone.post("/progress/join/", {"code": code}).headers["Location"]
        assert stranger.post("/progress/delete/", {}).status == 302
        assert (len(attempts(server, phone)), (data / "wipe-due").exists()) == (2, False)


@sqlite_only
def test_a_delete_during_a_long_read_is_wiped_once_the_read_ends(data):
    with serving(data) as server:
        visitor = Visitor(server)
        token = answer(visitor)
        with closing(sqlite3.connect(data / "studbook.sqlite3")) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM trainer_attempt")
            assert visitor.post("/progress/delete/", {}).status == 302
            answer(Visitor(server))
        until(lambda: token not in on_disk(data))


@sqlite_only
@pytest.mark.skipif(os.name != "posix", reason="this is about POSIX permissions")
@pytest.mark.parametrize("earlier", [None, FIXTURES / "format-1.sqlite3"], ids=["new", "readable by all"])
def test_the_database_and_its_log_are_private_even_in_an_open_folder(tmp_path, earlier):
    (data := tmp_path / "open").mkdir(0o755)
    if earlier:
        Path(shutil.copy(earlier, data / "studbook.sqlite3")).chmod(0o644)
    with serving(data) as server:
        answer(Visitor(server))
        reader = sqlite3.connect(data / "studbook.sqlite3")
        reader.execute("SELECT count(*) FROM trainer_attempt")  # the log exists only while the database is open
        assert [path.stat().st_mode & 0o777 for path in data.glob("studbook.sqlite3*")] == [0o600] * 3


def test_a_transfer_code_never_reaches_the_log(data, database):
    with serving(data, **database) as server:
        visitor = Visitor(server)
        visitor.get("/progress/")
        sent = visitor.post("/progress/code/", {})
        code = re.search(r'class="code">([\w-]+)<', visitor.get("/progress/").text)[1]
        other = Visitor(server, {"csrftoken": visitor.cookies["csrftoken"]})
        replies = [other.post("/progress/join/", {"code": code}) for _ in range(2)]
    assert [reply.status for reply in replies] == [302, 302]
    assert code not in server.log.read_text() + "".join(reply.headers["Location"] for reply in (sent, *replies))
