"""The end of a history: whose hands are dead at the showdown, and whether it pays the right players."""

from rulebook.engine.table.events import Folded, SidePotTaken
from rulebook.engine.words import seats_named

from .check_each_action import FollowedGame, Stopped
from .parsed_history import HistoryError, Verb

MUCKS = "mucks"


def show_down(game: FollowedGame) -> None:
    """A mucked hand is dead, and so is one that was neither shown nor paid. An unknown hand cannot be ranked."""
    table, history = game.table, game.history
    entries = [history.entries[place] for place in game.places]
    mucked = {entry.seat for entry in entries if entry.verb is Verb.MUCK and entry.seat is not None}
    unknown = {seat for seat in table.live if game.stand_ins.intersection(table.seats[seat].cards)}
    if None in history.result_lines:
        mucked |= unknown - stated_winnings(game).keys()
    for seat in sorted(mucked.intersection(table.live), key=lambda seat: table.seats[seat].paid):
        if len(table.live) > 1:
            game.emit(Folded("high-hands", seat, MUCKS, True))
            level = max(table.seats[other].paid for other in table.live)
            if table.seats[seat].paid > level:
                game.emit(SidePotTaken("side-pots", seat, level, sum(max(s.paid - level, 0) for s in table.seats)))
    if not unknown.intersection(table.live):
        game.show_down()
    elif len(table.live) > 1:
        game.refuse_more()
        raise Stopped


def uncalled_bets(game: FollowedGame) -> list[int]:
    """What comes back to each seat because nobody matched it."""
    second = sorted(seat.paid for seat in game.table.seats)[-2]
    return [max(seat.paid - second, 0) if seat.live else 0 for seat in game.table.seats]


def stated_winnings(game: FollowedGame) -> dict[int, int]:
    """What the history says that each winner took."""
    history = game.history
    if not history.finishing_stacks:
        return dict(history.winnings)
    ends = zip(history.finishing_stacks, game.table.seats, uncalled_bets(game), strict=True)
    return {seat: won for seat, (end, player, back) in enumerate(ends) if (won := end - player.stack - back)}


def agreed_winnings(game: FollowedGame, won: dict[int, int]) -> dict[int, int]:
    """The history's amounts, which allow for its rake and its odd chips, provided that it pays the right players."""
    history, stated = game.history, stated_winnings(game)
    lines, whole = history.result_lines, None in history.result_lines
    if sum(stated.values()) > sum(won.values()) and not history.finishing_stacks:
        back = uncalled_bets(game)  # some programs count it as winnings
        stated = {seat: chips - back[seat] for seat, chips in stated.items() if chips != back[seat]}
    wrong = [seat for seat, chips in stated.items() if seat not in won or chips < 0]
    if wrong or (whole and stated.keys() != won.keys()):
        line = lines.get(wrong[0] if wrong else next(iter(stated), None)) or lines[None]
        raise HistoryError(line, f"This result does not fit the hand, which pays {seats_named(won, history.names)}.")
    if sum(stated.values()) > (pot := sum(won.values())):
        line = lines.get(next(iter(stated))) or lines[None]
        raise HistoryError(line, f"This pays out more than the pot, which is {game.money.told(pot)}.")
    if history.rake not in (None, pot - sum(stated.values())):
        raise HistoryError(lines[None], f"The winnings and the rake do not come to the pot, {game.money.told(pot)}.")
    return stated if whole else won
