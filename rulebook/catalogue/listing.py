"""How games and search results appear in a list. Entries are plain strings, since a search runs at each keystroke."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.engine.cards.card import JOKERS, Card, Suit, of_ranks, of_suits, whole_ranks
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house import STANDARD
from rulebook.library.book import book, under
from rulebook.library.registry import Catalogue, is_variation
from rulebook.search.documents import Document
from rulebook.search.excerpts import Marker
from rulebook.search.index import Results
from rulebook.web import markup
from rulebook.web.house_rules import Rules
from rulebook.web.links import link

from .filters import effort

MOST_CARDS_DRAWN = 3


@dataclass(frozen=True, slots=True)
class _Game:
    url: str
    picture: str
    traits: str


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


def _picture(variant: Variant) -> str:
    """Its deal, under the cards that matter or, if none does, under what wins."""
    first, *others = (share.label for share in variant.shares)
    shares = [first, f"+ {others[0].lower() if len(others) == 1 else 'more'}"] if others else [first]
    context = {"cards": _cards_that_matter(variant), "shares": shares, "faces": variant.faces}
    return render_to_string("catalogue/thumbnail.html", context).strip()


def _game(variant: Variant) -> _Game:
    traits = {
        "Seats 8": variant.players == 8,
        "Wilds": variant.has_wilds,
        "Split": len(variant.shares) > 1 and not variant.shares_needed and not variant.declares,
        "Declare": variant.declares,
        "No-peek": variant.no_peek,
        "Match the pot": variant.matches_pot,
    }
    shown = [effort(variant).capitalize(), *(trait for trait, has in traits.items() if has)]
    return _Game(reverse("game", args=[variant.slug]), _picture(variant), " · ".join(shown))


def _carrying(url: str, rules: Rules) -> str:
    if not rules.from_link:
        return url
    parts = urlsplit(url)
    return escape(link(parts.path, dict(parse_qsl(parts.query)), rules.query, anchor=parts.fragment))


def _link(game: _Game, rules: Rules, title: str, about: str, note: str, mark: str = "") -> str:
    return (
        f'<a href="{_carrying(game.url, rules)}"{mark}>{game.picture}'
        f"<strong>{title}</strong> <span>{about}</span> <small>{note}</small></a>"
    )


def plain_entries(games: Sequence[Variant], rules: Rules, nested: bool = True) -> SafeString:
    """Games in the order given. A variation goes under the game that it varies, if that is there too."""
    heads: dict[str, str] = {}
    links: dict[str, list[str]] = {}
    for variant in games:
        varies = variant.parent.slug if nested and variant.parent and is_variation(variant) else ""
        head = heads[variant.slug] = heads.get(varies, variant.slug)
        game = variant.derived(_game)
        note = game.traits if head == variant.slug else ""
        links.setdefault(head, []).append(_link(game, rules, escape(variant.name), escape(variant.summary), note))
    items = []
    for first, *variations in links.values():
        under_it = f"<ul><li>{'</li><li>'.join(variations)}</li></ul>" if variations else ""
        items.append(f"<li>{first}{under_it}</li>")
    return mark_safe("".join(items))


def best_known(served: Catalogue, most: int) -> list[Variant]:
    return [served.variants[slug] for slug in book().best_known if slug in served.variants][:most]


def result_entries(
    games: Mapping[str, Variant], results: Results, shown: Collection[Document], rules: Rules
) -> SafeString:
    return mark_safe("".join(_results(games, results, shown, rules)))


def _results(
    games: Mapping[str, Variant], results: Results, shown: Collection[Document], rules: Rules
) -> Iterator[str]:
    marker = Marker(results.terms)
    for document in shown:
        title = marker.marked(document.title)
        if document.slug:
            alias = marker.best_alias(document)
            game = games[document.slug].derived(_game)
            note = f"Also called {alias}" if alias else game.traits
            # The index holds a game's text under the standard rules and amounts. Its summary is true under any.
            about = marker.excerpt(document) if rules.house == STANDARD else marker.marked(document.summary)
            yield f"<li>{_link(game, rules, title, about, note, ' data-result')}</li>"
            continue
        kind: str = escape(document.kind)
        if document.aliases:
            kind += f" · also {marker.marked(', '.join(document.aliases))}"
        opening = (
            f'<a href="{_carrying(document.url, rules)}" data-result><small>{kind}</small> <strong>{title}</strong>'
        )
        answer = under(rules.house, document.answer)
        if answer and results.sure and document is results.documents[0]:
            html = rules.linked_in(markup.render(answer, link_terms=False))
            yield f'<li class="short-answer">{opening}</a><div class="prose">{html}</div></li>'
        else:
            # The index holds the standard rules, so a sentence that this table has changed is quoted afresh.
            text = markup.plain(answer) if answer != document.answer else ""
            yield f'<li class="passage">{opening} <span>{marker.excerpt(document, text)}</span></a></li>'
