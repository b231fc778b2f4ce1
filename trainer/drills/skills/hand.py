"""What is this hand, and which five cards play?"""

from dataclasses import replace
from itertools import combinations

from rulebook.engine.cards.card import shown
from rulebook.engine.explain.reasons import Reason, deciding_switches, switches_in
from rulebook.engine.explain.seat_results import SeatResult
from rulebook.engine.ranking.made_hands import MadeHand, spoken
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.high_low import High, Low
from rulebook.engine.rules.mechanics.shares import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.view import TableView, view_of
from rulebook.engine.table.table import SeatCards
from rulebook.engine.words import upper_first

from ..question import Answer, Explanation, Question, cards_part, choice_part
from ..skill import Dealer, require, skill
from .winners import final_cards

NO_LOW = "No low"
MOST_CARDS = 10  # one for each number key


def one_seat(view: TableView, seat: int) -> TableView:
    shared = tuple(spot for spot in view.centre if spot.label == "Shared")
    return replace(view, seats=(replace(view.seats[seat], dealer=False),), centre=shared)


def _plain_shares(variant: Variant) -> list[Share]:
    """The variant's high and low, without conditions such as piles or trumps."""
    shares: list[Share] = [High(name="high")] * any(isinstance(share, High) for share in variant.shares)
    if low := variant.low_share:
        shares.append(Low(name="low", scale=low.scale, qualifier=low.qualifier))
    return shares


class _Subject:
    """One finished hand, to be read for high or for low."""

    def __init__(self, dealer: Dealer) -> None:
        hand = dealer.hand(at_least=4, at_most=4)
        self.variant = variant = hand.variant
        self.table = final_cards(dealer, hand)
        for player in self.table.seats:
            player.declared, player.pile = None, ()
        self.share = dealer.pick(_plain_shares(variant))
        holdings = {seat: variant.cards_of(self.table, self.table.seats[seat]) for seat in self.table.live}
        seats = [seat for seat, held in holdings.items() if 5 < len(held.cards) <= MOST_CARDS]
        require(seats)
        # Most hands are a pair or less, so the table's best is often the one worth asking about.
        best = max(seats, key=lambda seat: self.share.rank(variant, holdings[seat]) or -(1 << 30))
        self.seat = best if dealer.chance(0.6) else dealer.pick(seats)
        self.held = holdings[self.seat]
        self.score = self.share.rank(variant, self.held)
        self.made = self.share.read(variant, self.held)
        self.switches = switches_in(variant, ["home-low" if isinstance(self.share, Low) else "double-ace-flush"])

    def view(self, told: bool = False) -> TableView:
        return one_seat(view_of(self.variant, self.table, private_wilds=told, tell_leader=False), self.seat)

    def explanation(self, *more: str) -> Explanation:
        share, made = self.share, self.made
        if self.score is None:
            text = f"This hand {share.why_not(self.variant, self.held)}."
            return Explanation([Reason(text, share.common_rule)], view=self.view(told=True))
        wilds = f", where {made.wilds_told}" if made.stand_ins else ""
        texts = [f"The best five are {shown(made.cards)}{wilds}: {spoken(made)}.", *more]
        reasons = [Reason(text, share.common_rule) for text in texts]
        reasons += deciding_switches(self.variant, self.switches, lambda rules: share.read(rules, self.held).ranks)
        return Explanation(
            reasons, [SeatResult(self.seat, "", made, True)], frozenset(made.cards), self.view(told=True)
        )


def _has_hands(variant: Variant, drill: str) -> bool:
    return bool(_plain_shares(variant)) and variant.hand_sizes[0] <= MOST_CARDS and len(variant.faces) > 5


@skill("naming", "Naming a hand", "hand", _has_hands, levels=(1, 2))
def name_it(dealer: Dealer) -> Question:
    subject = _Subject(dealer)
    made, low = subject.made, isinstance(subject.share, Low)
    others: dict[str, MadeHand] = {}
    if low:
        fives = (
            subject.share.read(subject.variant, subject.held.only(five)) for five in combinations(subject.held.cards, 5)
        )
        others = {other.name: other for other in sorted(fives, key=lambda five: (five.category, five.ranks))}
        right = NO_LOW if subject.score is None else made.name
        wrong = [name for name in others if name != right][:4]
        if subject.share.may_go_unwon(subject.variant) and right != NO_LOW:
            wrong = [*wrong[:2], NO_LOW]
        labels = dealer.shuffled([right, *dealer.shuffled(wrong)[:3]])
    else:
        kinds = [upper_first(kind.words) for kind in Category][: None if subject.variant.has_wilds else -1]
        place = made.category or 0
        right, start = kinds[place], min(max(place - dealer.pick(range(4)), 0), len(kinds) - 4)
        labels = kinds[start : start + 4]
    part = choice_part("hand", labels, right)
    require(len(labels) > 1)

    def explain(answer: Answer) -> Explanation:
        given = part.told(answer["hand"])
        if given in (right, NO_LOW) or subject.score is None:
            return subject.explanation()
        if low:
            return subject.explanation(subject.share.contrast(made, others[given]))
        kind = Category(kinds.index(given))
        if kind > place:
            return subject.explanation(f"No five of these cards make {kind.phrase}.")
        return subject.explanation(
            f"That is better than {kind.phrase}, and a hand is named for the best that it can make."
        )

    prompt = "What is this hand’s best low?" if low else "What is this hand, for high?"
    return Question(prompt, subject.view(), (part,), explain, switches=tuple(subject.switches), focus=subject.seat)


@skill("best-five", "Picking the five that play", "hand", _has_hands, levels=(2, 3))
def best_five(dealer: Dealer) -> Question:
    subject = _Subject(dealer)
    require(subject.score is not None)
    share, variant = subject.share, subject.variant
    cards = [
        card for card in subject.table.seats[subject.seat].cards + subject.table.shared if card in subject.held.cards
    ]

    def picked(codes: tuple[str, ...]) -> SeatCards:
        return subject.held.only(tuple(card for card in cards if card.code in codes))

    def as_good(codes: tuple[str, ...]) -> bool:
        return share.rank(variant, picked(codes)) == subject.score

    def explain(answer: Answer) -> Explanation:
        if as_good(answer["hand"]):
            same = set(answer["hand"]) == {card.code for card in subject.made.cards}
            return subject.explanation(*[] if same else ["Your five are exactly as good."])
        yours = share.read(variant, picked(answer["hand"]))
        return subject.explanation(f"Your five make {spoken(yours)}. {share.contrast(subject.made, yours)}")

    return Question(
        prompt=f"Which five cards play for {share.name}?",
        view=subject.view(),
        parts=(cards_part("hand", cards, subject.made.cards, count=5, also_right=as_good),),
        explain=explain,
        switches=tuple(subject.switches),
        focus=subject.seat,
    )
