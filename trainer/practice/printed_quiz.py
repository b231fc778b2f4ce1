"""A quiz's sheet and answer key. No link leads from paper to a game's page, so the sheet carries the rules itself."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.explain import Reason
from rulebook.engine.explain.outline.rule_item_and_phases import Item
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.words import listed
from rulebook.web.card_table import Drawn, drawn
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import house_in_url
from trainer.drills.drills_for_each_game import DRILLS
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.question import Explanation, Question

from .quiz_by_link import QuizMode, quiz_scope
from .view_decorators import deals

# In these drills a rule may be the very answer, so theirs are printed at the end and not beside the cards.
_ASK_FOR_A_RULE = ("wild", "ruling", "bet")


def _bearing_on(ref: QuestionRef) -> Sequence[str]:
    """The keys of the rules that could decide any question of a drill, so that their being there hints at nothing."""
    variant = ref.variant
    wilds, shares = [wild.key for wild in variant.wilds], [share.key for share in variant.shares]
    low = [variant.low_share.key] if variant.low_share else []
    events = [trigger.key for trigger in variant.triggers]
    keys: dict[str, Sequence[str]] = {
        **dict.fromkeys(("winners", "pot"), (*wilds, *shares, "split")),
        **dict.fromkeys(("hand", "favourite", "outs", "call"), (*wilds, *shares)),
        "board": shares,
        "low": [*wilds, *low],
        "first": [*wilds, "bring-in", "opener", "boards"],
        "wild": [*wilds, *events],
        "ruling": [*events, *(supply.key for supply in variant.supplies)],
    }
    return keys.get(ref.drill, [])


def _limits(ref: QuestionRef) -> list[str]:
    """Which streets take which bet, with no amounts."""
    variant = ref.variant
    bets = () if variant.house.spread else variant.shape.bets
    return [f"{variant.street(stage.street).heading()}: {stage.moves.bet} bets." for stage in bets]


@dataclass(frozen=True)
class PrintedQuestion:
    ref: QuestionRef
    recurs: bool = False  # the sheet has other questions on its game, whose rules are then printed once, at the end

    @property
    def question(self) -> Question:
        return self.ref.question

    @cached_property
    def explanation(self) -> Explanation:
        return self.question.explain(self.question.right_answer)

    @property
    def first_look(self) -> bool:
        """Whether its table is to be remembered, and then covered."""
        return DRILLS[self.ref.drill].first_look

    @property
    def table(self) -> Drawn:
        view = (self.first_look and self.explanation.view) or self.question.view
        return drawn(view, self.question.lifted, money=self.question.money, key=self.ref.token, rows_only=True)

    @property
    def folders(self) -> str:
        return listed(seat.index + 1 for seat in self.question.view.seats if not seat.live)

    @property
    def reasons(self) -> list[Reason]:
        """For the key. Some verdicts say their main point in the lead alone."""
        point, reasons = self.explanation.point, list(self.explanation.reasons)
        return [point, *reasons] if point and point not in reasons and DRILLS[self.ref.drill].playing else reasons

    @cached_property
    def rules(self) -> list[Item]:
        """The game's rules that bear on the drill, and any other that the key will cite."""
        if self.ref.drill == "bet":  # its questions have stakes of their own, which the outline's would contradict
            return []
        keys = {*_bearing_on(self.ref), *(reason.rule for reason in self.explanation.reasons)}
        return [rule for key, rule in rules_by_key(self.ref.variant).items() if key in keys]

    @cached_property
    def small_print(self) -> list[str]:
        """The rules, and then the house rules and fine points that they do not already state."""
        switches = (switch for switch in self.question.switches if not self._rules_follow(switch))
        said = _limits(self.ref) if self.ref.drill == "bet" else [rule.text for rule in self.rules]
        return [*said, *map(self.ref.variant.house.rule, switches), *self.question.rules]

    def _rules_follow(self, switch: str) -> bool:
        """Whether the rules would read differently under any other value of a switch."""
        variant = self.ref.variant
        others = variant.house.switched_otherwise(switch)
        printed = {rule.text for rule in self.rules}
        return all(printed - {rule.text for rule in rules_by_key(variant.under(other)).values()} for other in others)

    @property
    def rules_at_the_end(self) -> bool:
        return (self.recurs or self.ref.drill in _ASK_FOR_A_RULE) and bool(self.small_print)

    @property
    def answer(self) -> str:
        return self.question.told(self.question.right_answer)

    @cached_property
    def alternatives(self) -> list[str]:
        """The other answers that are exactly as good."""
        return [part.told(other) for part in self.question.parts for other in part.alternatives]


def _cribs(items: Sequence[PrintedQuestion]) -> list[tuple[str, str, list[str]]]:
    """For the end of the sheet: each game, the numbers of the questions that need its rules, and those rules."""
    numbers, rules = defaultdict(list), defaultdict[str, list[str]](list)
    for number, item in enumerate(items, 1):
        if item.rules_at_the_end:
            numbers[item.ref.variant.name].append(number)
            rules[item.ref.variant.name] += item.small_print
    return [(game, listed(numbers[game]), list(dict.fromkeys(rules[game]))) for game in numbers]


@require_safe
@deals
def sheet(request: HttpRequest, code: str, key: bool = False) -> HttpResponse:
    this, house = QuizMode(quiz_scope(request.GET), code), house_in_url(request)
    refs = this.refs(house)
    asked = Counter(ref.variant.slug for ref in refs)
    items = [PrintedQuestion(ref, recurs=asked[ref.variant.slug] > 1) for ref in refs]
    context = {
        "items": items,
        "key": key,
        "cribs": [] if key else _cribs(items),
        "all_at_the_end": all(item.rules_at_the_end for item in items),
        "number": this.number,
        "back": this.page_url(house),
    }
    return page(request, "practice/sheet.html", context)
