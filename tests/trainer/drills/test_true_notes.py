"""What a drill says beside its answer agrees with that answer, in every game that has it."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.errors import InputError
from rulebook.engine.table.house_rule_switches import House
from tests import brute
from trainer.drills.drills_for_each_game import SKILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref


def refs(slug, drill, skill, count, level=2, house=None):
    rng, variant = Random(3), variants()[slug].under(house or House())
    return [new_ref(variant, drill, level, rng, skill) for _ in range(count)]


def held(question):
    return [seen for seat in question.view.seats for seen in seat.cards]


def wins(question, seat):
    """For each part of the right answer, whether it names the seat."""
    return [str(seat) in part.right for part in question.parts]


def qualifies(question, seat):
    return bool(brute.eight_or_better([seen.card.code for seen in question.view.seats[seat].cards]))


def low_winners(question):
    return sorted(map(int, question.right_answer["low"]))


# Words in a trap's note, and what must then be so of the first seat that it names, and of the last.
CLAIMS = {
    "a low needs five different ranks|and it is a nine": lambda q, seat, _: not qualifies(q, seat),
    "so it is a low|just low enough": lambda q, seat, _: qualifies(q, seat),
    "a quarter of the pot each": lambda q, one, other: low_winners(q) == sorted([one, other]),
    "takes the whole low half|But .* low is better": lambda q, _, last: low_winners(q) == [last],
    "win both halves\\.|and does\\.": lambda q, seat, _: all(wins(q, seat)),
    "gets nothing at all|forfeits both|bars that player": lambda q, seat, _: not any(wins(q, seat)),
    "Up cards never count": lambda q, seat, _: not wins(q, seat)[-1],
    "so it counts\\.": lambda q, seat, _: wins(q, seat)[-1],
    "cannot turn the corner|only a pair|which make nothing|one short|make only four": lambda q, s, _: not wins(q, s)[0],
    "real straight, with|without a gap|which make a flush|enough to beat|beat even": lambda q, s, _: wins(q, s)[0],
    "Only those five can break a tie": lambda q, one, other: (
        q.parts[0].kind == "chips" or wins(q, one)[0] == wins(q, other)[0]
    ),
    "still opens|opens as usual|by rank\\.": lambda q, _, last: wins(q, last)[0],
    "is all-in with the best board|Any unpaired board": lambda q, seat, _: not wins(q, seat)[0],
}


def test_no_traps_note_contradicts_its_answer_in_any_game():
    rng, met = Random(1), set()
    for variant in variants().values():
        for drill in ("winners", "low", "first"):
            for trap in (skill for skill in skills_of(variant, drill) if skill.trap):
                question = new_ref(variant, drill, 2, rng, trap.name).question
                seats = [int(number) - 1 for number in re.findall(r"Seat (\d)", question.lesson)]
                for words, holds in CLAIMS.items():
                    if re.search(words, question.lesson):
                        met.add(words)
                        assert holds(question, seats[0], seats[-1]), (variant, question.lesson)
    assert met == set(CLAIMS)


def test_no_traps_title_says_that_something_has_happened_to_someone():
    assert not [skill.title for skill in SKILLS.values() if skill.trap and re.search("Scooping|quartered", skill.title)]


def test_a_king_showing_has_no_low_to_name_or_pick():
    barred = 0
    for ref in refs("kings", "hand", "naming", 60):
        question, king = ref.question, any(s.up and s.card.code[0] == "K" for s in held(ref.question))
        if "low" in question.prompt:
            assert "No low" in question.parts[0].options.values()
            assert (question.told(question.right_answer) == "No low") == king
            barred += king
    assert barred
    for ref in refs("kings", "hand", "best-five", 40):
        assert "high" in ref.question.prompt or not any(s.up and s.card.code[0] == "K" for s in held(ref.question))


def test_two_sevens_are_named_in_heinz_57():
    sevens = [sum(s.card.code[0] == "7" for s in held(t.question)) > 1 for t in refs("heinz-57", "hand", "naming", 50)]
    told = [t.question.told(t.question.right_answer) for t in refs("heinz-57", "hand", "naming", 50)]
    assert any(sevens)
    assert [text.startswith("Two sevens") for text in told] == sevens


@pytest.mark.parametrize("rule", ["seven-cards", "five-cards", "seat"])
def test_a_pot_question_shows_every_rule_that_its_explanation_uses(rule):
    needs = {"nobody gets a second": "Nobody gets a second", "do not divide evenly": "odd chip goes to the best high"}
    needs |= {"decides it by suit": "Suits rank", "goes by seat": "nearest the dealer’s left"}
    used = set()
    for ref in refs("eight-or-better", "pot", "quarter", 60, house=House(odd_chip=rule)):
        why = " ".join(reason.text for reason in ref.question.explain(ref.question.right_answer).reasons)
        used |= {words for words in needs if words in why}
        assert all(shown in ref.small_print for words, shown in needs.items() if words in why)
    assert len(used) == 3


def test_a_capped_game_never_asks_for_the_whole_pot():
    for slug, name, skill in (("baseball", "three", "events"), ("guillotine", "guillotine", "debts")):
        for ref in refs(slug, "ruling", skill, 12, house=House(amounts=((f"{slug}.{name}-cap", "7"),))):
            said = " ".join([ref.question.prompt, *ref.question.parts[0].options.values()])
            assert not re.search(r"match the pot(?!, up to)", said)


def test_an_answer_with_one_half_blank_is_not_an_answer():
    question = refs("eight-or-better", "winners", "split-pots", 1)[0].question
    with pytest.raises(InputError, match="Say who wins “Low” too, or choose “No low”"):
        question.read_answer({"high": ["0"]})
    with pytest.raises(InputError, match="Say who wins “High” too"):
        question.read_answer({"low": ["0"]})
    assert question.read_answer({"high": ["0"], "nobody": ["low"]}) == {"high": ("0",), "low": ()}


def test_the_lead_of_a_miss_is_about_the_seat_that_was_picked_and_points_at_cards_in_view():
    for ref in refs("seven-card-stud", "winners", "last-kicker", 20):
        question = ref.question
        for wrong in set(question.parts[0].options) - set(question.parts[0].right):
            lead = question.explain({"high": (wrong,)}).lead
            assert lead.text.startswith(f"Seat {int(wrong) + 1} has")
            assert set(lead.cards) <= {seen.card for seen in held(question)}
