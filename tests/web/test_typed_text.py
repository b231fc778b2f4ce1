"""Every name or title that people type is one line, and cannot turn the words after it round."""

import pytest

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.library.game_by_slug import variants
from rulebook.library.lineup_and_next_deal import Lineup
from rulebook.library.lineup_links import read_token, token_of

ODD, CLEAN = "Friday\u202e\n\u2067night\u200b ", "Friday night"
IN_TOML = r'"Friday\u202e\n\u2067night\u200b "'


@pytest.mark.parametrize("text", ["Zoë O’Neil", "שלום", "نامه\u200cها", "👩\u200d🚀", "麻雀"])
def test_any_language_is_left_as_typed(text):
    assert one_line(text) == text


@pytest.mark.django_db
def test_a_games_names_are_one_line(client):
    keys = "\n".join(f"{key} = {IN_TOML}" for key in ("name", "summary", "aliases", "family"))
    street = f'street.fourth = {{ title = {IN_TOML}, up = 1, bet = "small" }}'
    saved = client.post("/build/", {"source": f'+++\n{keys}\nextends = "home-stud"\n{street}\n+++'})
    game = variants()[saved.url.split("/")[2]]
    assert {game.name, game.summary, *game.aliases, game.family, game.street("fourth").title} == {CLEAN}


@pytest.mark.django_db
def test_a_game_needs_a_name_that_can_be_seen(client):
    source = '+++\nname = "\u202e\u200b"\nsummary = "Ours."\nextends = "home-stud"\n+++'
    reply = client.post("/build/", {"source": source})
    assert (reply.status_code, "only invisible characters" in reply.text) == (400, True)


def test_a_line_ups_title_and_names_are_one_line(client):
    planned = client.get("/tonight/", {"players": 2, "title": ODD, "names": "\u202eAnn, \u200f, Bo\u2066"})
    lineup, _ = read_token(planned.url.split("/")[2])
    assert (lineup.title, lineup.names) == (CLEAN, ("Ann", "Bo"))


def test_an_earlier_link_with_odd_names_still_opens():
    clean = Lineup(title=CLEAN, names=(CLEAN, "Bo"))
    assert read_token(token_of(clean.having(title=ODD, names=(ODD, "Bo")), {})) == (clean, {})


def test_the_judges_names_are_one_line(client):
    reply = client.get("/judge.json", {"variant": "razz", "up": ["Kc", "2d"], "name": [ODD, "Bo"]})
    assert reply.json()["ruling"] == f"{CLEAN} brings it in."
