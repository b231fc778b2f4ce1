"""The judge's ruling on a case, for both its page and its JSON."""

from dataclasses import dataclass, replace
from typing import Any

from rulebook.engine.explain.reasons import Reason
from rulebook.engine.explain.why_first import why_first
from rulebook.engine.explain.why_wins import Explainer, showdown_switches
from rulebook.engine.ranking.made_hands import MadeHand
from rulebook.engine.rules.boards import first_to_act
from rulebook.engine.rules.mechanics.triggers import Redeal
from rulebook.engine.rules.showdown import Showdown, settle
from rulebook.engine.words import chips, listed, seats_named

from .query import Case

REDEAL = "The hand must be dealt again."


@dataclass(frozen=True, slots=True)
class Ruling:
    case: Case
    headline: str
    reasons: list[Reason]
    first: int | None = None
    showdown: Showdown | None = None

    def as_json(self) -> dict[str, Any]:
        told: dict[str, Any] = {"ruling": self.headline, "reasons": [reason.text for reason in self.reasons]}
        if self.headline == REDEAL:
            told["redeal"] = True
        if self.showdown is None:
            return {"first": self.first, "bring_in": self.case.bring_in} | told
        showdown, seats = self.showdown, range(len(self.case.names))
        reply: dict[str, Any] = {"winners": showdown.winners}
        if self.case.has_chips:
            reply["chips"] = showdown.chips[: len(seats)]
            reply["pots"] = [
                {"amount": a.pot.amount, "seats": a.pot.seats, "winners": a.winners} for a in showdown.awards
            ]
        shares = showdown.variant.shares
        reply["seats"] = [{share.name: _hand(showdown.made_hand(share, seat)) for share in shares} for seat in seats]
        return reply | told


def _hand(made: MadeHand | None) -> dict[str, Any] | None:
    if made is None:
        return None
    category = {} if made.category is None else {"category": made.category.slug}
    wilds = {wild.code: meaning for wild, meaning in made.stand_ins}
    return category | {
        "ranks": made.letters,
        "cards": [card.code for card in made.cards],
        "name": made.name,
        "wilds": wilds,
    }


def rule_on(case: Case) -> Ruling:
    ruling, variant = _as_it_lies(case), case.variant
    upsets = [
        Reason(f"{case.names[seat]} shows {card}. {trigger.describe(variant)}", trigger.key)
        for seat, card, trigger in case.upsets
    ]
    if any(isinstance(upset.trigger, Redeal) for upset in case.upsets):
        otherwise = Reason(f"If your table let the hand stand: {ruling.headline}")
        return replace(ruling, headline=REDEAL, reasons=[*upsets, otherwise, *ruling.reasons])
    return replace(ruling, reasons=upsets + ruling.reasons)


def _as_it_lies(case: Case) -> Ruling:
    variant, table, names = case.variant, case.table, case.names
    if case.asks_first:
        first = first_to_act(variant, table, case.bring_in)
        headline = f"{names[first]} {'brings it in' if case.bring_in else 'acts first'}."
        return Ruling(case, headline, why_first(variant, table, case.bring_in, names), first=first)
    showdown = settle(variant, table)
    explainer = Explainer(showdown, names)
    reasons = explainer.reasons() + (explainer.payout() if case.has_chips else [])
    if variant.knocks_out and any(len(seats) > 1 for seats in showdown.winners.values()):
        reasons.append(
            Reason("But if one of them was turning cards to beat the other, a tie is not enough: the leader wins.")
        )
    reasons += showdown_switches(showdown, table, case.has_chips)
    return Ruling(case, _headline(case, showdown), reasons, showdown=showdown)


def _headline(case: Case, showdown: Showdown) -> str:
    names = case.names
    if case.has_chips and any(showdown.chips):
        return listed(f"{names[seat]} takes {chips(won)}" for seat, won in enumerate(showdown.chips) if won) + "."
    takers = sorted({seat for payments in showdown.awards[0].payments.values() for seat in payments})
    won = {share: seats for share, seats in showdown.winners.items() if seats}
    if len(takers) == 1 or len(won) < 2:
        return f"{seats_named(takers, names)} {'wins' if len(takers) == 1 else 'split'} the pot."
    return " ".join(
        f"{seats_named(seats, names)} {'wins' if len(seats) == 1 else 'split'} the {share}."
        for share, seats in won.items()
    )
