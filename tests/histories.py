"""Hand histories written for the tests."""

from pathlib import Path

from rulebook.engine import variants
from rulebook.engine.histories.split_file_into_hands import replay_first

SIDE_POTS, ALL_IN, MUCK = (
    (Path(__file__).parent / "fixtures/histories" / f"{name}.txt").read_text(encoding="utf-8")
    for name in ("stars-side-pots", "tilt-all-in", "stars-muck")
)
HOLDEM = "PokerStars Hand #9:  Hold'em No Limit ($1/$2 USD) - 2015/05/06 7:08:09 ET\nTable 'Razz Limit' 6-max\n"
THIRD = ("d dh p1 ????3c", "d dh p2 ????Jd", "d dh p3 Kd7sKh")


def phh(*actions, variant="F7S", stacks="[inf, inf, inf]", antes="[1, 1, 1]", more=""):
    """Its first action is on line 8."""
    listed = "".join(f'  "{action}",\n' for action in actions)
    stakes = "bring_in = 2\nsmall_bet = 5\nbig_bet = 10"
    return (
        f'variant = "{variant}"\nantes = {antes}\n{stakes}\nstarting_stacks = {stacks}\nactions = [\n{listed}]\n{more}'
    )


SPOT = phh(*THIRD, "p1 pb", "p2 cbr 5")


def replayed(text):
    return replay_first(text, variants())


def told(text, you=""):
    """The player, what they did, and what each winner took."""
    replay = replayed(text)
    seat, names = replay.seat_of(you), replay.history.names
    made = [turn.answer and str(turn.answer.action) for turn in replay.turns(seat)]
    return names[seat], made, {names[winner]: chips for winner, chips in replay.won.items()}


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1
