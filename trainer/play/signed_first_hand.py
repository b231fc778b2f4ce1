"""A sitting's first hand lives in its signed address until it is played, so that following a link stores nothing."""

from dataclasses import replace
from typing import Any

from django.core.signing import BadSignature, Signer
from django.http import Http404
from django.utils import timezone

from rulebook.engine.errors import InputError
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.storing_and_adopting_rules import stored, with_amounts
from trainer.models.hands import Hand

from .buy_in_and_next_hand import buy_in
from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import play_on, position_of
from .stored_rules_and_shuffles import file_of


def _signer(slug: str) -> Signer:
    return Signer(salt=f"play {slug}", sep=".")


def first_hand(variant: Variant, players: int, opponents: str, coached: bool) -> Hand:
    """Unsaved. Its address holds the table's terms and what the bots did first, and the key that gives its cards."""
    house = with_amounts(replace(variant.house, amounts=()), variant.house, [variant.slug])
    terms = Hand.new_key(), players, opponents, coached, stored(house)
    hand = _first(variant, *terms)
    play_on(hand)
    hand.signed = _signer(variant.slug).sign_object([*terms, _without_secrets(hand.answers)])
    return hand


def _without_secrets(answers: list[Any]) -> list[Any]:
    """Anyone can read an address, and the latest bids and declarations may still be sealed."""
    told = answers.copy()
    while told and type(told[-1]) in (int, str):
        told.pop()
    return told


def _first(variant: Variant, key: str, players: int, opponents: str, coached: bool, rules: dict[str, str]) -> Hand:
    """The visitor deals it."""
    chips = buy_in(read_kept_house(rules, {}).stakes)
    return Hand(
        key=key,
        sitting=key,
        started_at=timezone.now(),
        variant=variant.slug,
        game_file=file_of(variant),
        rules=rules,
        opponents=opponents,
        coached=coached,
        seat=players - 1,
        stacks=[chips] * players,
        bought=chips,
    )


def hand_at(slug: str, address: str) -> Hand | None:
    """`address` is a stored hand's key, or a first hand's signed terms."""
    hands = Hand.objects.select_related("game_file").filter(variant=slug)
    if address.isalnum():
        return hands.filter(key=address).first()
    try:
        key, *terms, answers = _signer(slug).unsign_object(address)
    except BadSignature:
        return None
    if not (hand := hands.filter(key=key).first()):
        hand = _first(variant_or_404(slug), key, *terms)
        hand.answers = answers if isinstance(answers, list) else []  # a link of format 2 ends in a hash instead
    hand.signed = address
    return hand


def opened(hand: Hand) -> SeatPosition:
    """A first hand that nobody has played is dealt by its game's present rules. Raises Lost."""
    if hand.learner_id:
        return position_of(hand)
    try:
        return play_on(hand)
    except InputError:
        hand.answers = []  # the game has changed, so the bots begin again
    try:
        return play_on(hand)
    except InputError as fault:
        raise Http404(f"This hand was never played, and its game has changed since. {fault}") from None
