"""A sitting's first hand lives in its signed address until it is played, so that following a link stores nothing."""

from dataclasses import replace

from django.core.signing import BadSignature, Signer
from django.utils import timezone

from rulebook.engine.rules.variant import Variant
from rulebook.web.house_rules import read_stored, stored, with_amounts
from trainer.models.hands import Hand

from . import sitting
from .position import Changed, Position, play_on, position_of, variant_of


def _signer(slug: str) -> Signer:
    return Signer(salt=f"play {slug}", sep=".")


def sit_down(variant: Variant, players: int, opponents: str, coached: bool) -> Hand:
    """Unsaved, and with only this game's amounts among its rules, so that its address stays short."""
    house = with_amounts(replace(variant.house, amounts=()), variant.house, [variant.slug])
    key, rules = sitting.new_key(), stored(house)
    hand = _first(variant.slug, key, players, opponents, coached, rules)
    play_on(hand, variant)
    hand.signed = _signer(variant.slug).sign_object([key, players, opponents, coached, rules, hand.fingerprint])
    return hand


def _first(
    slug: str, key: str, players: int, opponents: str, coached: bool, rules: dict[str, str], fingerprint: str = ""
) -> Hand:
    """The visitor deals it."""
    buy_in = sitting.buy_in(read_stored(rules).stakes)
    return Hand(
        key=key,
        sitting=key,
        started_at=timezone.now(),
        variant=slug,
        rules=rules,
        opponents=opponents,
        coached=coached,
        seat=players - 1,
        stacks=[buy_in] * players,
        bought=buy_in,
        seed=sitting.seed_for(key),
        fingerprint=fingerprint,
    )


def hand_at(slug: str, address: str) -> Hand | None:
    """`address` is a stored hand's key, or a first hand's signed terms."""
    if address.isalnum():
        return Hand.objects.filter(key=address, variant=slug).first()
    try:
        first = _first(slug, *_signer(slug).unsign_object(address))
    except BadSignature:
        return None
    hand = Hand.objects.filter(key=first.key).first() or first
    hand.signed = address
    return hand


def opened(hand: Hand) -> Position:
    """A hand that is not yet stored has its bots play their opening again. Raises Changed."""
    if hand.learner_id:
        return position_of(hand)
    promised, variant = hand.fingerprint, variant_of(hand)
    if len(hand.stacks) > variant.players:
        raise Changed
    position = play_on(hand, variant)
    if hand.fingerprint != promised:
        raise Changed
    return position
