from rulebook.engine import variants
from rulebook.engine.explain.deal_picture import picture


def test_a_repeated_step_that_deals_nothing_is_drawn_once():
    columns = picture(variants()["anaconda"])
    assert [column.label for column in columns] == ["Deal", "Then", "", "", "", ""]
    assert (columns[-1].actions, columns[-1].bet) == (["turn 1", "× 4"], "big")


def test_every_card_of_a_plain_deal_is_drawn():
    faces = [face for column in picture(variants()["razz"]) for face in column.cards]
    assert faces == ["down", "down", "up", "up", "up", "up", "down"]
