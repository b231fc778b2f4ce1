"""A line-up worked out: each game's hands, time, cost and reason, and the evening's totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulebook.engine.explain.house_rules_that_decide import SHOWDOWN_SWITCHES, switches_in
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.engine.words import counted, number, sentences, upper_first
from rulebook.library.figures.by_the_numbers_section import figures_for
from rulebook.library.game_by_slug import games_named
from rulebook.library.lineup_and_next_deal import Lineup
from rulebook.library.models import Night
from rulebook.library.saved_games import ADDRESS
from rulebook.web.rule_list import written_rules

from .time_and_cost_estimates import buy_in, cost_warnings, duration, spells, swing
from .who_sits_out import seating, seats_short, who_sits_out
from .why_chosen import reasons


@dataclass(frozen=True, slots=True)
class PlannedGame:
    slug: str
    name: str
    game: Variant | None  # None where this server lacks it
    reason: str
    hands: int = 0
    time: str = ""
    measured: bool = True
    winner: str = ""  # the hand that usually wins
    short: int = 0  # how many players sit out
    warning: str = ""
    amounts: str = ""
    rulings: Sequence[str] = ()  # the table's, for this game alone
    removed: bool = False  # just now, so it keeps its place and no other slides under the finger


def _missing(slug: str) -> PlannedGame:
    if ADDRESS.fullmatch(slug):
        reason = "It has been deleted, or else the database is not answering just now."
        return PlannedGame(slug, "A saved game", None, reason)
    return PlannedGame(slug, slug, None, "This server does not have this game. It keeps its place, for one that does.")


def _usual_winner(game: Variant, players: int) -> str:
    if game.house.changed_rules(switches_in(game, SHOWDOWN_SWITCHES)):
        return ""
    figures = figures_for(game.under(STANDARD), min(players, game.players))
    return figures.typical if figures else ""


def amounts_told(game: Variant, only_changed: bool = False) -> str:
    """Its fees, prices and caps, once each. One that the table's chips cannot make says what it has become."""
    told = (
        game.conversions.get(amount.name) or f"{amount.label}: {amount.told(game.money)}."
        for amount in amounts_of(game)
        if not only_changed or amount.name in game.house.changes or amount.name in game.conversions
    )
    return sentences(*told)


def terms(games: list[Variant], house: House) -> list[str]:
    """The stakes, and then each house rule that bears on these games."""
    among = {switch for game in games for switch in switches_in(game)}
    return [house.stakes_told(any(game.bring_in for game in games)), *house.changed_rules(among)]


class Evening:
    def __init__(self, night: Night) -> None:
        self.night, self.lineup, self.house = night, night.lineup, night.house
        games = games_named(self.lineup.slugs)
        self.games = [game.under(self.house) for game in games]
        self.spells = spells(games, self.lineup.players, self.lineup.minutes)
        self.hands = {slug: spell.hands for slug, spell in self.spells.items()}
        self._minutes = sum(spell.seconds for spell in self.spells.values()) / 60
        self.rulings = night.table.rulings_on("")  # those for every game

    @cached_property
    def dealing(self) -> Lineup:
        """The line-up, moved on past any game that this server lacks."""
        lineup = self.lineup
        while lineup.waiting and lineup.waiting not in self.hands:
            lineup = lineup.having(at=lineup.at + 1, hand_of_game=1)
        return lineup if games_named([lineup.chosen]) else lineup.having(chosen="")

    @property
    def after_hand(self) -> Lineup:
        return self.dealing.after_hand(self.hands.get(self.dealing.in_play, 1))

    @property
    def standing(self) -> str:
        dealer, games = self.dealing.names[self.dealing.dealer], games_named([self.dealing.in_play])
        return f"{dealer} deals {games[0].name}." if games else f"{dealer} chooses the game."

    @property
    def order_of_deals(self) -> list[dict[str, Any]]:
        """From the hand in play to the end of the line-up. A night that is over has them all."""
        lineup = self.lineup.restarted() if self.lineup.over else self.lineup
        games = {game.slug: game for game in self.games}
        coming = [games[slug] for slug in lineup.slugs[lineup.at :] for _ in range(self.hands.get(slug, 0))]
        done = min(lineup.hand_of_game, self.hands.get(lineup.waiting, 1)) - 1
        deals = []
        for ahead, game in enumerate(coming[done:]):
            seats = seating(lineup.names, lineup.dealer + ahead + 1, game.players)
            deals.append({"number": lineup.hand + ahead, "game": game, "seats": seats})
        return deals

    @cached_property
    def rows(self) -> list[PlannedGame]:
        players, known = self.lineup.players, {}
        warnings = cost_warnings(self.games, players)
        why = reasons([game.under(STANDARD) for game in self.games], newcomers=self.lineup.experience == "new")
        for game, reason, warning in zip(self.games, why, warnings, strict=True):
            known[game.slug] = PlannedGame(
                game.slug,
                game.name,
                game,
                reason,
                hands=self.hands[game.slug],
                time=duration(self.spells[game.slug].seconds / 60),
                measured=bool(swing(game, players)),
                winner=_usual_winner(game, players),
                short=seats_short(game, players),
                warning=warning,
                amounts=amounts_told(game),
                rulings=self.night.table.game_rulings(game),
            )
        return [known.get(slug) or _missing(slug) for slug in self.lineup.slugs]

    @property
    def sitting_out(self) -> list[str]:
        """A sentence for each size of game that is too small for the table."""
        players = self.lineup.players
        sizes = sorted({game.players for game in self.games if game.players < players}, reverse=True)
        return [f"In a game that seats {number(size)}, {who_sits_out(players - size)}." for size in sizes]

    @property
    def total_hands(self) -> int:
        return sum(self.hands.values())

    @property
    def overruns(self) -> bool:
        """Whether even one hand of each game takes longer than the table has."""
        return 0 < self.lineup.minutes < self._minutes

    @property
    def time(self) -> str:
        return duration(max(self._minutes, self.lineup.minutes))

    @cached_property
    def estimated_buy_in(self) -> str:
        swings = [swing(game, self.lineup.players) for game in self.games]
        chips = buy_in(swings, [self.hands[game.slug] for game in self.games], self.house.stakes.big)
        return self.house.money.told(chips) if chips else ""

    @property
    def terms(self) -> list[str]:
        return terms(self.games, self.house)

    @property
    def to_agree(self) -> list[tuple[Variant, str, list[str]]]:
        """Each game's fees and caps, and those of its rulings that an earlier game has not covered."""
        result, covered = [], set[str]()
        for game in self.games:
            rulings = [*written_rules(game), *(each for mechanic in game.mechanics for each in mechanic.rulings(game))]
            amounts, fresh = amounts_told(game), [ruling for ruling in dict.fromkeys(rulings) if ruling not in covered]
            covered.update(fresh)
            if amounts or fresh:
                result.append((game, amounts, fresh))
        return result

    def as_text(self, address: str) -> str:
        lineup = self.lineup
        who = f"{upper_first(number(lineup.players))} players"
        lines = [lineup.title, f"{who}: {', '.join(lineup.names)}." if lineup.named else f"{who}.", *self.terms]
        lines += [*self.rulings, *self.sitting_out]
        if lineup.buy_in:
            lines.append(f"The buy-in is {lineup.buy_in}.")
        lines += [f"It should take about {self.time}.", ""] if self.games else [""]
        for place, row in enumerate(self.rows, 1):
            if not row.game:
                lines.append(f"{place}. {row.name}")
                continue
            seats = f", seats {number(row.game.players)}" if row.short else ""
            about = sentences(row.game.summary, row.amounts, *row.rulings)
            lines.append(f"{place}. {row.name} ({counted(row.hands, 'hand')}{seats}). {about}")
        return "\n".join([*lines, "", address])
