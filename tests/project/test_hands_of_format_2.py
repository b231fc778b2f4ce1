"""Hands that format 2 stored, beside what its own pages showed of them."""

import re
import shutil
import sqlite3
from contextlib import closing

from tests.playing import action, net, staying_in
from tests.project.test_upgrades import FIXTURES, install
from tests.servers import Visitor, serving
from tests.trainer.play.facts import facts

KEPT = FIXTURES / "format-2-hands"
KEY = {"STUDBOOK_SECRET_KEY": "Zq3v8LkT0pYw5NcR7sXb2HdJ9mFg4AeU6iOt1KyWxVrBnMlCzQh"}  # it signed their addresses


def test_the_hands_of_format_2_show_what_they_showed_then(data, database, tmp_path):
    kept = shutil.copytree(KEPT, tmp_path / "kept") / "studbook.sqlite3"
    with closing(sqlite3.connect(kept)) as old, old:  # a saved game's file held its parent's rulings too
        rulings = '+++\nruling.book = "From the book."\nruling.ours = "Ours alone."\nname ='
        change = "whole = replace(whole, ?, ?), written_rules = ?"
        old.execute(f"UPDATE builder_savedgame SET {change}", ["+++\nname =", rulings, '["Ours alone."]'])
    then = install(kept, data, database)
    shutil.copytree(KEPT / "variants", data / "variants", dirs_exist_ok=True)
    with serving(data, **database | KEY) as server:
        visitor = Visitor(server, {"learner": then["cookie"]})
        pages = {url: visitor.get(url).text for url in then["pages"]}
        for url, shown in then["pages"].items():
            assert facts(pages[url]) == shown | {"choices": sorted(shown["choices"])}, url
        unapplied = re.findall(r"data-unapplied>.*</strong> (.*?) </p>", "".join(pages.values()))
        assert set(unapplied) == {"Ours alone."}
        for url, result in then["lost"].items():
            reply = visitor.get(url)
            assert (reply.status, net(reply.text), "cannot be shown" in reply.text) == (200, result, True)
        assert "The coach’s review" in visitor.get(next(iter(then["lost"]))).text
        url, cards = then["unplayed"]
        own = re.search(r"<li [^>]*data-you.*?</li>", visitor.get(url).text, re.DOTALL)[0]
        assert set(facts(own)["cards"].split()) < set(cards.split())
        unfinished = [html for html in pages.values() if facts(html)["choices"]]
        assert {visitor.post(action(html), staying_in(html)).status for html in unfinished} == {302}
