from concurrent.futures import ThreadPoolExecutor

from django.test import Client

from rulebook.library.game_by_slug import variants
from rulebook.library.listed_games import catalogue, load, publish
from tests.own_files import DR_PEPPER


def count_games():
    return len(variants())


def test_a_catalogue_is_known_by_the_content_of_its_games(own_variants):
    book, first = catalogue(), own_variants(dr_pepper=DR_PEPPER)
    assert first != book
    assert own_variants(dr_pepper=DR_PEPPER) is first
    assert own_variants(dr_pepper=DR_PEPPER.replace("10 2 4", "K")) != first
    assert own_variants(dr_pepper=DR_PEPPER + "\nMind the tens.\n") != first


def test_a_game_that_arrives_while_serving_is_listed_found_filtered_and_has_its_page(client, own_variants):
    paths = ["/variants/", "/variants/?q=pepper", "/variants/?wilds=yes", "/sitemap.xml"]
    assert not any("/variants/ours/" in client.get(path).text for path in paths)
    own_variants(ours=DR_PEPPER)
    assert [path for path in paths if "/variants/ours/" not in client.get(path).text] == []
    assert client.get("/variants/ours/").status_code == 200


def test_readers_get_whole_pages_while_catalogues_are_swapped(own_variants):
    both = [catalogue(), own_variants(dr_pepper=DR_PEPPER)]

    def read(turn):
        publish(both[turn % 2])
        return Client().get("/variants/", {"q": "wild" if turn % 3 else ""}).status_code

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read, range(40))) == {200}


def test_what_is_derived_lasts_as_long_as_its_catalogue(own_variants):
    before = catalogue().derived(count_games)
    own_variants(dr_pepper=DR_PEPPER)
    assert catalogue().derived(count_games) == before + 1


def test_a_function_keeps_only_its_latest_results_and_crowds_out_no_other():
    fresh, calls = load(), []

    def note(value):
        calls.append(value)

    kept = fresh.derived(list)
    for value in (1, 2, 1, 3, 1, 2):
        fresh.derived(note, value, keep=2)
    assert calls == [1, 2, 3, 2]
    assert fresh.derived(list) is kept
