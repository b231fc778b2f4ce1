"""The rebuild that wipes deleted data gives way to everyone else."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from rulebook.project.wipe_deleted_data import Wiper


@pytest.fixture
def wiper(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "studbook.sqlite3", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA secure_delete=OFF; CREATE TABLE notes (text); BEGIN")
        database.executemany("INSERT INTO notes VALUES (?)", [["kept"], ["a secret"]] * 2000)
        database.executescript("DELETE FROM notes WHERE text = 'a secret'")
    return Wiper(file)


def state(wiper):
    return b"a secret" in wiper.database.read_bytes(), wiper.marker.exists()


def test_it_rebuilds_only_when_asked(wiper):
    wiper.postpone()
    wiper.wipe()
    assert state(wiper) == (True, False)
    wiper.request()
    wiper.wipe()
    assert state(wiper) == (False, False)


def test_it_stays_due_while_someone_is_writing(wiper):
    wiper.request()
    with closing(sqlite3.connect(wiper.database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        wiper.wipe()
        assert state(wiper) == (True, True)


def test_it_stops_and_stays_due_when_a_request_arrives(wiper, monkeypatch, caplog):
    wiper.request()
    monkeypatch.setattr(wiper, "_last_use", count().__next__)
    wiper.wipe()
    assert (state(wiper), caplog.text) == ((True, True), "")
