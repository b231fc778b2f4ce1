"""The judge on games with a bug, shared streets, piles with rules, and pots that ride."""


def ask(client, variant, **query):
    return client.get("/judge.json", {"variant": variant, **query}).json()


def test_the_bug_does_not_make_three_kings(client):
    reply = ask(client, "stud-with-the-bug", hand=["Jk Kc Kd 2h 4s 7c 9d", "3c 3d 5h 5s 8c Td Qh"])
    assert (reply["winners"], reply["seats"][0]["high"]["ranks"]) == ({"high": [1]}, "KKA97")
    assert "The joker is wild." not in reply["reasons"]


def test_a_second_joker_is_refused_where_the_deck_has_one(client):
    assert "only one" in ask(client, "stud-with-the-bug", up=["Jk 2c", "Jk 3c"])["error"]


def test_a_four_card_flush_is_named_and_beats_aces(client):
    reply = ask(client, "soko", hand=["Ac Ad Kh 9s 2d", "3h 4h 5h 6h Qc"])
    assert (reply["winners"], reply["seats"][1]["high"]["category"]) == ({"high": [1]}, "four-card-flush")


def test_mariah_says_when_the_pot_rides_and_when_it_is_won(client):
    kings = "3s 3d Kh 9h 8c 6d Kc"
    rides = ask(client, "mariah", hand=["As 3c Jh 7h 5c 4d 8d", kings], pot=40)
    won = ask(client, "mariah", hand=["2s 3c Jh 7h 5c 4d 8d", kings], pot=40)
    assert (rides["rides"], rides["chips"], rides["ruling"]) == (True, [0, 0], "Nobody takes the pot. It rides.")
    assert (won["rides"], won["chips"]) == (False, [0, 40])


def test_countdown_takes_its_wild_from_the_number_of_hands(client):
    hands = ["3c 3d 9h Ks Kd 7c 5s", "2c 2d 8h Qs Jd 6c 4h", "Ac Ad Th 7s 5d 8c Js"]
    assert [ask(client, "countdown", hand=some)["winners"]["high"] for some in (hands, hands[:2])] == [[0], [1]]


def test_the_sequence_is_worked_out_from_the_up_cards_or_else_asked_for(client):
    hands = ["Kc Kd 3h 9s 3s 5c 8c", "Qc Qd 2h 4s 4d 7c 8d"]
    assert ask(client, "sequence", hand=hands, dealt="3h 2h 9s 4s 3s 4d 5c 7c")["wild"] == ["5"]
    assert "say which is wild" in ask(client, "sequence", hand=hands)["error"]


def test_oxford_has_a_bring_in_only_before_any_card_is_shared(client):
    before, after = (ask(client, "oxford-stud", up=["Ks", "3s"], shared=shared) for shared in ("", "Kh 4h"))
    assert [(reply["first"], reply["bring_in"]) for reply in (before, after)] == [(1, True), (0, False)]
    assert "shared cards" in ask(client, "oxford-stud", up=["Ks Kd", "3s 4s"])["error"]


def test_an_illegal_cowpie_arrangement_is_sent_back(client):
    other = "Kc Kd Ks 9s 6s / Jd 4d"
    assert "must outrank" in ask(client, "cowpie", hand=["5d 5s 9h 7c 2d / Ac Ah", other])["error"]
    assert "must hold a down card" in ask(client, "cowpie", hand=["(Ac 5d 2d) Ah 5s / 9h 7c", other])["error"]
    assert ask(client, "cowpie", hand=["Ac Ah 9h 7c 2d / 5d 5s", other])["winners"] == {"five": [1], "two": [0]}


def test_five_cards_are_not_enough_to_find_the_little_ones(client):
    assert "not enough" in ask(client, "kings-and-little-ones", hand=["Ac Ad Ah 9s 9d", "Qc Qd Qh 8s 8d"])["error"]


def test_a_share_is_called_by_a_name_that_can_be_read_aloud(client):
    piles = ["Ks Kd 9h 9c 4d / 3c 2s", "Qs Qd Th 7c 4h / Jd Js"]
    reasons = " ".join(client.get("/judge.json", {"variant": "cowpie", "hand": piles, "pot": 21}).json()["reasons"])
    assert "The half for the five-card pile pays 11 to Seat 1; the half for the two-card pile pays 10" in reasons
    assert "the odd chip goes to the half for the five-card pile" in reasons


def test_an_empty_board_is_not_compared_card_by_card(client):
    reasons = client.get("/judge.json", {"variant": "no-peek", "up": ["Ah", ""]}).json()["reasons"]
    assert reasons == ["Seat 1 has the best high board: ace high.", "Seat 2 shows no cards."]


def test_a_shared_card_given_too_early_is_not_asked_for(client):
    error = ask(client, "oxford-stud", up=["Kc", "9d"], shared="2c 7h 8d")["error"]
    assert error.endswith("Oxford Stud has two shared cards, or none. Check the boards and the centre.")
