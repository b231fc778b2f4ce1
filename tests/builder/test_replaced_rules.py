"""Words in the place of a generated rule, and what is then declined."""

import pytest

from rulebook.engine.explain.outline.refusals_for_reworded_rules import PLAY, _decided, declined
from rulebook.engine.explain.outline.rules_in_order import outline, replaceable
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.loading.unplayable_rules import faults_in
from rulebook.engine.loading.writing_variant_files import written
from tests.builder.building import Form, child, save
from tests.games import sweep
from tests.own_files import built, ours

BLACKJACK = "The best high hand splits the pot with the best blackjack total."
HANDS = "hand=As Ad 2c 7d 9h Jc Kd&hand=Qs Qd 3c 7h 9s Jd Kh"
TIED = "hand=As Ad 2c 7d 9h Jc Kd&hand=Ah Ac 3c 7h 9s Jd Kh"
QUESTIONS = {
    "winners": f"/judge.json?{HANDS}",
    "tie": f"/judge.json?{TIED}",
    "bring-in": "/judge.json?up=2c&up=Kd",
    "opener": "/judge.json?up=2c 2d&up=Kd 5h",
    "odds": "/odds.json?hand=As Ad 2c 7d 9h Jc&hand=Qs Qd 3c 7h 9s Jd",
}


def saying(key, words=BLACKJACK, of="seven-card-stud"):
    return child(f'instead.{key} = "{words}"', of=of)


@pytest.mark.django_db
def test_the_page_the_card_and_the_dealer_give_the_words_and_not_the_rule(client):
    slug = save(client, saying("share-high"))
    for page in (f"/variants/{slug}/", f"/variants/{slug}/card/"):
        text = client.get(page).text
        assert "blackjack total" in text
        assert "high hand wins" not in text
    assert spoken_summary(built(saying("share-high"))).endswith(f"must start the betting. {BLACKJACK}")


@pytest.mark.parametrize(
    ("key", "declines"),
    [
        ("share-high", {"winners", "tie", "odds"}),
        ("ties", {"tie", "odds"}),
        ("bring-in", {"bring-in"}),
        ("opener", {"opener"}),
        ("limits", set()),
        ("short-deck", {"odds"}),
        ("street-seventh", set(QUESTIONS)),
    ],
)
@pytest.mark.django_db
def test_the_judge_and_the_odds_decline_just_what_the_rule_decides(client, key, declines):
    slug = save(client, saying(key))
    replies = {name: client.get(f"{url}&variant={slug}") for name, url in QUESTIONS.items()}
    assert {name for name, reply in replies.items() if reply.status_code != 200} == declines
    assert all("cannot apply the table’s own words" in replies[name].json()["error"] for name in declines)


@sweep("variant")
def test_every_rule_of_a_game_can_be_replaced_and_says_what_it_decides(variant):
    keys = list(replaceable(variant))
    assert set(keys) <= set(_decided(variant))
    for key in keys:
        game = ours(f'instead.{key} = "Ask Pat."', of=variant.slug)
        assert "Ask Pat." in spoken_summary(game)
        assert declined(game, PLAY)
        assert [(item.text, item.rulings) for item in outline(game) if item.key == key] == [("Ask Pat.", ())]


def test_a_replaced_street_leaves_the_others_to_be_counted():
    game = ours('instead.street-seventh = "Cut for the last card."')
    assert spoken_summary(game) == "Two down, four up. Seventh street: Cut for the last card. Best high hand wins."


def test_blank_words_drop_a_rule_and_survive_the_file():
    game = built(written(ours('instead.ranking = ""')))
    assert "ranking" not in [item.key for item in outline(game)]
    assert declined(game, PLAY)


def test_a_key_that_the_game_lacks_is_a_fault():
    (fault,) = faults_in(ours('instead.share-hihg = "Ours."'))
    assert fault.startswith("instead.share-hihg: this game has no such rule")
    assert "“share-high”" in fault


def test_the_form_offers_each_rule_with_its_words_to_change(client):
    form = Form.of(client, "dr-pepper")
    form.fields["to-replace"] = "share-high"
    form = form.press("replace")
    assert "high hand" in form.fields[f"{form.row('share-high')}-text"]
    form = form.set("share-high", text=BLACKJACK).press()
    assert form.changes == [f'instead.share-high = "{BLACKJACK}"']
    assert "cannot give an example hand" in form.response.text
    assert form.press(f"remove:{form.row('share-high')}").changes == []


def test_later_streets_are_renamed_when_one_is_removed_and_what_names_them_follows(client):
    form = Form.of(client, "home-stud")
    form.fields["to-replace"] = "street-seventh"
    form = form.press("replace")
    game = form.press(f"remove:{form.row('fifth')}").response.context["variant"]
    assert [(street.name, street.up) for street in game.streets] == [
        ("third", 1),
        ("fourth", 1),
        ("fifth", 1),
        ("sixth", 0),
    ]
    assert [key for key, _ in game.spec.instead] == ["street-sixth"]


def test_other_rules_do_not_take_a_reworded_share_for_granted():
    def said(key, of):
        return {item.key: item.text for item in outline(built(saying(key, of=of)))}

    high, low = said("share-high", "baseball"), said("share-low", "eight-or-better")
    assert all(high[key].startswith("This applies only where our words") for key in ("ranking", "wilds-in-a-hand"))
    assert low["ranking"].startswith("Your best five cards play.")
    assert low["ties"] == "Equal hands split what they win. Agree before the deal who gets an odd chip."


@pytest.mark.django_db
def test_a_games_name_does_not_teach_a_rule_that_words_replaced(client):
    source = '+++\nname = "Our Eight or Better"\nsummary = "Ours."\nextends = "eight-or-better"\n'
    slug = save(client, f'{source}instead.share-low = "The best blackjack total takes half."\n+++\n')
    text = client.get(f"/variants/{slug}/teach/").text
    assert "cannot give an example hand" in text
    assert "none above eight" not in text


def test_a_reworded_share_is_not_led_by_its_old_label(client):
    page = client.post("/build/", {"source": saying("share-high"), "do": "show"}).text
    assert "<strong>Instead of “High”.</strong>" in page
    assert "<strong>High.</strong>" not in page
