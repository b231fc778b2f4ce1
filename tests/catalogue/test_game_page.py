import re
from html import unescape

import pytest

from rulebook.engine import variants
from rulebook.engine.analysis.example_hand_search import example_seed
from rulebook.engine.explain.outline.rules_in_order import outline, rules_by_key
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.figures import stored_figures
from rulebook.library.figures.by_the_numbers_section import percent
from rulebook.project.measure_command import measure_into
from rulebook.web import example_hand
from tests.games import sweep
from tests.own_files import DR_PEPPER
from tests.pages import HTMX, games_listed, links, words


@sweep("variant")
def test_every_page_has_its_parts(client, variant):
    response = client.get(f"/variants/{variant.slug}/")
    text = words(response)
    for part in (variant.summary, "The rules", "Watch a hand", "The usual mistake", "2,000 hands"):
        assert part in text
    assert ("Built on" in text) == bool(variant.parent)
    assert f"/train/{variant.slug}/winners/" in links(response)
    assert not re.search("never seen|low for low", text)
    anchors = re.findall(r' id="([^"]*)"', response.text)
    assert len(anchors) == len(set(anchors))
    assert {f"rule-{key}" for key in rules_by_key(variant)} <= set(anchors)

    in_view = re.sub(r"<details.*?</details>", "", response.text, flags=re.S)
    response = client.get(f"/variants/{variant.slug}/card/")
    card = words(response)
    assert re.search("Say this.* antes?\\b.* opens\\b", card)
    assert ("one for high, two for both" in card or "two-card pile, one for" in card) == variant.declares
    assert f"/mishaps/?game={variant.slug}" in links(response)
    assert "<details" not in response.text.partition("<main")[2].partition("</main")[0]
    for html in (response.text, in_view):
        printed = letters(re.sub("<[^>]+>", "", unescape(html)))
        for item in outline(variant):
            assert all(letters(part) in printed for part in (item.words, item.then, *item.rulings)), item.key


def letters(text):
    return re.sub(r"\W", "", text)


def test_a_card_lists_every_changed_house_rule_and_no_other(client):
    card = words(client.get("/variants/razz/card/?raises=4&equal-boards=suit&odd-chip=seat&double-ace-flush=on"))
    changed = card.partition("Our house rules.")[2].partition("Before the deal")[0]
    assert [part in changed for part in ("four raises", "by suit", "odd chip", "flush")] == [True, True, True, False]


def test_every_variant_that_the_sheet_gives_a_ruling_shows_one(client, shared):
    for slug in re.findall(r"^\| ([a-z0-9-]+) \|.*\*\*R\*\*", shared("variants.md") + shared("more-variants.md"), re.M):
        assert '<span class="tag">Ruling</span>' in client.get(f"/variants/{slug}/").text, slug


def test_a_child_shows_what_differs_and_a_parent_lists_its_variations(client):
    html = client.get("/variants/razzdugi/").text
    differing = re.findall(r'id="rule-([^"]*)" class="differs"', html)
    assert ("share-badugi" in differing, "street-third" in differing, "bring-in" in differing) == (True, False, False)
    assert "razzdugi" in games_listed(client.get("/variants/razz/"))


def test_names_that_mean_two_games_are_told_apart(client):
    assert "You may mean Football (wild)" in words(client.get("/variants/football-points/"))
    assert "You may mean Follow the Queen, Black Mariah" in words(client.get("/variants/black-mariah/"))


def test_the_example_steps_forward_to_the_payout_by_plain_links_and_another_differs(client):
    url, seen = "/variants/baseball/", []
    while url not in seen:
        seen.append(url)
        response = client.get(url)
        url = re.search(r'id="step-forward"[^>]*href="([^"#]*)', response.text)[1].replace("&amp;", "&")
    assert "The payout" in words(response)
    assert any("must match the pot or fold" in words(client.get(step)) for step in seen)
    first, another = (
        client.get(f"/variants/baseball/?hand={n}", headers=HTMX | {"HX-Target": "watch"}).text for n in (0, 1)
    )
    assert re.findall(r'data-card="..', first) != re.findall(r'data-card="..', another)


def test_house_rules_change_the_text_and_label_the_figures(client, db):
    assert "not your house rules" not in words(client.get("/variants/lowball/"))
    client.post("/house-rules/", {"home-low": "ace-to-six", "deck": "four-colour"})
    response = client.get("/variants/lowball/")
    assert "the best low is 6-4-3-2-A" in words(response)
    assert "not your house rules" in words(response)
    assert 'class="four-colour"' in response.text


def test_the_hand_chart_shows_the_variants_own_low_scale(client):
    chart = next(link for link in links(client.get("/variants/london-lowball/")) if link.startswith("/hands/"))
    assert "The best low 6♠ 4♥ 3♦ 2♣ A♠" in words(client.get(chart))


def test_a_page_never_gives_one_visitor_anothers_form_token(client):
    tokens = {
        re.search(r'csrfmiddlewaretoken" value="(\w+)', type(client)().get("/variants/kings/").text)[1] for _ in "ab"
    }
    assert [len(token) for token in tokens] == [64, 64]


def test_a_tables_own_variant_gets_everything(client, own_variants, settings):
    library = own_variants(dr_pepper=DR_PEPPER, broken="+++\nnmae = 1\n+++")
    text = words(client.get("/variants/dr-pepper/"))
    assert "Tens, twos and fours are always wild" in text
    assert "has not been measured yet" in text
    assert games_listed(client.get("/variants/?q=pepper")) == ["dr-pepper", "dr-pepper-book"]
    assert client.get("/train/dr-pepper/wild/").status_code == 302
    assert client.get("/judge.json", {"variant": "dr-pepper", "up": ["Kc", "2d"]}).json()["first"] == 1
    assert (client.get("/variants/broken/").status_code, len(library.faults)) == (404, 1)


def test_a_tables_own_figures_show_once_measured_and_go_when_its_rules_change(client, own_variants, settings):
    heads_up = DR_PEPPER.replace("wild.fixed", "players = 2\nwild.fixed")
    variant = own_variants(dr_pepper=heads_up).variants["dr-pepper"]
    assert "not been measured" in words(client.get("/variants/dr-pepper/"))
    measure_into(settings.DATA_DIR / stored_figures.FILE_NAME, [variant], settings.DATA_DIR / "variants")
    assert "At two players, you usually need" in words(client.get("/variants/dr-pepper/"))
    own_variants(dr_pepper=heads_up.replace("10 2 4", "2"))
    assert "not been measured" in words(client.get("/variants/dr-pepper/"))


def test_html_in_a_file_is_never_run(client, own_variants):
    markup = "<script>alert(1)</script><img src=x onerror=alert(1)>"
    body = (
        f"{markup}\n\n[a](javascript:alert(1)) ![b](http://example.com/b.png) [c](/x/kicker>K♠)\n\n"
        + "> " * 400
        + "deep"
    )
    own_variants(
        ours=f'+++\nname = "{markup}"\nsummary = "{markup}"\nextends = "razz"\nruling.a = "{markup}"\n+++\n{body}'
    )
    for url in (
        "/variants/ours/",
        "/variants/ours/card/",
        "/variants/",
        "/variants/?q=alert",
        "/judge/",
        "/compare/?game=ours&with=razz",
    ):
        html = client.get(url).text
        assert "&lt;script&gt;" in html.replace("<mark>", "")
        assert not re.search(r'<script>|<img[^>]*src=(x|"http)|href="javascript', html)


@pytest.mark.parametrize(("count", "told"), [(7, "under 1%"), (753, "38%"), (1995, "over 99%"), (2000, "100%")])
def test_figures_have_no_more_digits_than_the_sample_supports(count, told):
    assert percent(count, 2000) == told


def test_a_page_links_to_the_judge_and_to_its_own_mishaps_with_a_links_rules(client):
    assert {"/judge/?variant=razz", "/mishaps/?game=razz"} <= set(links(client.get("/variants/razz/")))
    for page in ("", "card/"):
        assert "/mishaps/?game=razz&raises=4" in links(client.get(f"/variants/razz/{page}?raises=4"))


def test_a_no_peek_game_claims_no_maximum_cost(client):
    assert "The most that one deal can cost" not in words(client.get("/variants/night-baseball/"))
    assert "The most that one deal can cost" in words(client.get("/variants/baseball/"))


@sweep("variant")
def test_the_stored_example_is_the_one_that_a_search_would_find(variant):
    record = stored_figures.records_in(stored_figures.SHIPPED)[variant.slug]
    assert record["example"] == example_seed(variant, 0), "Run: studbook measure --book --all"


def test_only_an_example_that_is_not_stored_is_searched_for_and_only_once(monkeypatch):
    searched, baseball = [], variants()["baseball"]
    capped = baseball.under(STANDARD.switched("raises", "4"))
    monkeypatch.setattr(example_hand, "example_seed", lambda game, number: searched.append((game, number)) or 1)
    example_hand._example.cache_clear()
    for game, number in [(baseball, 0), (baseball, 1), (capped, 0)] * 2:
        example_hand.example_step(game, number, 1)
    example_hand._example.cache_clear()
    assert searched == [(baseball, 1), (capped, 0)]
