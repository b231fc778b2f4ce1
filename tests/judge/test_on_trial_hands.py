"""The judge and the engine agree on every game, even one with a mechanic that declares nothing."""

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import Rank
from rulebook.engine.rules.mechanics.hooks_and_traits import PLAIN, Trigger
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.table.events import Exposed
from rulebook.judge.rulings.trial_hands import disagreements
from tests.games import sweep
from tests.judge.asking import TWO, judged, refusal, said
from tests.own_files import child
from trainer.drills.drills_for_each_game import skills_of


class SevenTurns(Trigger):
    """An up seven turns one of your down cards up."""

    def on_landing(self, game, seat, card, up):
        if up and card.rank is Rank.SEVEN and (down := game.table.seats[seat].down):
            game.emit(Exposed(self.key, seat, down[0]))

    def heading(self):
        return "An up seven"

    def describe(self, variant):
        return "An up seven turns one of your down cards up."


class FalselyPlain(SevenTurns):
    traits = PLAIN


class FirstBurn(Wild):
    """It goes by a card that the judge is never given, and does not say so."""

    def cards(self, table, seat):
        return frozenset(card for card in variants()["razz"].deck if table.burns and card.suit is table.burns[0].suit)

    def brief(self):
        return "the suit of the first burn"

    def describe(self, variant):
        return "The suit of the first burn is wild."


@pytest.fixture(autouse=True)
def new_kinds(monkeypatch):
    monkeypatch.setitem(KINDS["trigger"], "seven turns", SevenTurns)
    monkeypatch.setitem(KINDS["trigger"], "falsely plain", FalselyPlain)
    monkeypatch.setitem(KINDS["wild"], "first burn", FirstBurn)


@pytest.fixture
def sevens(own_variants):
    return own_variants(ours=child("trigger.seven-turns = {}", "seven-card-stud")).variants["ours"]


@sweep("slug")
def test_the_judge_agrees_with_the_engine(slug):
    assert disagreements(variants()[slug]) == []


def test_a_mechanic_that_declares_nothing_is_judged_as_it_is_played(sevens):
    assert disagreements(sevens, hands=20) == []


def test_its_fifth_up_card_is_part_of_the_board_and_no_exposed_river(client, sevens):
    assert judged(client, variant="ours", up=["Kc Kd 2c 3d", "7h As 4c 9d Ad"])["first"] == 1


def test_the_mishap_drills_do_not_take_it_for_a_plain_deal(sevens):
    assert skills_of(variants()["seven-card-stud"], "mishap")
    assert not skills_of(sevens, "mishap")


@pytest.mark.django_db
@pytest.mark.parametrize("rule", ["trigger.falsely-plain = {}", "wild.first-burn = {}"])
def test_a_game_that_the_judge_would_get_wrong_is_not_saved(client, rule):
    reply = client.post("/build/", {"source": child(rule, "seven-card-stud")})
    assert (reply.status_code, "The judge would not rule on this game as it is played." in reply.text) == (400, True)


def test_a_board_may_keep_an_extra_card_in_a_game_with_swaps(own_variants):
    rules = child('street.swap = { after = "seventh", steps = ["swap"] }', "baseball")
    assert disagreements(own_variants(ours=rules).variants["ours"]) == []


def test_an_extra_card_on_third_street_leaves_the_bring_in_to_the_door_cards(client, own_variants):
    own_variants(ours=child('bring_in = "low card"', "baseball"))
    reply = judged(client, variant="ours", up=["2d", "Jc", "4h Ac"])
    assert (reply["first"], reply["bring_in"]) == (0, True)


@pytest.mark.parametrize(
    ("rules", "parent"),
    [
        ('share.five = { kind = "low", pile = "large", not_showing = "K" }\ntrigger.extra = { on = "4" }', "cowpie"),
        ('street.sixth = { shared = "card" }\ntrigger.extra = { on = "clubs" }', "super-stud-eight"),
    ],
    ids=["piles keep their down cards", "the deck runs out before a shared card"],
)
def test_extra_cards_leave_a_legal_hand_legal(own_variants, rules, parent):
    assert disagreements(own_variants(ours=child(rules, parent)).variants["ours"], hands=8) == []


LATE_JOKER = 'street.sixth = { up = 1, shared = "joker", bet = "big" }'
LATE_SHARING = """street.seventh = { steps = [
    { kind = "deal", down = 1 }, { kind = "share", cards = 3 }, { kind = "bet", limit = "big" }
] }"""


@pytest.mark.parametrize(
    ("rules", "parent"),
    [
        (LATE_JOKER, "seven-card-stud"),
        (f"players = 7\n{LATE_SHARING}\nsupply.draft = {{}}\nburns = true", "home-stud"),
        ("wild.countdown = {}", "no-peek"),
    ],
    ids=["a joker is shared late", "the deck runs out among shared cards", "those yet to turn a card are counted"],
)
def test_an_odd_mixture_is_judged_as_it_is_played(own_variants, rules, parent):
    assert disagreements(own_variants(ours=child(rules, parent)).variants["ours"]) == []


def test_a_joker_is_on_no_board_until_it_is_laid(client, own_variants):
    own_variants(ours=child(LATE_JOKER, "seven-card-stud"))
    assert judged(client, variant="ours", up=["As Kd", "2c 2d"])["first"] == 1
    # With the joker, three twos lose to a straight.
    assert judged(client, variant="ours", up=["As Kd Qc Jh", "2c 2d 7h 9s"])["first"] == 0


def test_a_card_that_came_up_after_the_declare_does_not_make_it_illegal(client, own_variants):
    declare = 'street.third = { down = 2, up = 1, declare = true, bet = "small" }'
    own_variants(ours=child(f'{declare}\nshare.low = {{ not_showing = "K" }}', "home-stud"))
    hands = ["(Ac 2d 3h) 4s 6c Kd Qh", "(Qc Qd 9h) 9s 4c 3d Jh"]
    assert judged(client, variant="ours", hand=hands, declare=["low", "high"])["winners"] == {"high": [1], "low": []}


@pytest.mark.django_db
def test_one_tap_says_that_the_deck_ran_out_before_a_shared_card(client, own_variants):
    own_variants(ours=child(f"players = 6\n{LATE_SHARING}", "home-stud"))
    asked = client.get("/judge/", {"variant": "ours", "hand": TWO, "shared": "5s"})
    [(label, address)] = asked.context["answers"]
    assert label == "the deck ran out"
    assert client.get(address, follow=True).context["ruling"].headline == "Seat 2 wins the pot."


SCRAMBLE = 'trigger.scramble = { on = "red" }'
EXTRA = 'trigger.extra = { on = "clubs" }'


def answered(client, **ask):
    """The headline that each answer to the judge's question leads to."""
    assert client.get("/judge.json", {"variant": "ours", **ask}).status_code == 400
    answers = client.get("/judge/", {"variant": "ours", **ask}).context["answers"]
    return {label: client.get(address, follow=True).context["ruling"].headline for label, address in answers}


@pytest.mark.parametrize("rule", [EXTRA, 'trigger.fold = { on = "Q 7 9" }', 'trigger.redeal = { on = "Qs" }'])
def test_a_scramble_is_judged_as_it_is_played(own_variants, rule):
    game = own_variants(ours=child(f"{SCRAMBLE}\n{rule}", "seven-card-stud")).variants["ours"]
    assert disagreements(game, hands=8) == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("kind", "in_the_deal"), [("fold", "Seat 2 acts first."), ("redeal", "The hand must be dealt again.")]
)
def test_it_asks_whether_a_card_that_ends_a_hand_was_dealt_back(client, own_variants, kind, in_the_deal):
    own_variants(ours=child(f'{SCRAMBLE}\ntrigger.{kind} = {{ on = "Qs" }}', "seven-card-stud"))
    boards = ["As Qs", "Kd 4h", "9c 2d"]
    assert answered(client, up=boards) == {"dealt back": "Seat 1 acts first.", "in the deal": in_the_deal}
    assert "Seat 1’s Q♠ was dealt back" in said(client, variant="ours", up=boards, **{"dealt-back": "yes"})


@pytest.mark.django_db
@pytest.mark.parametrize("rules", [f"{SCRAMBLE}\n{EXTRA}", 'trigger.extra = { on = "clubs", fee = 1 }'])
def test_it_asks_for_the_round_only_if_every_board_may_hold_an_extra_card(client, own_variants, rules):
    own_variants(ours=child(rules, "seven-card-stud"))
    headlines = answered(client, up=["3c 9d", "Kc 4h"])
    assert headlines == {"the first": "Seat 1 brings it in.", "a later one": "Seat 2 acts first."}
    assert judged(client, variant="ours", up=["3d", "Kc 4h"])["ruling"] == "Seat 1 brings it in."


def test_scrambled_hands_do_not_show_which_card_followed_the_queen(client, own_variants):
    own_variants(ours=child(SCRAMBLE, "follow-the-queen"))
    assert "do not show the order of the deal" in refusal(client, variant="ours", hand=TWO, wild="from-hands")


def test_a_card_that_may_have_been_dealt_back_leaves_its_holder_in_the_odds(client, own_variants):
    own_variants(ours=child(f'{SCRAMBLE}\ntrigger.fold = {{ on = "Q" }}', "seven-card-stud"))
    reply = client.get("/odds.json", {"variant": "ours", "hand": ["As Ks Qs Js Ts 2d", "2c 3c 7h 8h Kd 4d"]})
    assert reply.json()["seats"][0]["equity"] == 1
