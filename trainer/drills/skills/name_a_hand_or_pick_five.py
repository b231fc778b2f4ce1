"""What is this hand, and which five cards play?"""

from dataclasses import replace
from itertools import combinations

from rulebook.engine.cards.card import JOKERS, shown
from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.explain.house_rules_that_decide import deciding_switches, switches_in
from rulebook.engine.ranking.scores import Category, Kind
from rulebook.engine.ranking.what_a_hand_lacks import lacking
from rulebook.engine.ranking.why_one_hand_beats_another import Contrast
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import TableView, view_of
from rulebook.engine.table.table import SeatCards
from rulebook.engine.words import upper_first

from ..question import Answer, Explanation, Question, cards_part, choice_part
from ..toolkit.question_builder import Betting, QuestionBuilder, require, skill
from .who_has_the_low import low_named
from .who_wins import final_cards

NO_LOW = "No low"
MOST_CARDS = 10  # one for each number key


def one_seat(view: TableView, seat: int) -> TableView:
    shared = tuple(spot for spot in view.centre if spot.shared)
    return replace(view, seats=(replace(view.seats[seat], dealer=False),), centre=shared)


def _poker_shares(variant: Variant) -> list[Share]:
    """The variant's high and low. Piles and places are about other cards than one seat's, so they are left out."""
    shares = (share for share in (variant.high_share, variant.low_share) if share and share.most_down is None)
    plain = (share.with_value("place", 1).with_value("pile", None) for share in shares)
    return [share.with_value("qualifier", None) if share.bar else share for share in plain]


class _Subject:
    """One finished hand, to be read for high or for low."""

    def __init__(self, builder: QuestionBuilder) -> None:
        hand = builder.hand(at_least=4, at_most=4, betting=Betting.SKIPPED)
        self.variant = variant = hand.variant
        self.table = final_cards(builder, hand)
        for player in self.table.seats:
            player.declared, player.pile = None, ()
        self.share = builder.pick(variant.derived(_poker_shares))
        high = "high hand" if variant.low_share else "hand"
        self.way = high if self.share.ranks_high else low_named(variant)
        holdings = {seat: variant.cards_of(self.table, self.table.seats[seat]) for seat in self.table.live}
        fewest = 6 if _has_spare_cards(variant) else 5
        seats = [seat for seat, held in holdings.items() if fewest <= len(held.cards) <= MOST_CARDS]
        require(seats)
        # Most hands are a pair or less, so the table's best is often the one worth asking about.
        best = max(seats, key=lambda seat: self.share.rank(variant, holdings[seat]) or -(1 << 30))
        self.seat = best if builder.chance(0.6) else builder.pick(seats)
        self.held = holdings[self.seat]
        self.qualifies = self.share.score(variant, self.held) is not None
        self.trumps = self.share.trumps(self.held)
        self.made = self.share.name_hand(variant, self.held)
        for_high = ["double-ace-flush"] if self.held.wilds else []
        self.switches = tuple(switches_in(variant, for_high if self.share.ranks_high else ["home-low"]))

    def view(self, told: bool = False) -> TableView:
        return one_seat(view_of(self.variant, self.table, private_wilds=told, tell_leader=False), self.seat)

    def explanation(self, mistake: Contrast | None = None, *more: str) -> Explanation:
        share, made, view = self.share, self.made, self.view(told=True)
        rule = [Reason(share.describe(self.variant), share.key)] if share.favours or share.trumped_by else []
        if not self.qualifies:
            cards = tuple(share.bars(self.held.seat) or share.spoilers(self.held))
            text = f"This hand {share.why_not(self.variant, self.held)}."
            return Explanation([Reason(text, share.key if cards else share.common_rule, cards)], view=view)
        if share.trumped_by and self.trumps:
            cards = tuple(card for card in self.held.cards if card.rank is share.trumped_by.rank)
            text = f"It holds {share.trumped_by.words}, which beat any hand. Otherwise it would be {made.phrase}."
            return Explanation([Reason(text, share.key, cards)], lifted=frozenset(cards), view=view)
        wilds = f", where {made.wilds_told}" if made.wilds_told else ""
        texts = [f"The best five are {shown(made.cards)}{wilds}: {made.phrase}.", *more]
        reasons = [Reason(text, share.common_rule) for text in texts]
        point = Reason(mistake.text, share.common_rule, mistake.cards) if mistake else None
        reasons += [point] if point else []
        reasons += deciding_switches(self.variant, self.switches, lambda rules: share.name_hand(rules, self.held).ranks)
        results = [SeatResult(self.seat, "", share.read(self.variant, self.held), True)]
        return Explanation(reasons + rule, results, frozenset(made.cards), view, point)


def _size(variant: Variant) -> int:
    return len(variant.faces) + variant.shape.shared + variant.joker


def _has_spare_cards(variant: Variant) -> bool:
    return _size(variant) > 5


def _has_hands(variant: Variant) -> bool:
    return bool(_poker_shares(variant)) and variant.hand_sizes[0] <= MOST_CARDS and _size(variant) >= 5


# What the hand might be called, each with what is wrong with that; and the right name
_Names = tuple[dict[str, Contrast | None], str]


def _low_names(builder: QuestionBuilder, subject: _Subject) -> _Names:
    share, made, variant = subject.share, subject.made, subject.variant
    fives = (share.name_hand(variant, subject.held.only(five)) for five in combinations(subject.held.cards, 5))
    lows = {(five.category, five.ranks): five for five in fives}
    worse = [lows[key] for key in sorted(lows) if key != (made.category, made.ranks)][:4]
    faults = {five.name: share.contrast(made, five) for five in worse}
    fixed = [made.name, NO_LOW] if share.may_go_unwon(variant) else [made.name]
    names = builder.shuffled([*fixed, *builder.shuffled(list(faults))][:4])
    return {name: faults.get(name) for name in names}, made.name if subject.qualifies else NO_LOW


def _high_names(builder: QuestionBuilder, subject: _Subject) -> _Names:
    made, trump = subject.made.category or Category.HIGH_CARD, subject.share.trumped_by
    kinds = [kind for kind in subject.share.kinds if kind is not Category.FIVE_OF_A_KIND or subject.variant.has_wilds]
    count = 3 if trump else 4
    start = min(max(kinds.index(made) - builder.pick(range(count)), 0), len(kinds) - count)

    naturals, wilds = subject.held.naturals, subject.held.wilds
    bugs = len(JOKERS.intersection(wilds)) if subject.variant.high.bug else 0

    def fault(kind: Kind) -> Contrast | None:
        if kind > made:
            return Contrast(lacking(kind, naturals, len(wilds), bugs))
        better = f"It makes {subject.made.phrase}, which beats {kind.phrase}. A hand goes by the best that it can make."
        return Contrast(better) if kind < made else None

    names = {upper_first(kind.words): fault(kind) for kind in kinds[start : start + count]}
    if trump:
        short = Contrast(f"That takes {trump.words}, all real. Another wild cannot stand for one.")
        names[f"{upper_first(trump.words)}, beating any hand"] = short
    return names, list(names)[-1] if subject.trumps else upper_first(made.words)


@skill("naming", "Naming a hand", "hand", _has_hands, levels=(1, 2))
def name_it(builder: QuestionBuilder) -> Question:
    subject = _Subject(builder)
    high = subject.share.ranks_high
    require(subject.qualifies or not high)
    names, right = (_high_names if high else _low_names)(builder, subject)
    require(len(names) > 1 and (high or not subject.trumps))
    part = choice_part("hand", list(names), right)

    def explain(answer: Answer) -> Explanation:
        return subject.explanation(names[part.told(answer["hand"])])

    prompt = f"What is the best {subject.way} here?"
    return Question(prompt, subject.view(), (part,), explain, switches=subject.switches, focus=subject.seat)


@skill("best-five", "Picking the five that play", "hand", _has_hands, _has_spare_cards, levels=(2, 3))
def best_five(builder: QuestionBuilder) -> Question:
    subject = _Subject(builder)
    require(subject.qualifies and not subject.trumps)
    share, variant = subject.share, subject.variant
    cards = [
        card for card in subject.table.seats[subject.seat].cards + subject.table.shared if card in subject.held.cards
    ]

    def picked(codes: tuple[str, ...]) -> SeatCards:
        return subject.held.only(tuple(card for card in cards if card.code in codes))

    def as_good(codes: tuple[str, ...]) -> bool:
        return share.rank(variant, picked(codes)) == share.rank(variant, subject.held)

    require(not all(map(as_good, combinations((card.code for card in cards), 5))))

    def explain(answer: Answer) -> Explanation:
        if as_good(answer["hand"]):
            same = set(answer["hand"]) == {card.code for card in subject.made.cards}
            return subject.explanation(None, *[] if same else ["Your five are exactly as good."])
        yours = share.name_hand(variant, picked(answer["hand"]))
        why, deciding = share.contrast(subject.made, yours)
        return subject.explanation(Contrast(f"Your five make {yours.phrase}. {why}", deciding))

    return Question(
        prompt=f"Which five make the best {subject.way}?",
        view=subject.view(),
        parts=(cards_part("hand", cards, subject.made.cards, count=5, also_right=as_good),),
        explain=explain,
        switches=subject.switches,
        focus=subject.seat,
    )
