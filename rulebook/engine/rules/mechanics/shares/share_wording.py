"""Puts a share's place in the pot, and its conditions, into words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulebook.engine.words import ORDINALS, counted, listed, number, sentences, upper_first

from ..key_types import any_of

if TYPE_CHECKING:
    from rulebook.engine.rules.variant import Variant

    from .winners_and_conditions import Share


def down_limit(share: Share) -> str:
    if share.most_down is None:
        return ""
    return f"At most {counted(share.most_down, 'down card')} may play." if share.most_down else "No down card plays."


def short_text(share: Share) -> str:
    barred = f"{upper_first(any_of(share.not_showing))} showing cannot go {share.name}." if share.not_showing else ""
    favoured = f"A hand with {any_of(share.favours)} beats any without." if share.favours else ""
    return sentences(
        barred,
        favoured,
        f"{upper_first(share.trumped_by.words)} beat anything." if share.trumped_by else "",
        down_limit(share),
    )


def describe(share: Share, variant: Variant) -> str:
    part = {1: "the pot", 2: "half the pot"}.get(len(variant.shares), "an equal part of the pot")
    prize = share.prize(variant) if share.place == 1 else f"{ORDINALS[share.place - 1]}-{share.prize(variant)}"
    without = f" without {any_of(share.without)}" if share.without else ""
    takes = "wins one contest" if variant.shares_needed else f"takes {part}"
    beaten = "Beating that hand gets you nothing." if share.place > 1 else ""
    said = [f"The {prize}{without} {takes}.", beaten, share.detail(variant), down_limit(share)]
    if share.without and len(variant.shares) > 1:
        said.append("The same hand can win the rest of the pot too.")
    if share.not_showing:
        others = listed((other.aim for other in variant.shares if other is not share), "or")
        must = f": they must declare {others}, never {share.name} or both" if variant.declares else ""
        prize = share.prize_name(variant)
        said.append(f"A player with {any_of(share.not_showing)} showing at the end cannot win {prize}{must}.")
    if share.favours:
        said.append(
            f"But a hand that holds {any_of(share.favours)}, played or not, beats any hand without one. If nobody "
            "holds one, the hands rank as usual."
        )
    if share.trumped_by:
        said.append(f"But {share.trumped_by.words}, {variant.up_or_down}, beat any hand at all.")
    return sentences(*said)


def rulings(share: Share, variant: Variant) -> list[str]:
    rulings = []
    if share.place > 1:
        rulings.append("Tied hands fill one place between them. If every hand ties, they split.")
    if share.place > 1 and variant.declares:
        rulings.append(
            "Each half is ranked among those who declared for it, and a lone declarer wins it. To win both ways, you "
            f"must come {ORDINALS[share.place - 1]}, or be alone, in each half."
        )
    if share.without:
        rulings.append(
            f"{upper_first(any_of(share.without))} anywhere in the hand spoils it, not just in the best five."
        )
    if share.trumped_by:
        rulings.append(
            f"Only real {share.trumped_by.rank.plural} count, not wilds standing for them. More than "
            f"{number(share.trumped_by.count)} are no better, and players who each hold enough split."
        )
    return rulings
