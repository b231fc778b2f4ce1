"""What catalogue/entries.html shows of each game, and of anything else that a search finds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from rulebook.engine.cards.card import JOKERS, Card, Suit, of_ranks, of_suits, whole_ranks
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.host.why_chosen import splits
from rulebook.library.book_and_folder_games import is_variation
from rulebook.library.markdown_pages import under
from rulebook.search.excerpts import Highlighter
from rulebook.search.index_and_ranking import Results
from rulebook.search.indexed_pages import Document
from rulebook.web import markdown_to_html
from rulebook.web.links_and_qr_codes import link
from rulebook.web.rules_from_link_or_table import Rules

from .filters import effort

MOST_CARDS_DRAWN = 3


@dataclass(slots=True)
class Entry:
    variant: Variant
    title: str
    about: str
    alias: str = ""  # the other name that a search found it by
    variations: list["Entry"] = field(default_factory=list)

    @property
    def cards(self) -> list[tuple[str, bool]]:
        return self.variant.derived(_cards_that_matter)

    @property
    def shares(self) -> list[str]:
        """What wins, for a picture with no cards that matter."""
        first, *others = (share.label for share in self.variant.shares)
        return [first, f"+ {others[0].lower() if len(others) == 1 else 'more'}"] if others else [first]

    @property
    def traits(self) -> str:
        variant = self.variant
        traits = {
            "Seats 8": variant.players == 8,
            "Wilds": variant.has_wilds,
            "Split": splits(variant) and not variant.declares,
            "Declare": variant.declares,
            "No-peek": variant.no_peek,
            "Match the pot": variant.matches_pot,
        }
        return " · ".join([effort(variant).capitalize(), *(trait for trait, has in traits.items() if has)])


def _marks(cards: frozenset[Card]) -> list[str]:
    """Whole ranks, then whole suits, then single cards."""
    ranks = whole_ranks(cards)
    suits = [suit for suit in Suit if of_suits([suit]) <= cards]
    single = sorted(cards - of_ranks(ranks) - of_suits(suits))
    return [*(rank.label for rank in ranks), *(suit.symbol for suit in suits), *(card.label for card in single)]


def _cards_that_matter(variant: Variant) -> list[tuple[str, bool]]:
    """Each with whether it is wild. The wilds come first, and cards that set something off take the room left."""
    fixed = _marks(variant.fixed_wilds - JOKERS)
    wilds = [*fixed, "★"] if variant.joker or variant.deck_jokers else fixed
    if any(wild.moves or wild.personal for wild in variant.wilds):
        wilds = [*wilds, "?"]
    if len(wilds) > MOST_CARDS_DRAWN:
        wilds = [*wilds[: MOST_CARDS_DRAWN - 1], "…"]
    listeners = (*(wild for wild in variant.wilds if not wild.runs_in_order), *variant.triggers)
    trigger_cards = [label for listener in listeners for label in _marks(listener.trigger_cards)]
    trigger_cards = [label for label in dict.fromkeys(trigger_cards) if label not in fixed]
    latest = trigger_cards[max(0, len(trigger_cards) + len(wilds) - MOST_CARDS_DRAWN) :]  # a variation's own come last
    return [(label, True) for label in wilds] + [(label, False) for label in latest]


def entries(games: Sequence[Variant], nested: bool = True) -> list[Entry]:
    """Games in the order given. A variation goes under the game that it varies, if that is there too."""
    listed: list[Entry] = []
    heads: dict[str, Entry] = {}
    for variant in games:
        entry = Entry(variant, variant.name, variant.summary)
        varies = variant.parent.slug if nested and variant.parent and is_variation(variant) else ""
        head = heads[variant.slug] = heads.get(varies, entry)
        (listed if head is entry else head.variations).append(entry)
    return listed


def found_entries(
    games: Mapping[str, Variant], results: Results, shown: Sequence[Document], rules: Rules
) -> Iterator[Entry | dict[str, Any]]:
    """The index holds texts under the standard rules. So any that this table has changed is not quoted from it."""
    marker = Highlighter(results.terms)
    for document in shown:
        title = marker.marked(document.title)
        if document.slug:
            about = marker.excerpt(document) if rules.house == STANDARD else marker.marked(document.summary)
            yield Entry(games[document.slug], title, about, marker.best_alias(document))
            continue
        address, answer = urlsplit(document.url), under(rules.house, document.answer)
        passage = {
            "url": link(address.path, dict(parse_qsl(address.query)), rules.query, anchor=address.fragment),
            "title": title,
            "kind": document.kind,
            "aliases": marker.marked(", ".join(document.aliases)),
        }
        if answer and results.sure and document is results.documents[0]:
            yield passage | {"answer": rules.linked_in(markdown_to_html.render(answer, link_terms=False))}
        else:
            afresh = markdown_to_html.plain(answer) if answer != document.answer else ""
            yield passage | {"about": marker.excerpt(document, afresh)}
