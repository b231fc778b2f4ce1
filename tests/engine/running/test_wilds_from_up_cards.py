import pytest

from rulebook.engine import variants
from rulebook.engine.running.wilds_from_up_cards import follow_up_cards
from tests.stacking import cards


@pytest.mark.parametrize(
    ("slug", "dealt", "finished", "wild", "chain"),
    [
        ("follow-the-queen", "Qc 8d 2h 3s", True, "8", ["Qc 8d stands"]),
        ("follow-the-queen", "Qc 8d Qh 3s", True, "3", ["Qc 8d", "Qh 3s stands"]),
        ("follow-the-queen", "Qc Qd 5h 3s", True, "5", ["Qc", "Qd 5h stands"]),
        ("follow-the-queen", "Qc 8d 2h Qs", False, "8", ["Qc 8d stands", "Qs"]),
        ("follow-the-queen", "Qc 8d 2h Qs", True, "", ["Qc 8d", "Qs"]),
        ("follow-the-queen-queens-wild", "Qc 8d 2h Qs", True, "Q", ["Qc 8d", "Qs"]),
        ("chase-the-queen", "Qc 8d 2h Qs", True, "2Q", ["Qc 2h stands", "Qs"]),
    ],
)
def test_two_players_up_cards_set_the_wild_as_the_sheet_says(slug, dealt, finished, wild, chain):
    variant = variants()[slug]
    followed = follow_up_cards(variant, [(place % 2, card) for place, card in enumerate(cards(dealt))], finished)
    links = [[link.cue.code, link.follower and link.follower.code, link.stands and "stands"] for link in followed.chain]
    assert "".join(rank.letter for rank in sorted(variant.wild_ranks(followed.table))) == wild
    assert [" ".join(filter(None, link)) for link in links] == chain
