"""A table sets its stakes once, and the pages follow."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from rulebook.engine import variants
from rulebook.engine.money import read_money
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.models import HomeTable
from rulebook.web.stakes_form import StakesForm
from tests.builder.building import Form
from tests.host.hosting import address, edit, kept, linked
from tests.judge.asking import TWO
from tests.pages import deal, links, question_at, verdict, words
from tests.playing import action, finish, sit
from trainer.models.attempts import Attempt
from trainer.progress.stored_miss import read_miss

pytestmark = pytest.mark.django_db

NICKELS = {"betting": "spread", "small": "5¢", "big": "25¢", "ante": "5¢", "bring_in": "", "smallest": ""}
IN_A_LINK = "betting=spread&stakes=1,1,1,5&chip=%240.05"


@pytest.fixture
def table(client):
    assert client.post("/house-rules/", NICKELS).status_code == 302
    return client


@pytest.mark.parametrize(
    ("typed", "stakes", "chip"),
    [
        ({"small": "$4/$8", "ante": "1"}, "1,2,4,8", "$1"),
        ({"small": "5¢ to 25¢", "ante": "5c"}, "1,1,1,5", "$0.05"),
        ({"small": " £1 ", "big": "2.00", "ante": "20p", "bring_in": "40 pence"}, "1,2,5,10", "£0.20"),
        ({"small": "0,50 €", "big": "1 euro", "ante": ""}, "0,1,1,2", "€0.50"),
        ({"ante": "0.5"}, "1,4,10,20", "0.50"),
        ({"small": "1,000", "big": "2,000 chips", "ante": "100", "smallest": "25"}, "4,14,40,80", "25"),
        ({"small": "1,000/2,000", "ante": "100"}, "1,4,10,20", "100"),
        ({"small": "1,000/2,000", "ante": ""}, "0,4,10,20", "100"),
        ({"small": "$100/$200", "ante": "$25"}, "1,2,4,8", "$25"),
        ({"small": "1,000/2,000", "ante": "1"}, "1,350,1000,2000", "1"),
        ({"small": "1,000/2,000", "ante": "5"}, "1,70,200,400", "5"),
        ({"small": "1,000/2,000", "ante": "1", "bring_in": "334"}, "1,334,1000,2000", "1"),
        ({"small": "500/1,000", "ante": "1"}, "1,200,500,1000", "1"),
        ({"small": "$1/$2", "ante": "1¢"}, "1,35,100,200", "$0.01"),
        ({"small": "50/100", "ante": "1"}, "1,20,50,100", "1"),
        ({"small": "20/40", "ante": "1"}, "1,7,20,40", "1"),
        ({"small": "10/20", "ante": ""}, "0,4,10,20", "1"),
        ({"small": "5/10", "ante": "1"}, "1,2,5,10", "1"),
        ({"small": "5¢", "big": "25¢", "ante": "1"}, "1,1,1,5", "$0.05"),
        ({"small": "$0.25", "big": "$0.50", "ante": "1"}, "1,1,1,2", "$0.25"),
    ],
)
def test_stakes_are_read_as_people_type_money_and_come_back_the_same(typed, stakes, chip):
    house = StakesForm(typed, STANDARD).house
    assert (house.stakes.written, house.money.written) == (stakes, chip)
    assert read_house(house.changes, {}) == house == StakesForm({}, house).house


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [
        ({"ante": "one"}, "ante", "chips or money"),
        ({"ante": "-1"}, "ante", "chips or money"),
        ({"ante": "0.5", "smallest": "1"}, "ante", "cannot be made when the smallest chip is 1"),
        ({"small": ".25c"}, "small", "If you mean 25¢"),
        ({"small": "5¢", "big": "25¢", "ante": "2"}, "ante", "Is that 2¢ or $2?"),
        ({"ante": "11"}, "ante", "more than the big bet"),
        ({"small": ""}, "small", "is needed"),
        ({"small": "0"}, "small", "more than 0"),
        ({"big": "4"}, "big", "less than the small bet"),
        ({"big": "100001"}, "big", "at most 100,000"),
        ({"big": "5", "betting": "spread"}, "big", "more than the small bet"),
        ({"bring_in": "5"}, "bring_in", "less than the small bet"),
        ({"smallest": "0"}, "smallest", "more than 0"),
        ({"small": "$5", "big": "£10"}, "big", "one currency"),
        ({"small": "5¢", "big": "25", "ante": "0"}, "big", "Is that 25¢ or $25?"),
    ],
)
def test_a_fault_is_shown_at_its_field_and_nothing_is_saved(client, typed, field, cause):
    response = client.post("/house-rules/", typed | {"raises": "4"})
    assert (response.status_code, list(response.context["stakes"].errors)) == (400, [field])
    assert cause in words(response)
    assert re.search(r'name="raises" value="4"[^>]* checked', response.text)
    assert "rules" not in client.cookies


@pytest.mark.parametrize(
    ("chip", "count", "told"),
    [("1", 1, "1 chip"), ("0.5", 3, "1.5 chips"), ("5¢", 3, "15¢"), ("$0.05", 165, "$8.25"), ("10p", 20, "£2")],
)
def test_amounts_are_written_as_people_say_them(chip, count, told):
    assert read_money(chip).told(count) == told


def test_saved_stakes_are_confirmed_and_outlast_a_preset(table):
    said = words(table.post("/house-rules/", {"preset": "tournament"}, follow=True))
    assert "the tournament rules. The stakes are 5¢ to 25¢ spread limit, with an ante of 5¢" in said


def test_the_usual_stakes_leave_no_cookie(client):
    assert client.post("/house-rules/", {"small": "5", "big": "10", "ante": "1"}).cookies["rules"].value == ""


@pytest.mark.parametrize("query", ["stakes=1,2,5", "stakes=1,2,10,5", "stakes=0.5,2,5,10", "chip=0", "chip=lots"])
def test_a_link_with_impossible_stakes_is_refused(client, query):
    assert client.get(f"/variants/razz/?{query}").status_code == 400


def test_a_guest_with_the_link_sees_the_same_money(table):
    assert IN_A_LINK.replace("&", "&amp;") in table.get("/variants/razz/").text
    said = words(Client().get(f"/variants/razz/?{IN_A_LINK}"))
    assert "The stakes are 5¢ to 25¢ spread limit" in said
    assert "$5.05" in said  # the ante, and five rounds of four big bets


def test_lessons_stay_in_chips(table, db):
    for lesson in {link for link in links(table.get("/learn/")) if link.startswith("/learn/")}:
        assert "¢" not in words(table.get(lesson, follow=True)), lesson


def test_a_games_own_parameters_still_count_smallest_chips(client):
    assert "at $1/$2 fixed limit with an ante of 50¢" in words(client.get("/variants/razz/?ante=2&small=4&chip=25c"))


def test_a_games_amounts_are_typed_in_money(table):
    name = "baseball.three-cap"
    assert "Saved." in words(table.post("/variants/baseball/amounts/", {name: "$0.25"}, follow=True))
    assert HomeTable.objects.get().rules[name] == "$0.25"
    assert "match the pot, up to 25¢" in words(table.get("/variants/baseball/"))
    for typed, cause in (("27¢", "cannot be made"), ("25", "Is that 25¢ or $25?"), ("£1", "plays in $")):
        assert cause in words(table.post("/variants/baseball/amounts/", {name: typed}))


def test_the_judges_page_starts_from_the_tables_chip_and_its_json_does_not(table):
    ask = {"variant": "eight-or-better", "hand": TWO, "pot": "8.25"}
    assert "Seat 1 takes $4.15 and Seat 2 takes $4.10" in words(table.get("/judge/", ask, follow=True))
    assert table.get("/judge.json", ask).json()["amounts"] == ["4.13", "4.12"]
    assert "takes £4.13" in words(table.get("/judge/", ask | {"pot": "£8.25"}, follow=True))


def test_the_pot_drill_takes_its_answer_in_money_and_a_miss_keeps_it(table, db):
    url = deal(table, "/train/eight-or-better/pot/")
    question = question_at(url)
    assert verdict(table.post(url, {"chips": [f"{5 * int(due)}¢" for due in question.parts[0].right]})) == "right"
    url = deal(table, "/train/eight-or-better/pot/")
    assert verdict(table.post(url, {"chips": ["0.05"] * len(question_at(url).parts[0].right)})) == "wrong"
    replayed = read_miss(Attempt.objects.latest("pk")).question
    assert replayed.view.money == replayed.parts[0].money == read_money("5¢")


def test_play_takes_any_bet_of_a_wide_spread_and_refuses_others(client, db):
    query = "players=2&opponents=easy&betting=spread&stakes=1,1,1,500&chip=%240.05"
    html = sit(client, "home-stud", query=query)[1]
    choice, least = re.search(r'value="(bet|raise)"', html)[1], re.search(r"how much, from (\S+) to \$", html)[1]
    refused = client.post(action(html), {"choice": choice, "total": "$99"})
    assert (refused.status_code, f"must be from {least} to $" in words(refused)) == (400, True)
    html = client.post(action(html), {"choice": choice, "total": "$25"}, follow=True).text
    assert re.search(r"You (bet|raise to) \$25\.", html)
    assert re.search(r"You (gain|lose) (\$|\d+¢)", finish(client, html))


def test_the_builder_shows_and_takes_fees_in_money(table, db):
    form = Form.of(table, "linoleum")
    supply = variants()["linoleum"].supplies[0]
    assert form.fields[f"{form.row(supply.name)}-unseen"] == f"{5 * supply.unseen}¢"
    response = table.post("/build/", dict(form.set(supply.name, unseen="$0.35", prices="0, 15¢").fields.lists()))
    said = words(Client().get(response["Location"]))
    assert "one is free and one costs 15¢. The unseen card costs 35¢" in said


CAP = "baseball.three-cap"


@pytest.mark.parametrize("page", ["/house-rules/", "/tonight/"])
@pytest.mark.parametrize(
    ("cap", "typed", "now", "rounded"),
    [
        ("$2", {"ante": "1¢"}, "$2", False),
        ("$2", {"small": "$4/$8", "ante": "$1"}, "$2", False),
        ("$2.60", {"small": "$4/$8", "ante": "$1"}, "$3", True),
        ("10¢", {"small": "$4/$8", "ante": "$1"}, "$1", True),
        ("$4,000", {"ante": "1¢"}, "$1,000", True),
    ],
)
def test_a_cap_keeps_its_value_when_the_smallest_chip_changes(table, page, cap, typed, now, rounded):
    table.post("/variants/baseball/amounts/", {CAP: cap})
    table.post(page, NICKELS | typed)
    of_the_game = ("/variants/baseball/", "/variants/baseball/card/", "/judge/?variant=baseball")
    for url in ("/table/", *of_the_game, "/mishaps/?game=baseball"):
        assert (f"Cap on matching the pot: {cap}, rounded to {now} at these" in words(table.get(url))) == rounded, url
    assert re.search(rf"match the pot, up to {re.escape(now)}(?![\d,]\d|\d)", words(table.get("/variants/baseball/")))


def test_a_converted_cap_is_stated_once(table):
    table.post("/variants/baseball/amounts/", {CAP: "$2.60"})
    table.post("/house-rules/", NICKELS | {"small": "$4/$8", "ante": "$1"})
    night = address(edit(table, linked("baseball"), rules="mine"))
    for url in ("/table/", "/house-rules/", f"{night}guests/"):
        said = re.findall(r"Cap on matching the pot: .*?\.(?!\d)", words(table.get(url)))
        assert said == ["Cap on matching the pot: $2.60, rounded to $3 at these stakes."], url


@pytest.mark.parametrize(
    ("cap", "face", "listed"),
    [("$2", "up", "Cap on matching the pot: $2."), ("none", "down", "Bonus card: down.")],
)
def test_a_choice_left_as_usual_is_not_listed_as_the_tables_own(table, cap, face, listed):
    table.post("/variants/baseball/amounts/", {CAP: cap, "baseball.four-face": face})
    assert [amounts for _, amounts in table.get("/house-rules/").context["priced"]] == [listed]


def test_guests_are_offered_each_lesson_with_no_count_of_its_screens(client):
    page = Client().get(kept(client, "razz", "baseball"))
    assert (words(page).count("Teach me"), "screens" in page.text) == (2, False)


def test_a_rounded_cap_is_itself_again_once_the_chips_can_make_it(table):
    table.post("/variants/baseball/amounts/", {CAP: "$2.60"})
    table.post("/house-rules/", {"small": "$4/$8", "ante": "$1"})
    table.post("/variants/baseball/amounts/", {CAP: table.get("/variants/baseball/").context["amounts"][CAP].value()})
    for stakes in ({"small": "5/10", "ante": "1"}, NICKELS):
        table.post("/house-rules/", stakes)
    assert "up to $2.60" in words(table.get("/variants/baseball/"))


@pytest.mark.parametrize(("typed", "later"), [("$2", "$2"), ("75c", "75¢"), ("20", "$1")])
def test_a_cap_typed_before_the_stakes_keeps_its_value_or_its_number_of_chips(client, typed, later):
    said = words(client.post("/variants/baseball/amounts/", {CAP: typed}, follow=True))
    assert (f"pot: {later}, " in said) == (typed != "20")
    client.post("/house-rules/", NICKELS)
    assert re.search(rf"match the pot, up to {re.escape(later)}\D", words(client.get("/variants/baseball/")))


@pytest.mark.parametrize(
    ("typed", "switch", "betting"),
    [
        ("5¢ to 25¢", "fixed", "spread"),
        ("5¢ To 25¢ Spread Limit", "fixed", "spread"),
        ("5¢–25¢", "fixed", "spread"),
        ("$4-$8", "fixed", "fixed"),
        ("$4/$8 fixed limit", "fixed", "fixed"),
        ("$1/$5", "spread", "spread"),
    ],
)
def test_both_limits_in_the_sites_own_words_set_the_kind_of_betting(typed, switch, betting):
    assert StakesForm({"small": typed, "betting": switch}, STANDARD).house.betting == betting


PRICED = """+++
name = "Nines"
summary = "Nines cost."
extends = "home-stud"
chip = "5¢"
trigger.nine = { kind = "pay or fold", on = "9", fee = 5 }
+++"""


@pytest.mark.parametrize(
    ("stakes", "said"),
    [
        ({}, "pay 25¢"),
        (NICKELS, "pay 25¢"),
        (NICKELS | {"ante": "1¢"}, "pay 25¢"),
        ({"small": "$4/$8", "ante": "$1"}, "25¢, rounded to $1 at these stakes"),
        ({"small": "10p/20p", "ante": "5p"}, "25¢, taken as 25p at these stakes"),
        ({"small": "20/40"}, "25¢, rounded to 1 chip at these stakes"),
    ],
)
def test_a_game_priced_in_money_keeps_its_value_at_any_stakes(client, stakes, said):
    slug = client.post("/build/", {"source": PRICED}).url.split("/")[2]
    client.post("/house-rules/", stakes)
    night = linked(slug, **HomeTable.objects.get().rules)
    for url in (f"/variants/{slug}/", f"/variants/{slug}/card/", reverse("your-games"), f"{night}deal/"):
        assert said in words(client.get(url)).replace("pays", "pay"), url


def test_a_fee_that_was_set_keeps_its_value_and_a_usual_one_counts_smallest_chips(table):
    def fees():
        game = table.get("/variants/linoleum/").context["variant"]
        return [amount.spoken(game.money) for amount in amounts_of(game)]

    usual = amounts_of(variants()["linoleum"])
    table.post("/house-rules/", {"ante": "1¢"})
    in_cents = fees()
    table.post("/house-rules/", {"ante": "5¢"})
    in_nickels = fees()
    table.post("/house-rules/", {"ante": "1¢"})
    assert fees() == in_cents != in_nickels
    table.post("/variants/linoleum/amounts/", {usual[0].name: in_nickels[0]})
    for ante in ("5¢", "1¢"):
        table.post("/house-rules/", {"ante": ante})
    assert fees() == [in_nickels[0], *in_cents[1:]]


def test_a_cap_keeps_its_value_between_a_links_stakes_and_the_visitors_own(table):
    dollars = "stakes=1,2,4,8&chip=%241"
    table.post(f"/variants/baseball/amounts/?{dollars}", {CAP: "$3"})
    assert "match the pot, up to $3" in words(table.get("/variants/baseball/"))
    table.post(table.get(f"/variants/razz/?{dollars}").context["rules_offer"].adopt)
    assert HomeTable.objects.get().rules[CAP] == "$3.00"


def test_the_picture_of_the_deal_gives_the_spread(table):
    assert words(table.get("/variants/razz/")).count("5¢–25¢") == 5


@pytest.mark.parametrize("chip", [1, 3, 20, 25])
def test_a_blank_bring_in_is_a_third_to_a_half_of_the_small_bet(chip):
    for small in [*range(4, 130), 301, 3001, 50_000]:
        typed = {"small": small * chip, "big": 2 * small * chip, "ante": "", "smallest": chip}
        assert small / 3 <= StakesForm(typed, STANDARD).house.stakes.bring_in <= small / 2


@pytest.mark.parametrize("back", ["", "table"])
@pytest.mark.parametrize(("more", "told"), [({}, True), ({"ante": "5¢"}, False)])
def test_an_ante_that_is_a_whole_bet_for_want_of_a_smaller_chip_is_pointed_out(client, back, more, told):
    page = client.post("/house-rules/", {"small": "25¢", "big": "50¢", "back": back} | more, follow=True)
    assert ("A smaller chip would allow a smaller ante." in words(page)) == told
