"""Saved games on real servers. With TEST_DATABASE_URL set, they run on PostgreSQL."""

import select
from contextlib import closing

import pytest

from tests.builder.building import DEAR
from tests.project.test_freezes import CROWD, Relay, read_the_rules
from tests.servers import POSTGRES, Visitor, serving


def saved_by(maker):
    maker.get("/build/")
    return maker.post("/build/", {"source": DEAR}).headers["Location"]


def test_a_game_saved_on_one_server_is_on_the_other_at_once_and_so_is_its_deletion(data, database):
    with serving(data, **database) as one, serving(data, **database) as other:
        maker = Visitor(one)
        url = saved_by(maker)
        assert "Dear Baseball" in Visitor(other).get(url).text
        assert url in Visitor(other, maker.cookies).get("/variants/?q=dear").text
        assert Visitor(other).get(f"{url}measure/").status == 302
        maker.post(f"{url}delete/", {})
        assert Visitor(other).get(url).status == 404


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
            assert select.select([reader.connection.sock for reader in readers], [], [], 0)[0] == []
            found = maker.get("/variants/?q=baseball")
            assert (found.status, url in found.text, "are left out" in found.text) == (200, False, True)
            assert {reader.reply().status for reader in readers} == {503}
        assert maker.get(url).status == 200
