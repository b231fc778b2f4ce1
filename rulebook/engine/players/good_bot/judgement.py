"""The straightforward answer to any choice, with the figures behind it. The bot and the coach both start here."""

from dataclasses import dataclass
from typing import Any

from rulebook.engine.rules.choices import (
    BidChoice,
    Choice,
    DeclareChoice,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    TargetChoice,
    WagerChoice,
)
from rulebook.engine.running.observation import Observation

from ..quick_bot import QuickBot
from .choosing import (
    Bidding,
    Choosing,
    Scrambling,
    judge_bid,
    judge_declare,
    judge_lots,
    judge_offer,
    judge_places,
    judge_target,
)
from .staying import Staying, judge_fee, judge_wager
from .trials import Trials
from .unknowns import unknowns


@dataclass(frozen=True, slots=True)
class RuleOfThumb:
    """An answer with no figures behind it."""

    answer: Any


Judgement = Staying | Choosing | Bidding | Scrambling | RuleOfThumb


def trials_for(seen: Observation, stream: str, effort: int, reads: bool = True) -> Trials:
    """Their luck depends on the stream, on how far the hand has got, and on the cards in view."""
    unknown = unknowns(seen)
    return Trials(seen, unknown, f"{stream} {seen.turn} {sum(unknown.unseen)}", effort, reads)


def judge(choice: Choice[Any], trials: Trials) -> Judgement:
    judgement: Judgement | None = None
    match choice:
        case WagerChoice():
            judgement = judge_wager(choice, trials)
        case OfferChoice(offer=Offer.STAY_IN):
            judgement = judge_fee(choice, trials)
        case OfferChoice():
            judgement = judge_offer(choice, trials)
        case LotChoice():
            judgement = judge_lots(choice, trials)
        case TargetChoice():
            judgement = judge_target(choice, trials)
        case BidChoice():
            judgement = judge_bid(choice, trials)
        case DeclareChoice():
            judgement = judge_declare(choice, trials)
        case PlacesChoice():
            judgement = judge_places(choice, trials)
    return judgement or RuleOfThumb(QuickBot("").answer(choice, trials.seen))
