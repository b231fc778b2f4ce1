"""Any game in five large screens, or six with a second twist, for someone who has never played poker."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

from rulebook.engine.explain.outline.refusals_for_reworded_rules import EXAMPLE, declined
from rulebook.engine.explain.outline.rule_item_and_phases import Phase
from rulebook.engine.explain.outline.rules_in_order import outline
from rulebook.engine.rules.variant import Variant
from rulebook.web.rule_list import written_rules

from .closing_questions import closing_questions
from .new_words import new_words, words_explained
from .screen_parts import Passage, TeachingScreen, saying
from .the_betting import the_betting
from .the_deal import the_deal
from .twist_example import with_example
from .twists_of_a_game import twists_by_screen
from .what_beats_what import what_beats_what

_READ_OUT = {
    "The deal": (Phase.SET_UP, Phase.DEAL),
    "Betting": (Phase.BETTING,),
    "What to watch for": (Phase.WILDS, Phase.EVENTS),
    Phase.SHOWDOWN.value: (Phase.SHOWDOWN,),
    Phase.OWN_WORDS.value: (Phase.OWN_WORDS,),
}


def screen_titles(variant: Variant) -> list[str]:
    return [screen.title for screen in _drafts(variant)]


def teaching_screens(variant: Variant) -> list[TeachingScreen]:
    return [teaching_screen(variant, draft.number) for draft in _drafts(variant)]


@lru_cache(768)  # enough for a book of every game
def teaching_screen(variant: Variant, number: int) -> TeachingScreen:
    """The same for everyone with these rules. It limits its own work, but does not wait at the gate."""
    draft = _drafts(variant)[number - 1]
    dealt = (each.deal(each) if each.deal else each for each in draft.passages)
    screen = replace(draft, passages=[each for each in dealt if each])
    return replace(screen, new_words=new_words(screen.texts(), screen.known))


@lru_cache(128)
def _drafts(variant: Variant) -> list[TeachingScreen]:
    """Every screen's words, without the deals that take time to find, so that a page pays for its own alone."""
    rules = _in_words(variant) if declined(variant, EXAMPLE) else _in_cards(variant)
    known, drafts = set[str](), []
    for number, (title, passages) in enumerate([*rules, ("Your turn", closing_questions(variant))], 1):
        known |= words_explained(passages)
        drafts.append(TeachingScreen(number, title, passages, frozenset(known)))
        known.update(map(str.lower, new_words(drafts[-1].texts(), known)))
    return drafts


def _in_cards(variant: Variant) -> Iterator[tuple[str, list[Passage]]]:
    yield "What beats what", what_beats_what(variant)
    yield "The deal", [the_deal(variant)]
    yield "Betting", [the_betting(variant)]
    groups = twists_by_screen(variant)
    for place, (first, *others) in enumerate(groups):
        passages = [Passage("twist", "", saying(*first.rule), deal=partial(with_example, variant, first, place, 0))]
        for order, twist in enumerate(others, 1):
            rule = saying(*(text for text in twist.rule if text not in first.rule))
            # A second showdown would double the screen, and mostly repeat the first
            deal = None if twist.at_showdown else partial(with_example, variant, twist, place, order)
            passages.append(Passage("twist", twist.title, rule, deal=deal))
        if place == len(groups) - 1 and (own_words := written_rules(variant)):
            passages.append(Passage("twist", Phase.OWN_WORDS.value, saying(*own_words)))
        yield first.title, passages


def _in_words(variant: Variant) -> Iterator[tuple[str, list[Passage]]]:
    """Where a table's words replace a rule, any hand that the engine dealt would show the wrong game."""
    # It leaves out the game's name, whose words ("Eight or Better") would be explained as if they were still a rule
    why = "Studbook cannot give an example hand, because it cannot apply the table’s own words."
    for title, phases in _READ_OUT.items():
        items = [item for item in outline(variant) if item.phase in phases]
        if rules := saying(*(f"{item.lead_in}. {item.text}" if item.lead_in else item.text for item in items)):
            yield title, [Passage("twist", "", rules, after=saying(why if Phase.DEAL in phases else ""))]
