from tests.own_files import DR_PEPPER


def test_a_game_from_the_data_folder_is_listed_found_filtered_and_has_its_page(client, own_variants):
    paths = ["/variants/", "/variants/?q=pepper", "/variants/?wilds=yes", "/sitemap.xml"]
    assert not any("/variants/ours/" in client.get(path).text for path in paths)
    own_variants(ours=DR_PEPPER)
    assert [path for path in paths if "/variants/ours/" not in client.get(path).text] == []
    assert client.get("/variants/ours/").status_code == 200
