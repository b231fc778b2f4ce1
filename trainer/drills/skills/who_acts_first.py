"""Who brings it in, or opens?"""

from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.explain.house_rules_that_decide import OPENING_SWITCHES, switches_in
from rulebook.engine.explain.why_acts_first import why_first
from rulebook.engine.ranking.scores import category_of, ranks_of
from rulebook.engine.rules.who_acts_first import board_score, door_value, named_by_the_cards, read_board
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Opened

from ..question import Answer, Explanation, Question, seats_in, seats_part
from ..toolkit.question_builder import QuestionBuilder, require, skill


def closeness(best: int, other: int) -> int:
    """0 for two scores of different kinds, and 1 more for each leading rank that they share."""
    if category_of(abs(best)) != category_of(abs(other)):
        return 0
    pairs = zip(ranks_of(abs(best)), ranks_of(abs(other)), strict=False)
    return 1 + next((place for place, (ours, theirs) in enumerate(pairs) if ours != theirs), 4)


def ask_first(hand: PlayedHand, cut: int) -> Question:
    variant, table, opened = hand.variant, hand.table_before(cut), hand.events[cut]
    assert isinstance(opened, Opened)
    low, named = variant.opener == "low board", named_by_the_cards(variant, table, opened.bring_in)

    def explain(answer: Answer) -> Explanation:
        given = seats_in(answer, "first")[0]
        reasons = why_first(variant, table, opened.bring_in, rather_than=given)
        point = reasons[1] if len(reasons) > 1 and given != opened.seat else None
        if table.seats[named].all_in:
            point = reasons[1]._replace(text=f"{reasons[0].text} {reasons[1].text}")
            reasons[:2] = [point]
        boards = [SeatResult(s, "", read_board(variant, table, s, low), s == opened.seat) for s in table.live]
        return Explanation(
            reasons, () if opened.bring_in else boards, frozenset(table.seats[opened.seat].up), point=point
        )

    if opened.bring_in:
        doors = [door_value(variant, table, seat)[0] for seat in table.live]
        close = 2 * doors.count(door_value(variant, table, opened.seat)[0]) - 2
    else:
        close = closeness(*sorted((board_score(variant, table, seat, low) for seat in table.live), reverse=True)[:2])
    five_show = variant.no_peek or sum(variant.faces) + variant.shape.shared >= 5
    applies = {"home-low": low, "double-ace-flush": five_show}
    switches = switches_in(variant, [switch for switch in OPENING_SWITCHES if applies.get(switch, True)])
    return Question(
        prompt="Who must bet first (the bring-in)?" if opened.bring_in else "Who acts first?",
        view=view_of(variant, table, tell_leader=False, events=hand.events[:cut]),
        parts=(seats_part("first", table.live, [opened.seat]),),
        explain=explain,
        switches=() if opened.bring_in else tuple(switches),
        closeness=close,
    )


@skill("bring-in", "Finding the bring-in", "first", lambda variant: variant.bring_in)
def bring_in(builder: QuestionBuilder) -> Question:
    hand = builder.hand()
    return ask_first(hand, hand.cuts(Opened)[0])


@skill("opener", "Finding the best board", "first", lambda variant: variant.boards_decide)
def opener(builder: QuestionBuilder) -> Question:
    hand = builder.hand()
    cut = builder.pick([cut for cut in hand.cuts(Opened) if hand.events[cut].rule != "bring-in"])
    require(any(seat.up for seat in hand.table_before(cut).seats))
    return ask_first(hand, cut)
