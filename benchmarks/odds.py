"""The odds: exact counts beside `high_score`, sampling beside PokerKit, the margin, and the dearest queries."""

from random import Random
from statistics import median
from time import process_time

import pokerkit

from rulebook.engine import high_score, parse_cards, variants
from rulebook.engine.cards.card import DECK, HIDDEN
from rulebook.engine.errors import InputError
from rulebook.engine.odds.dealing import SimpleDeals
from rulebook.engine.odds.draws import Scorer, future_of
from rulebook.engine.odds.equity import FINE, odds
from rulebook.engine.odds.limits import why_not
from rulebook.engine.odds.tally import Tally
from rulebook.engine.odds.typed import position_from
from rulebook.engine.odds.work import FULL, Work

ROUNDS = 5
CALLS = 400_000
PEER_TRIALS = 100
SAMPLED_POSITIONS = 20
MOST_SECONDS = 1.5  # "about a second"
PEER_GAMES = {
    "seven-card-stud": (pokerkit.StandardHighHand,),
    "razz": (pokerkit.RegularLowHand,),
    "eight-or-better": (pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand),
}
FOURTH = ("As Ah 7d 4h", "Kc Qc 9c 3c")
THIRD = ("As 2h 7d", "Kc Qc 9c", "3s 4s 5d", "8h 8d Jh")


def timed(work, *arguments, **options):
    start = process_time()
    result = work(*arguments, **options)
    return process_time() - start, result


def answer(slug, hands):
    """All that the page shows, from the cards alone."""
    result = odds(position_from(variants()[slug], hands))
    for share in result.variant.shares:
        result.hands(0, share)
    return result


def scoring_time(rng):
    hands = [rng.sample(DECK, 7) for _ in range(CALLS // 10)]
    return 10 * timed(lambda: [high_score(hand) for hand in hands])[0]


def exact_rows(rng):
    hands = list(map(parse_cards, FOURTH))
    for slug, allowed in (("seven-card-stud", 1), ("razz", 1), ("eight-or-better", 2), ("high-low-regular", 2)):
        rounds = [(timed(answer, slug, hands), scoring_time(rng)) for _ in range(ROUNDS)]
        seconds, calls = median(s for (s, _), _ in rounds), CALLS * median(s / unit for (s, _), unit in rounds)
        met = calls <= allowed * CALLS and rounds[0][0][1].exact
        work = f"Exact, heads up, fourth street: {variants()[slug].name}"
        yield (
            work,
            f"{seconds * 1000:.0f} ms",
            f"{round(calls, -3):,.0f} calls of `high_score`",
            f"at most {allowed * CALLS:,}",
            met,
        )


def sampled_rows():
    for slug, hand_types in PEER_GAMES.items():
        for players in (2, 4):
            texts = THIRD[:players]
            ranges = [[list(pokerkit.Card.parse(text.replace(" ", "")))] for text in texts]
            peer = (ranges, (), 7, 0, pokerkit.Deck.STANDARD, hand_types)
            ours, theirs = [], []
            for _ in range(3):
                seconds, result = timed(answer, slug, list(map(parse_cards, texts)))
                ours.append(seconds / result.deals)
                theirs.append(timed(pokerkit.calculate_equities, *peer, sample_count=PEER_TRIALS)[0] / PEER_TRIALS)
            ratio = median(theirs) / median(ours)
            work = f"A sampled deal, {players} players: {variants()[slug].name}"
            yield work, f"{median(ours) * 1e6:.3g} µs", f"{ratio:.0f}× PokerKit", "at least 40×", ratio >= 40


def accuracy_row(rng):
    """Fourth street is counted exactly, and then sampled as if it could not be."""
    errors = []
    for _ in range(SAMPLED_POSITIONS):
        cards = rng.sample(DECK, 8)
        exact = answer("seven-card-stud", [cards[:4], cards[4:]])
        position = position_from(exact.variant, [cards[:4], cards[4:]])
        sampled = Tally(position, Work(FULL))
        SimpleDeals(Scorer(position, future_of(position), sampled)).sample(rng, FINE)
        errors.append(abs(exact.seats[0].equity - sampled.equity(0)))
    within = sum(error <= 0.01 for error in errors)
    measured, result = f"{max(errors) * 100:.2f} points at worst", f"{within} in {len(errors)} within one point"
    return "Sampled answers against exact ones", measured, result, "19 in 20", within >= 0.95 * len(errors)


def every_game_rows():
    """In each game, two known hands with three cards to come, and a full table of unseen hole cards."""
    times, margins = [], []
    doors = parse_cards("Ac Kd Jc Td 8c 7d 5c 2d")
    for slug, variant in variants().items():
        holes = variant.faces.index(True) if any(variant.faces) else 0
        known = [parse_cards(text)[: len(variant.faces) - 3] for text in ("As Ah 7d 5h 8s", "Kc Jc Tc 2c 8d")]
        for hands in (known, [[*[HIDDEN] * holes, door] for door in doors[: variant.players]]):
            try:
                position = position_from(variant, hands)
            except InputError:
                continue
            if not why_not(position):
                seconds, result = timed(answer, slug, hands)
                times.append((seconds, variant.name))
                margins += [(result.margin, variant.name)] if future_of(position) else []
    (margin, widest), (seconds, slowest) = max(margins), max(times)
    yield (
        f"The widest margin in a plainly dealt game: {widest}",
        f"{margin * 100:.2f} points",
        f"of {len(margins)} queries",
        "one point",
        margin <= 0.01,
    )
    yield (
        f"The dearest query: {slowest}",
        f"{seconds:.2f} s",
        f"of {len(times)} queries",
        "about a second",
        seconds <= MOST_SECONDS,
    )


def rows():
    rng = Random(1)
    yield from exact_rows(rng)
    yield from sampled_rows()
    yield accuracy_row(rng)
    yield from every_game_rows()
