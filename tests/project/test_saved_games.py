"""Saved games on real servers. With TEST_DATABASE_URL set, they run on PostgreSQL."""

import json
import select
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.builder.building import DEAR
from tests.project.test_freezes import CROWD, Relay, read_the_rules
from tests.servers import POSTGRES, Visitor, environment, serving

ROOT = Path(__file__).parents[2]
FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1.sqlite3"


def saved_by(maker):
    maker.get("/build/")
    return maker.post("/build/", {"source": DEAR}).headers["Location"]


def test_a_game_saved_on_one_server_is_on_the_other_at_once_and_so_is_its_deletion(data, database):
    with serving(data, **database) as one, serving(data, **database) as other:
        maker = Visitor(one)
        url = saved_by(maker)
        assert "Dear Baseball" in Visitor(other).get(url).text
        assert url in Visitor(other, maker.cookies).get("/variants/?q=dear").text
        assert Visitor(other).get(f"{url}measure/").status == 200
        maker.post(f"{url}delete/", {})
        assert Visitor(other).get(url).status == 404


# Reads every row, after adding any that it is given, through the models as format 1 had them.
AS_FORMAT_1 = """
import json, sys
from django.db import connection
from django.db.migrations.loader import MigrationLoader
apps = MigrationLoader(connection).project_state(("trainer", "0001_initial")).apps
models = {name: apps.get_model("trainer", name) for name in ("Learner", "Device", "Attempt", "Sprint", "Transfer")}
for name, rows in json.load(sys.stdin).items():
    models[name].objects.bulk_create(models[name](**row) for row in rows)
print(json.dumps({name: list(model.objects.order_by("pk").values()) for name, model in models.items()}, default=str))
"""


def test_the_format_1_database_opens_whole_and_takes_saved_games(data, database, tmp_path):
    def manage(folder, *arguments, given="", **env):
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.check_output(command, env=environment(folder, **env), input=given, text=True)

    def contents(folder, added="{}", **env):
        return manage(folder, "shell", "--no-imports", "-c", AS_FORMAT_1, given=added, **env)

    for folder in (data, old := tmp_path / "old"):
        folder.mkdir()
        shutil.copy(FORMAT_1, folder / "studbook.sqlite3")
    before = contents(old)
    if database:
        manage(data, "migrate", "trainer", "0001", **database)
        contents(data, before, **database)
    with serving(data, **database) as server:
        assert Visitor(server).get(saved_by(Visitor(server))).status == 200
    assert json.loads(before)["Attempt"]
    assert json.loads(contents(data, **database)) == json.loads(before)


@pytest.mark.skipif(not POSTGRES, reason="set TEST_DATABASE_URL to run on PostgreSQL")
def test_the_book_and_search_go_on_while_fifty_readers_of_a_saved_game_wait_for_a_frozen_database(data, database):
    with (
        closing(Relay(database["DATABASE_URL"])) as relay,
        serving(data, **database | {"DATABASE_URL": relay.url}) as server,
    ):
        maker, readers = Visitor(server), [Visitor(server) for _ in range(CROWD)]
        url = saved_by(maker)
        read_the_rules(server)
        with relay.frozen():
            for reader in readers:
                reader.start_get(url)
            read_the_rules(server)
            found = maker.get("/variants/?q=baseball")
            assert (found.status, url in found.text, "are left out" in found.text) == (200, False, True)
            assert select.select([reader.connection.sock for reader in readers], [], [], 0)[0] == []
            assert {reader.reply().status for reader in readers} == {503}
        assert maker.get(url).status == 200
