"""The judge's ruling on a case, for both its page and its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulebook.engine.errors import InputError
from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult, seat_results
from rulebook.engine.explain.outline.refusals_for_reworded_rules import BRING_IN, OPENER, SHOWDOWN, Matter, declined
from rulebook.engine.explain.why_acts_first import why_first
from rulebook.engine.explain.why_wins_and_payout import Explainer, showdown_switches
from rulebook.engine.ranking.best_five_and_name import MadeHand
from rulebook.engine.rules.mechanics.hooks_and_traits import ForcedOutcome, Trait
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import first_to_act
from rulebook.engine.table.table import Table
from rulebook.engine.words import listed, seats_named

from ..reading.refusals_and_questions import Query
from .cards_that_fold_or_redeal import ForcingCard
from .case import Case, read_case
from .how_it_was_read import notes_on
from .missing_suits_and_cards import share_called, table_for


@dataclass(frozen=True, slots=True)
class Ruling:
    case: Case
    table: Table
    headline: str
    reasons: list[Reason]
    first: int | None = None
    showdown: Showdown | None = None

    @property
    def redeal(self) -> bool:
        return any(each.forced_outcome is ForcedOutcome.REDEALS for each in self.case.forcing_cards)

    @property
    def notes(self) -> list[str]:
        return list(notes_on(self.case))

    @property
    def hands(self) -> list[SeatResult]:
        """Each live seat's hand for each share, where the cards given say what it is."""
        if not (showdown := self.showdown):
            return []
        shares = self.case.variant.shares
        unknown = {
            (seat, share.label_in(showdown.variant))
            for share in shares
            for seat in _unknown_hands(self.case, showdown, share)
        }
        hands = (hand for hand in seat_results(showdown, shares) if hand.seat not in self.case.named_lows)
        return [hand for hand in hands if (hand.seat, hand.label) not in unknown]

    def as_json(self) -> dict[str, Any]:
        followed = self.case.wilds.followed
        reasons = [*(reason.text for reason in self.reasons), *(followed.steps if followed else ()), *self.notes]
        reply = self._verdict() | {"ruling": self.headline, "reasons": reasons}
        if followed:
            reply |= {"wild": [rank.letter for rank in followed.ranks], "chain": followed.steps}
        if self.showdown and self.case.variant.shares_needed:
            reply["rides"] = self.showdown.awards[0].rides
        return reply | {"redeal": True} if self.redeal else reply

    def _verdict(self) -> dict[str, Any]:
        showdown, payments, seats = self.showdown, self.case.payments, range(len(self.case.players))
        if showdown is None:
            return {"first": self.first, "bring_in": self.case.bring_in}
        reply: dict[str, Any] = {} if self.redeal else {"winners": showdown.winners}
        if payments:
            reply["chips"] = [0 if self.redeal else showdown.chips[seat] for seat in seats]
            reply["amounts"] = [payments.money.text(chips) for chips in reply["chips"]]
            awards = () if self.redeal else showdown.awards
            reply["pots"] = [{"amount": a.pot.amount, "seats": a.pot.seats, "winners": a.winners} for a in awards]
        reply["seats"] = [{} for _ in seats]
        for share in showdown.variant.shares:
            unknown = _unknown_hands(self.case, showdown, share)
            for seat in seats:
                reply["seats"][seat][share.name] = None if seat in unknown else _hand(showdown.made_hand(share, seat))
        return reply


def _hand(made: MadeHand | None) -> dict[str, Any] | None:
    if made is None:
        return None
    category = {} if made.category is None else {"category": made.category.words.replace(" ", "-")}
    cards, wilds = [card.code for card in made.cards], {wild.code: meaning for wild, meaning in made.stand_ins}
    return category | {"ranks": made.letters, "cards": cards, "name": made.name, "wilds": wilds}


def ruling_for(variant: Variant, fields: Mapping[str, Sequence[str]]) -> Ruling:
    """The ruling on a query's fields. Raises InputError, naming the cause, if there can be none.

    Amounts are in the variant's money unless they say otherwise.
    """
    query = Query(fields)
    _check_it_can_rule(variant, Matter.CARDS if query.asks_first else SHOWDOWN, query.asks_first)
    case = read_case(variant, query)
    ruling = _as_it_lies(case, table_for(case))
    _check_it_can_rule(variant, _relied_on(ruling), query.asks_first)
    forced = [_forcing_told(case, each) for each in case.forcing_cards]
    if ruling.redeal:
        otherwise = Reason(f"If your table let the hand stand: {ruling.headline}")
        return replace(ruling, headline="The hand must be dealt again.", reasons=[*forced, otherwise, *ruling.reasons])
    return replace(ruling, reasons=forced + ruling.reasons)


def _check_it_can_rule(variant: Variant, needs: Matter, asks_first: bool) -> None:
    if why := declined(variant, needs, "a ruling on who acts first" if asks_first else "a ruling on this showdown"):
        raise InputError(why)


def _relied_on(ruling: Ruling) -> Matter:
    """The rules for ties and side pots count only where there is one."""
    if not (showdown := ruling.showdown):
        return BRING_IN if ruling.case.bring_in else OPENER
    tied = any(len(seats) > 1 for award in showdown.awards for seats in award.winners.values())
    needs = SHOWDOWN | Matter.SIDE_POTS if len(showdown.awards) > 1 else SHOWDOWN
    odd_chips = ruling.case.payments and len(ruling.case.variant.shares) > 1
    return needs | Matter.TIES if tied or odd_chips or not any(showdown.winners.values()) else needs


def _forcing_told(case: Case, each: ForcingCard) -> Reason:
    shown = f"{each.card} was dealt up" if each.seat is None else f"{case.names[each.seat]} shows {each.card}"
    cards = (each.card.card,) if each.card.card and each.forced_outcome is ForcedOutcome.REDEALS else ()
    return Reason(f"{shown}. {each.rule.describe(case.variant)}", each.rule.key, cards)


def _as_it_lies(case: Case, table: Table) -> Ruling:
    variant, names = case.variant, case.names
    if case.asks_first:
        first = first_to_act(variant, table, case.bring_in)
        headline = f"{names[first]} {'brings it in' if case.bring_in else 'acts first'}."
        return Ruling(case, table, headline, why_first(variant, table, case.bring_in, names), first=first)
    showdown = settle(variant, table)
    reasons = [_named_lows_compared(case, showdown)] if case.named_lows else _why_they_win(case, showdown)
    whole = [seat for seats in showdown.winners.values() for seat in seats if not case.players[seat].partial]
    remarks = (wild.remark(table, table.seats[seat], names[seat]) for seat in whole for wild in variant.wilds)
    reasons += [Reason(text, "wild-cards") for text in dict.fromkeys(remarks) if text]
    if case.payments:
        reasons += Explainer(showdown, names, case.payments.money).payout()
    if variant.knocks_out and any(len(seats) > 1 for seats in showdown.winners.values()):
        caveat = "But if one of them was turning cards to beat the other, a tie is not enough: the leader wins."
        reasons.append(Reason(caveat))
    reasons += showdown_switches(showdown, table, case.payments is not None)
    return Ruling(case, table, _headline(case, showdown), reasons, showdown=showdown)


def _why_they_win(case: Case, showdown: Showdown) -> list[Reason]:
    explainer, unsure = Explainer(showdown, case.names), {}
    for share in case.variant.shares:
        for seat in _unknown_hands(case, showdown, share):
            missing = "the rest of the hand is" if case.players[seat].partial else "the missing suits are"
            text = f"{case.names[seat]} does not win {share_called(share)}, whatever {missing}."
            unsure[explainer.why_not(share, seat)] = Reason(text, share.key)
    return [unsure.get(reason, reason) for reason in explainer.reasons()]


def _named_lows_compared(case: Case, showdown: Showdown) -> Reason:
    share = case.variant.shares[0]

    def low(seat: int) -> str:
        if case.players[seat].named_low:
            return f"{case.names[seat]}’s {'-'.join(map(str, case.players[seat].reading.seen))} low"
        return f"{case.names[seat]}’s hand"

    winners = showdown.winners[share.name]
    beaten = listed(low(seat) for seat in showdown.holdings if seat not in winners)
    result = f"{low(winners[0])} beats {beaten}" if len(winners) == 1 else f"{listed(map(low, winners))} tie"
    return Reason(f"Whatever the cards not named, {result}.", share.key)


def _unknown_hands(case: Case, showdown: Showdown, share: Share) -> list[int]:
    """Seats whose hands cannot be told: named lows, and losers of a share by suit with suits or cards left out."""
    if Trait.IGNORES_SUITS in share.promises():
        return case.named_lows
    winners = {seat for award in showdown.awards for seat in award.winners[share.name]}
    vague = [seat for seat, player in enumerate(case.players) if player.partial or player.reading.lacks_suits]
    return [seat for seat in vague if seat in showdown.holdings and seat not in winners]


def _headline(case: Case, showdown: Showdown) -> str:
    names = case.names
    if case.payments and any(showdown.chips):
        told = case.payments.money.told
        takes = listed(f"{names[seat]} takes {told(won)}" for seat, won in enumerate(showdown.chips) if won)
        return f"{takes}.{' The rest rides.' if any(award.rides for award in showdown.awards) else ''}"
    if showdown.awards[0].rides:
        return "Nobody takes the pot. It rides."
    takers = sorted({seat for payments in showdown.awards[0].payments.values() for seat in payments})
    won = {share_called(share): seats for share in case.variant.shares if (seats := showdown.winners[share.name])}
    if len(takers) == 1 or len(won) < 2:
        return f"{seats_named(takers, names)} {'wins' if len(takers) == 1 else 'split'} the pot."
    return " ".join(
        f"{seats_named(seats, names)} {'wins' if len(seats) == 1 else 'split'} {share}." for share, seats in won.items()
    )
