"""Databases from earlier releases open whole. With TEST_DATABASE_URL set, they are first copied to PostgreSQL."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.playing import action
from tests.servers import Visitor, attempts, environment, serving

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"


def install(kept, data, database):
    """Gives what the release that made it had shown."""
    shutil.copy(kept, data / "studbook.sqlite3")
    if database:
        copy_to_postgresql(data, database)
    return json.loads(kept.with_suffix(".json").read_text(encoding="utf-8"))


def copy_to_postgresql(data, database):
    import psycopg

    with closing(sqlite3.connect(data / "studbook.sqlite3")) as old:
        for app, name in old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall():
            command = [sys.executable, ROOT / "manage.py", "migrate", "-v0", "--skip-checks", app, name]
            subprocess.run(command, env=environment(data, **database), check=True)
        tables = old.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB '*er_*'").fetchall()
        with psycopg.connect(database["DATABASE_URL"], options="-c timezone=UTC") as new:
            for (table,) in tables:
                rows = old.execute(f"SELECT * FROM {table}")
                columns = [f'"{column}"' for column, *_ in rows.description]
                with new.cursor().copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                if '"id"' in columns:
                    new.execute(f"SELECT setval('{table}_id_seq', (SELECT max(id) FROM {table}))")


@pytest.mark.parametrize("kept", sorted(FIXTURES.glob("format-1*.sqlite3")), ids=lambda path: path.stem)
def test_progress_opens_whole(data, database, kept):
    expected = install(kept, data, database)
    with serving(data, **database) as server:
        for cookie in expected["cookies"]:
            visitor = Visitor(server, {"learner": cookie})
            export = json.loads(visitor.get("/progress/export.json").body)
            for part in expected["export"].keys() - {"format"}:
                pairs = zip(export[part], expected["export"][part], strict=True)
                assert all(now.items() >= then.items() for now, then in pairs)
        assert f"Answers</dt><dd>{len(export['attempts'])}<" in visitor.get("/progress/").text
        assert "✓ Done" in visitor.get("/learn/").text
        misses = sum(not (attempt["right"] or attempt["put_right_on"]) for attempt in export["attempts"])
        assert re.search(
            rf"Welcome back.* {misses} miss(es)? to put right", visitor.get("/").text.replace(">", " "), re.S
        )
        assert visitor.get(visitor.get("/train/next/?mode=review").headers["Location"]).status == 200
        html = visitor.get(visitor.get("/play/razz/?opponents=easy").headers["Location"]).text
        assert visitor.post(action(html), {"choice": "auto"}).status == 302
        assert visitor.post(*visitor.deal()).status == 200


def test_saved_games_keep_their_files_makers_parents_and_figures(data, database):
    expected = install(FIXTURES / "format-2-with-games.sqlite3", data, database)
    with serving(data, **database) as server:
        stranger = Visitor(server)
        for slug, file in expected["games"].items():
            assert stranger.get(f"/variants/{slug}/file/").text == file
            assert "Built on" in stranger.get(f"/variants/{slug}/").text
        assert "over 2,000 hands" in stranger.get(expected["measured"]).text
        for cookie, slugs in expected["makers"].items():
            maker = Visitor(server, {"learner": cookie})
            listed = maker.get("/build/yours/").text
            assert [slug for slug in expected["games"] if slug in listed] == slugs
            assert len(attempts(server, maker)) == (2 if len(slugs) > 1 else 0)
