"""Any game in a few large screens, for someone who has never played poker. teaching/screen.html draws each."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rulebook.engine.explain.outline import Phase, outline
from rulebook.engine.explain.outline.declining import EXAMPLE, declined
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.web.rule_list import written_rules

from . import basics, charts, questions
from .deals import Deals
from .moments import clearest
from .new_words import with_new_words
from .pieces import TeachingScreen, saying
from .twists import twists_of

__all__ = ["TeachingScreen", "teaching_screens"]

MOST_TWISTS = 6  # any more are told together, without a deal


def teaching_screens(variant: Variant) -> tuple[TeachingScreen, ...]:
    """The same for everyone with these rules. It limits its own work, but does not wait at the gate."""
    return _screens(variant)


@lru_cache(128)
def _screens(variant: Variant) -> tuple[TeachingScreen, ...]:
    screens = [*(_in_words(variant) if declined(variant, EXAMPLE) else _in_cards(variant)), *questions.screens(variant)]
    return with_new_words(replace(screen, number=number) for number, screen in enumerate(screens, 1))


def _in_cards(variant: Variant) -> Iterator[TeachingScreen]:
    deals = Deals(variant)
    yield from charts.screens(variant)
    yield basics.the_deal(deals)
    yield basics.betting(deals)
    yield from _twists(deals)
    if own_words := written_rules(variant):
        yield TeachingScreen("twist", Phase.OWN_WORDS.value, saying(*own_words))


def _twists(deals: Deals) -> Iterator[TeachingScreen]:
    """Each has a hand of its own. One that never turns up is told, and not shown."""
    twists, used = twists_of(deals.variant), list[PlayedHand]()
    for place, twist in enumerate(twists[:MOST_TWISTS]):
        screen = TeachingScreen("twist", twist.title, saying(*twist.rule))
        unused = (hand for hand in deals.hands(twist.betting) if all(hand is not other for other in used))
        if moment := clearest(twist, unused, key=f"-{deals.variant.slug}-twist-{place}"):
            used.append(moment.hand)
            screen = replace(screen, table=moment.table, after=saying(moment.story))
        yield screen
    if rest := twists[MOST_TWISTS:]:
        yield TeachingScreen("twist", "And also", saying(*(text for twist in rest for text in twist.rule)))


def _in_words(variant: Variant) -> Iterator[TeachingScreen]:
    """Where a table's words replace a rule, any hand that the engine dealt would show the wrong game."""
    # It leaves out the game's name, whose words ("Eight or Better") would be explained as if they were still a rule
    why = "Studbook cannot give an example hand, because it cannot apply the table’s own words."
    for phase in Phase:
        items = [item for item in outline(variant) if item.phase is phase]
        if items and phase is not Phase.RUNNING_OUT:
            notice = saying(why) if phase is Phase.SET_UP else []
            rules = (f"{item.lead_in}. {item.text}" if item.lead_in else item.text for item in items)
            yield TeachingScreen("twist", phase.value, saying(*rules), after=notice)
