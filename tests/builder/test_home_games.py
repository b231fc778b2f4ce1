"""Games that are not in the book, through the odds, the drills, play and a night."""

from random import Random

import pytest

from rulebook.builder.form.control_types import Price
from rulebook.engine.errors import InputError
from rulebook.engine.money import read_money
from rulebook.engine.odds.equity import odds
from rulebook.engine.odds.typed_position import position_from
from tests.builder.building import Form, child, save
from tests.engine.odds.examiner import held
from tests.host.hosting import linked
from tests.own_files import ours
from tests.playing import action, finish, sit, staying_in
from tests.stacking import stacked
from trainer.drills.drills_for_each_game import drills_of
from trainer.drills.pick_skill_and_seed import new_ref

BLACKJACK = 'instead.share-high = "The best blackjack total wins."'
WITH_A_THREE = 'wild.conditional = { ranks = "2", of = "3" }'
WITHOUT_A_THREE = 'wild.conditional = { ranks = "2", hand = "holds none", of = "3" }'
WITH_BOTH = 'wild.conditional = { ranks = "2", hand = "holds each", of = "3 7" }'
UNTIL = 'wild.until = { ranks = "2", until = "Q" }'
JACKS = 'share.high = { qualifier = "pair of jacks" }'


@pytest.mark.parametrize(
    ("rule", "dead", "outs"),
    [
        (WITH_A_THREE, "", 2 + 4),  # an ace or a three
        (WITH_BOTH, "", 2 + 4),
        (WITHOUT_A_THREE, "", 39 - 4),
        (UNTIL, "", 39),  # a queen comes down, and so ends nothing
        (UNTIL, "Qc", 2),
    ],
)
def test_the_odds_that_aces_and_a_two_beat_three_nines(rule, dead, outs):
    hands = map(held, ["2c Ad Ah 7s Th Kc", "9c 9d 9h 4s 6s 8d Jd"])
    counted = odds(position_from(ours(rule), hands, held(dead)))
    assert counted.seats[0].equity == pytest.approx(outs / (39 - len(dead.split())), abs=counted.margin + 1e-9)


def test_jacks_are_the_least_pair_that_qualifies_in_play_and_in_the_odds():
    game = ours(JACKS)
    tens, nines = "Tc Td 2h 4s 7h Kc", "9c 9d 3h 4d 6s 8d Ad"
    assert stacked(game, f"{tens} As", nines).winners["high"] == []
    assert stacked(game, "Jc Jd 2h 4s 7h 3c 5d", nines).winners["high"] == [0]
    outs = 2 + 3 + 2 + 3 + 3  # a ten, two, four, seven or king. Otherwise nobody qualifies, and they split.
    counted = odds(position_from(game, map(held, [tens, nines])))
    assert counted.seats[0].equity == pytest.approx((outs + (39 - outs) / 2) / 39, abs=counted.margin + 1e-9)


@pytest.mark.parametrize("rule", [WITH_BOTH, WITHOUT_A_THREE, UNTIL, JACKS])
def test_every_drill_on_offer_deals_and_explains_a_question(rule):
    game = ours(rule)
    for drill in drills_of(game):
        assert new_ref(game, drill.name, 2, Random(1)).question.parts


@pytest.mark.django_db
def test_a_replaced_showdown_leaves_the_drills_that_come_before_it(client):
    assert {drill.name for drill in drills_of(ours(BLACKJACK))} == {"first", "bet", "dead"}
    slug = save(client, child(BLACKJACK))
    for url in (f"/train/{slug}/winners/", f"/train/next/?game={slug}&drill=winners", f"/play/{slug}/"):
        assert "cannot apply the table’s own words" in client.get(url, follow=True).text
    for url in (f"/train/next/?game={slug}", f"/quiz/?game={slug},razz", linked(slug, "razz")):
        assert client.get(url, follow=True).status_code == 200


@pytest.mark.parametrize(("opponents", "ticked"), [("easy", []), ("good", ["0", "2"])])
@pytest.mark.django_db
def test_a_person_draws_some_cards_or_none(client, opponents, ticked):
    form = Form.of(client, "home-stud")
    for street in ("seventh", "sixth", "fifth", "fourth"):
        form = form.press(f"remove:{form.row(street)}")
    slug = save(client, form.set("third", down="5", up="0").press("recipe:draw").source)
    for _ in range(30):  # the others may all fold first
        _, html = sit(client, slug, f"players=3&opponents={opponents}")
        while "data-net" not in html and 'name="place"' not in html:
            html = client.post(action(html), staying_in(html), follow=True).text
        if 'name="place"' in html:
            break
    assert "up to three cards to replace" in html
    assert "You ticked four cards" in client.post(action(html), {"choice": "fields", "place": [*"0123"]}).text
    html = client.post(action(html), {"choice": "fields", "place": ticked}, follow=True).text
    assert ("You throw away" if ticked else "You stand pat") in html
    finish(client, html)


def test_a_table_in_chips_is_told_to_set_stakes_before_a_price_in_money(client):
    form = Form.of(client, "baseball").set("three", fee="$2").press()
    assert "set the stakes first" in form.faults[f"{form.row('three')}-fee"]


PRICES = Price(0, 100, read_money("$0.25"), several=True)


@pytest.mark.parametrize("typed", ["Free, 50¢ and $1.", "0/50c/$1", "free, 50 cents, or 1 dollar", "$0 $0.50 $1"])
def test_prices_are_read_as_people_list_them(typed):
    assert PRICES.read([typed]) == [0, 2, 4]


def test_what_may_be_one_price_or_two_is_refused():
    with pytest.raises(InputError, match="1 dollar and"):
        PRICES.read(["1 dollar and 50 cents"])


def test_a_fault_is_listed_under_the_name_of_its_field(client):
    form = Form.of(client, "baseball").set("three", fee="lots").press()
    assert "When a card comes up, “Flat fee”" in form.response.text
