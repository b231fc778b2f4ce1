"""A table's own file keeps its address when the book has a game of that name."""

from rulebook.engine import variants
from rulebook.engine.analysis.play_measured_hands import rules_digest
from rulebook.engine.loading.slugs_parents_and_folders import Library
from rulebook.library.figures import stored_figures
from tests.own_files import child

KINGS = child('wild.fixed = { ranks = "K" }')


def load(folder, files):
    for name, text in files.items():
        (folder / f"{name}.md").write_text(text)
    return Library(folder)


def test_the_file_keeps_its_rules_and_children_and_the_books_game_moves_with_its_own(tmp_path):
    library = load(tmp_path, {"anaconda": KINGS, "ours": child("", "anaconda")})
    games = library.variants
    assert (games["anaconda"].own, games["ours"].parent, library.faults) == (True, games["anaconda"], [])
    assert games["anaconda-high-low"].parent is games["anaconda-book"]
    assert games["anaconda-book"].spec == variants()["anaconda"].spec
    assert [(note.path.name, "“anaconda-book”" in note.message) for note in library.notes] == [("anaconda.md", True)]


def test_the_books_own_links_follow_its_game(tmp_path):
    assert "(/variants/mariah-book/)" in load(tmp_path, {"Mariah": KINGS}).variants["royal-chicago"].prose


def test_the_books_game_takes_the_next_free_address(tmp_path):
    games = load(tmp_path, {"soko": KINGS, "soko-book": KINGS}).variants
    assert [games[slug].own for slug in ("soko", "soko-book", "soko-book-book")] == [True, True, False]


def test_a_file_that_extends_its_own_slug_builds_on_the_books_game(tmp_path):
    games = load(tmp_path, {"soko": child("players = 5", "soko")}).variants
    assert games["soko"].parent is games["soko-book"]


def test_the_books_game_keeps_its_figures_and_the_file_does_not_get_them(tmp_path, monkeypatch):
    record = {"rules": rules_digest(variants()["dr-pepper"]), "sample": "", "tables": {}}
    monkeypatch.setattr(
        stored_figures, "records_in", lambda path: {"dr-pepper": record} if path == stored_figures.SHIPPED else {}
    )
    games = load(tmp_path, {"dr-pepper": KINGS}).variants
    assert [stored_figures.record_for(games[slug], tmp_path) for slug in ("dr-pepper-book", "dr-pepper")] == [
        record,
        None,
    ]
