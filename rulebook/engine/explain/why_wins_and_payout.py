"""Explains a showdown: who wins each share, why another hand does not, and where the chips go."""

from collections.abc import Collection, Iterable, Iterator

from rulebook.engine.money import Money
from rulebook.engine.ranking.best_five_and_name import MadeHand, dashed
from rulebook.engine.ranking.scores import Category
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Award, Showdown, settle
from rulebook.engine.rules.split_pot_and_odd_chips import odd_chip_card, odd_chip_order, odd_chip_rule
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH, Table
from rulebook.engine.table.you_or_name import YOU, agreed, capital, does
from rulebook.engine.words import ORDINALS, SEAT_NAMES, Names, counted, listed, seats_named, upper_first

from . import Reason
from .house_rules_that_decide import SHOWDOWN_SWITCHES, deciding_switches, switches_at


class Explainer:
    def __init__(self, showdown: Showdown, names: Names = SEAT_NAMES, money: Money | None = None) -> None:
        """`money` is for amounts that are not in that of the variant's house."""
        self.showdown, self.variant, self.names = showdown, showdown.variant, names
        self._amount = (money or self.variant.money).spoken
        self._main, self._side_pots = showdown.awards[0], len(showdown.awards) - 1
        self._pot = "main pot" if self._side_pots else "pot"
        self._split = len(self.variant.shares) > 1
        self._takers = {seat for seats in self._main.winners.values() for seat in seats}

    def _made_hand(self, share: Share, seat: int) -> MadeHand:
        return share.read(self.variant, self.showdown.holdings[seat])

    def _all(self, seats: Iterable[int]) -> str:
        """To begin a sentence."""
        first, *others = (self.names[seat] for seat in seats)
        return listed([capital(first), *others])

    def _hand_of(self, seat: int) -> str:
        """The subject for what a share says of some cards."""
        return "Your hand" if self.names[seat] is YOU else self.names[seat]

    def _prize(self, share: Share, place: int = 0) -> str:
        """A share of one of the pots."""
        pot = self._title(place)
        if self.variant.shares_needed:
            return f"the {share.name.replace('-', ' ')} contest{f' for {pot}' if place else ''}"
        if not self._split:
            return pot
        prize = share.prize_name(self.variant)
        return f"{prize} in {pot}" if self._side_pots else prize

    def result(self, share: Share) -> Reason:
        """Who wins a share of the main pot, and with what."""
        seats, prize = self._main.winners[share.name], self._prize(share)
        if not seats and self.variant.shares_needed:
            level = self._best(share)
            tie = f": {seats_named(level, self.names)} tie, and a tie is not a win" if len(level) > 1 else ""
            return Reason(f"Nobody wins {prize}{tie}.", share.key)
        if not seats:
            won = [other.aim for other in self.variant.shares if self._main.winners[other.name]]
            alone = ", so the players split it" if not self._split else ""
            rest = f", so its chips go to {listed(won)}" if won else alone
            return Reason(f"Nobody wins {prize}{rest}.", share.key)
        made = self._made_hand(share, seats[0])
        if len(seats) > 1:
            hands = [self._made_hand(share, seat).phrase for seat in seats]
            held = f"each with {hands[0]}" if len(set(hands)) == 1 else f"with {listed(hands)}"
            return Reason(f"{self._all(seats)} split {prize}, {held}.", share.key)
        place = f", the {share.brief(self.variant)}" if share.place > 1 and self._contested(share) else ""
        return Reason(f"{does(self.names[seats[0]], 'wins')} {prize} with {made.phrase_with_wilds}{place}.", share.key)

    def winning_wilds(self, share: Share) -> list[Reason]:
        """What the wilds stand for in each hand that wins a share."""
        hands = {self.names[seat]: self._made_hand(share, seat) for seat in self._main.winners[share.name]}
        return [
            Reason(f"For {name}, {made.wilds_told}.", "wild-cards")
            for name, made in hands.items()
            if made.wilds_told and not made.trumps
        ]

    def in_short(self) -> str:
        """Who wins each share of a split pot, without the hands."""
        shares, winners, takers = self.variant.shares, self._main.winners, self._takers
        scooper = self.names[min(takers)] if len(takers) == 1 and not self.variant.shares_needed else ""
        if scooper and all(winners.values()):
            return f"{scooper} wins {listed(map(self._prize, shares))}, and so takes the whole pot."
        parts = [
            f"{seats_named(seats, self.names) if seats else 'nobody'} {'split' if len(seats) > 1 else 'wins'} {prize}"
            for seats, prize in ((winners[share.name], self._prize(share)) for share in shares)
        ]
        said = upper_first(f"{', '.join(parts[:-1])}, and {parts[-1]}")
        return f"{said}, so {scooper} takes the whole pot." if scooper else f"{said}."

    def earnings(self, seat: int) -> str:
        """What a seat is paid for, as words that follow its name. Empty if it is paid nothing."""
        if self._side_pots:
            sums = (sum(paid.get(seat, 0) for paid in award.payments.values()) for award in self.showdown.awards)
            pots = [f"{self._amount(won)} from {self._title(place)}" for place, won in enumerate(sums) if won]
            return f"takes {listed(pots)}" if pots else ""
        if not self._takers:
            return "shares a pot that nobody wins"
        if not self.showdown.chips[seat]:
            return ""
        return listed(
            f"splits {self._prize(share)} with {seats_named((s for s in seats if s != seat), self.names)}"
            if len(seats) > 1
            else f"wins {self._prize(share)}"
            for share in self.variant.shares
            if seat in (seats := self._main.winners[share.name])
        )

    def pots_won(self, seat: int) -> list[int]:
        """The places of the pots, from the main pot's 0, of which a seat wins some against another player."""
        return [
            place
            for place, award in enumerate(self.showdown.awards)
            if len(award.pot.seats) > 1 and any(seat in paid for paid in award.payments.values())
        ]

    def _title(self, place: int) -> str:
        if not place:
            return f"the {self._pot}"
        return f"the {ORDINALS[place - 1]} side pot" if self._side_pots > 1 else "the side pot"

    def _best(self, share: Share) -> tuple[int, ...]:
        """Its winners or, where a tie wins it for nobody, those who tie."""
        winners, scores = self._main.winners[share.name], self.showdown.scores[share.name]
        return winners or (share.winners(scores) if self.variant.shares_needed else ())

    def _contested(self, share: Share) -> bool:
        scores = self.showdown.scores[share.name]
        return len({score for seat, score in scores.items() if not self._kept_out(share, seat)}) >= share.place

    def _kept_out(self, share: Share, seat: int) -> Reason | None:
        """Why a declaration keeps a seat out of a share."""
        declared, name = self.showdown.holdings[seat].seat.declared, self.names[seat]
        if self._main.cards_speak or declared in (None, share.name):
            return None
        if declared != BOTH:
            cannot = f"cannot win {share.aim}, whatever the cards"
            return Reason(f"{capital(name)} declared {declared}, so {cannot}.", "declare")
        if seat in self._main.failed:
            nothing = "nothing from the main pot" if self._side_pots else "nothing at all"
            failure = f"{self._failure(seat)}, so {agreed(name, 'wins')} {nothing}"
            return Reason(f"{capital(name)} declared both ways but {failure}.", "declare")
        return None

    def failures(self) -> list[Reason]:
        """Why each player who went both ways and failed gets nothing."""
        share = self.variant.shares[0]
        return [reason for seat in sorted(self._main.failed) if (reason := self._kept_out(share, seat))]

    def _failure(self, seat: int) -> str:
        holdings, name, failures = self.showdown.holdings, self.names[seat], []
        for share in self.variant.shares:
            scores = self.showdown.scores[share.name]
            best = share.winners({s: n for s, n in scores.items() if holdings[s].seat.declared in (BOTH, share.name)})
            others = seats_named((other for other in best if other != seat), self.names)
            if seat in scores and seat not in best and share.place > 1:
                failures.append(f"is not {ORDINALS[share.place - 1]} for {self._called(share.name)}")
            elif seat not in best:
                failures.append(f"loses {self._called(share.name)} to {others}" if others else f"has no {share.name}")
            elif others and self.variant.house.both_ways_tie == "loses":
                failures.append(f"only {agreed(name, 'ties')} {others} for {self._called(share.name)}")
        return listed(agreed(name, failure) for failure in failures)

    def why_not(self, share: Share, seat: int) -> Reason:
        """Why a seat does not win a share."""
        variant, holdings, scores = self.variant, self.showdown.holdings, self.showdown.scores[share.name]
        name = self.names[seat]
        if seat not in scores:
            held = holdings[seat]
            showing = [card for card in held.seat.up if card.suit is share.hole_suit]
            cards = tuple(share.bars(held.seat) or share.spoilers(held) or showing)
            return Reason(f"{self._hand_of(seat)} {share.why_not(variant, held)}.", share.key, cards)
        if kept_out := self._kept_out(share, seat):
            return kept_out
        winner, made = self._best(share)[0], self._made_hand(share, seat)
        has = does(name, f"has {made.phrase_with_wilds}")
        if scores[seat] == scores[winner] and variant.shares_needed:
            return Reason(f"{has}, but {agreed(name, 'does')} not win this contest outright.", share.key)
        if scores[seat] > scores[winner]:
            return Reason(f"{has}, which is too good: {ORDINALS[share.place - 1]} place wins here.", share.key)
        special = share.trumps(holdings[winner]) or share.favoured(holdings[winner]) != share.favoured(holdings[seat])
        why, deciding = share.why_better(variant, holdings[winner], holdings[seat])
        if remark := share.remark(variant, share.part(holdings[seat])):
            has = f"{self._hand_of(seat)} {remark}, so plays {made.phrase}"
        if made.category is not None and made.category == self._made_hand(share, winner).category:
            loses = "loses" if remark else agreed(name, "loses")
            has += f", and {loses} to {self.names[winner]}"  # or the reason would not say whose hand is the other
        return Reason(f"{has}. {why}", share.key if special else share.common_rule or share.key, deciding)

    def why_tied(self, share: Share) -> Reason:
        seats = self._main.winners[share.name]
        both, made = self._all(seats), self._made_hand(share, seats[0])
        if share.trumps(self.showdown.holdings[seats[0]]) or not share.common_rule:
            return Reason(f"{both} are exactly level, so they split.", share.key)
        wild = any(self._made_hand(share, seat).stand_ins for seat in seats)
        rest = "A hand made with wilds ties the same natural hand" if wild else "No other card plays"
        text = f"{both} each play {dashed(made.ranks)}. {rest}, and suits never break a tie."
        return Reason(text, share.common_rule)

    def against(self, share: Share, given: Collection[int]) -> list[Reason]:
        """Why a share's winners are right, and the seats given are not."""
        winners = self._main.winners[share.name]
        reasons = [self.why_not(share, seat) for seat in sorted(given) if seat not in winners]
        if len(winners) > 1 and not set(winners) <= set(given):
            reasons.append(self.why_tied(share))
        return [self.result(share), *reasons]

    def share_reasons(self, share: Share) -> list[Reason]:
        """The result, with the hands that came closest or that look as if they should have won, and yours."""
        variant, scores = self.variant, self.showdown.scores[share.name]
        winners = self._main.winners[share.name]
        to_beat = scores[winners[0]] if winners else None
        losers = sorted((seat for seat in scores if seat not in winners), key=lambda seat: -scores[seat])
        better = [seat for seat in losers if to_beat is None or scores[seat] >= to_beat]
        if not winners and variant.shares_needed:
            better = list(self._best(share))
        runner_up = [seat for seat in losers if seat not in better and not self._kept_out(share, seat)][:1]
        telling = share.counts_cards or share.hole_suit is not None  # lacking one named card needs no explaining
        unqualified = [seat for seat in self.showdown.holdings if seat not in scores and telling]
        passed_over = share.looks_better(self.showdown) if share.conditions or share.hole_suit is not None else []
        barred = [seat for seat, held in self.showdown.holdings.items() if share.bars(held.seat)]
        spoiled = [seat for seat, held in self.showdown.holdings.items() if share.remark(variant, share.part(held))]
        if share.hole_suit is not None:  # most seats show some card of the suit
            spoiled = [seat for seat in spoiled if seat in passed_over]
        you = [seat for seat in self.showdown.holdings if self.names[seat] is YOU and winners]
        told = {*you, *better, *passed_over, *barred, *spoiled, *(runner_up or unqualified[:3])}
        reasons = self.against(share, told) + self.same_kind(share, besides=told)
        remarks = ((seat, share.remark(variant, self.showdown.holdings[seat])) for seat in winners if seat in spoiled)
        return reasons + [Reason(f"{self._hand_of(seat)} {remark}.", share.key) for seat, remark in remarks]

    def same_kind(self, share: Share, besides: Collection[int]) -> list[Reason]:
        """Why others lose with the winner's kind of hand, from a straight up. Lesser pairs are too common to list."""
        winners, scores = self._main.winners[share.name], self.showdown.scores[share.name]
        kind = self._made_hand(share, winners[0]).category if winners and share.ranks_high else None
        if kind is None or kind < Category.STRAIGHT:
            return []
        losers = sorted(scores.keys() - {*winners, *besides}, key=lambda seat: (-scores[seat], seat))
        return [self.why_not(share, seat) for seat in losers if self._made_hand(share, seat).category is kind]

    def overall(self) -> list[Reason]:
        """What is true of the whole pot."""
        award, reasons = self._main, []
        if len(award.pot.seats) == 1:
            name = self.names[award.pot.seats[0]]
            text = f"{does(name, 'is')} the last player left, and {agreed(name, 'wins')} everything."
            return [Reason(text, "splitting")]
        if self.variant.shares_needed:
            return [self._whole_or_nothing()]
        if award.cards_speak:
            reasons.append(Reason("Everyone declared both ways and nobody won both, so the cards speak.", "declare"))
        if self._split and not self._takers:
            whose = "those in the main pot split it" if self._side_pots else "those still in split the pot"
            reasons.append(Reason(f"With no share won, {whose}.", "splitting"))
        if self._split and len(self._takers) == 1:
            reasons.append(
                Reason(f"{does(self.names[min(self._takers)], 'takes')} the whole {self._pot}.", "splitting")
            )
        return reasons

    def _whole_or_nothing(self) -> Reason:
        variant, award, pot = self.variant, self._main, self._pot
        rule = next(trigger.key for trigger in variant.triggers if trigger.shares_needed)
        if award.taker is not None:
            won = sum(award.taker in seats for seats in award.winners.values())
            more = f"{'all ' if won == len(variant.shares) > 2 else ''}{counted(won, 'contest')}"
            contests = variant.contests_needed if won == variant.shares_needed else more
            name = self.names[award.taker]
            return Reason(f"{does(name, 'wins')} {contests}, and so {agreed(name, 'takes')} the whole {pot}.", rule)
        end = "rides, and the cards are dealt again" if award.rides else "is split, as there are no more redeals"
        return Reason(f"Nobody wins {variant.contests_needed}, so the {pot} {end}.", rule)

    def reasons(self) -> list[Reason]:
        if len(self.showdown.holdings) == 1:
            return self.overall()
        by_share = [reason for share in self.variant.shares for reason in self.share_reasons(share)]
        return list(dict.fromkeys(by_share + self.overall()))

    def payout(self) -> list[Reason]:
        """Where each chip goes, pot by pot."""
        reasons = []
        for place, award in enumerate(self.showdown.awards):
            amount, seats = self._amount(award.pot.amount), seats_named(award.pot.seats, self.names)
            among, rule = (f", among {seats}", "side-pots") if self._side_pots else ("", "splitting")
            size = f"{upper_first(self._title(place))} is {amount}{among}."
            if place and len(award.pot.seats) == 1:
                reasons.append(Reason(f"Nobody else can win the last {amount}, so that goes to {seats}.", rule))
            elif award.rides:
                reasons.append(Reason(f"{size} It is not won, so it rides.", rule))
            else:
                parts = "; ".join(self._part(name, paid) for name, paid in award.payments.items())
                reasons += [Reason(f"{size} {upper_first(parts)}.", rule), *self._side_winners(place)]
                reasons += self.odd_chips(award)
        return reasons

    def _part(self, share: str, paid: dict[int, int]) -> str:
        takers = listed(f"{self._amount(amount)} to {self.names[seat]}" for seat, amount in paid.items())
        return f"{self._called(share) if share and self._split else 'it'} pays {takers}"

    def _called(self, name: str) -> str:
        """High and low can stand alone in a sentence, but “five pays 20” or “queen pays 20” cannot."""
        share = next(share for share in self.variant.shares if share.name == name)
        return name if name in ("high", "low") else share.prize_name(self.variant)

    def _side_winners(self, place: int) -> Iterator[Reason]:
        """The hands that take a side pot, where they are not those that took the main pot."""
        for share in self.variant.shares:
            seats = self.showdown.awards[place].winners[share.name]
            if not set(seats) <= set(self._main.winners[share.name]):
                hand = self._made_hand(share, seats[0]).phrase
                yield Reason(f"{upper_first(self._prize(share, place))} goes to {hand}.", share.key)

    def odd_chips(self, award: Award) -> list[Reason]:
        """Why a pot is not cut into equal amounts."""
        variant, reasons = self.variant, []
        if award.pot.amount % len(award.payments):
            first = self._called(next(iter(award.payments)))
            reasons.append(Reason(f"The shares do not divide evenly, and the odd chip goes to {first}.", "splitting"))
        for share in variant.shares:
            if lucky := [seat for name, seat in award.odd_chips if name == share.name]:
                tied = award.winners[share.name]
                card = odd_chip_card(variant, share, self.showdown.holdings, tied)
                by_suit = f"it goes to {odd_chip_rule(variant, share)}, and {card} decides it by suit"
                why = by_suit if card else "it goes by seat, from the dealer’s left"
                if odd_chip_order(variant, share, self.showdown.holdings, tied)[: len(lucky)] != lucky:
                    why = "nobody gets a second odd chip while a player tied with them has had none"
                where = f" in {self._called(share.name)}" if self._split else ""
                takes = "each take an odd chip" if lucky[1:] else agreed(self.names[lucky[0]], "takes the odd chip")
                reasons.append(Reason(f"{self._all(lucky)} {takes}{where}: {why}.", "splitting"))
        return reasons


def showdown_switches(showdown: Showdown, table: Table, with_chips: bool = False) -> list[Reason]:
    """The house rules that decided who wins or, `with_chips`, who gets how much."""
    odd_chip = ["odd-chip"] if with_chips and any(award.odd_chips for award in showdown.awards) else []
    among = [*switches_at(showdown.variant, table, SHOWDOWN_SWITCHES), *odd_chip]

    def outcome(rules: Variant) -> object:
        settled = showdown if rules is showdown.variant else settle(rules, table)
        return settled.chips if with_chips else settled.winners

    return deciding_switches(showdown.variant, among, outcome)
