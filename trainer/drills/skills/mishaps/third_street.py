"""Mishaps on third street: exposed hole cards, the bring-in, and a player who is not there."""

from rulebook.engine.rules.who_acts_first import door_value
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES
from trainer.drills.question import Question
from trainer.drills.toolkit.question_builder import QuestionBuilder

from .staging import CASH_GAMES, THIRD, Authority, Remedy, Scene, mishap, reading

MISDEAL_LABEL = "It is a misdeal, so everyone gets new cards"
_TOURNAMENTS = (Authority.ROBERTS_TOURNAMENT, Authority.WSOP_TOURNAMENT)


def _before_the_door_cards(table: Table) -> None:
    for seat in table.seats:
        seat.give_up(seat.cards[-1])


@mishap("mishap-hole-card", "A hole card dealt face up")
def hole_card(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD, at_least=2)
    table = scene.table
    _before_the_door_cards(table)
    seat = builder.pick(table.live)
    who, card = SEAT_NAMES[seat], builder.pick(table.seats[seat].cards)
    table.seats[seat].up.append(card)
    stays = Remedy(
        "It stays up, and their third card comes down",
        "Robert’s Rules lets an exposed hole card stay in a cash game, but not in a tournament.",
    )
    misdeal = Remedy(
        MISDEAL_LABEL, "Robert’s Rules and the WSOP call a misdeal for one exposed card only in a tournament."
    )
    options = (
        stays,
        misdeal,
        Remedy("That hand is dead, and its ante is returned", "One exposed hole card does not kill a hand."),
        Remedy("It is burned, and a new hole card replaces it", "In stud, an exposed hole card is not replaced."),
    )
    if builder.chance(0.25):
        story = f"{who}’s hole card, {card}, slid off the table as it was dealt."
        because = f"A card dealt off the table plays as an exposed card, so {card} is {who}’s door card."
        return scene.ask("card-off-table", story, Authority.ROBERTS, stays, because, options, seat=seat, card=card)
    authority = reading(builder, [Authority.ROBERTS], _TOURNAMENTS)
    if authority in _TOURNAMENTS:
        right = misdeal
        because = "In a tournament, Robert’s Rules and the WSOP call a misdeal for an exposed hole card."
    else:
        right, because = stays, f"{card} becomes the door card, so {who} still ends up with two down and one up."
    story = f"The dealer turned over one of {who}’s hole cards by accident."
    return scene.ask("hole-card-exposed", story, authority, right, because, options, seat=seat, card=card)


@mishap("mishap-hole-cards", "Both hole cards dealt face up")
def both_hole_cards(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table = scene.table
    authority = reading(builder, [Authority.ROBERTS], [*_TOURNAMENTS, Authority.WSOP])
    all_three = authority is Authority.WSOP or builder.chance(0.3)
    if not all_three:
        _before_the_door_cards(table)
    seat = builder.pick(table.live)
    who = SEAT_NAMES[seat]
    table.seats[seat].up = list(table.seats[seat].cards)
    dead = Remedy(
        "That hand is dead, and its ante is returned",
        "Only in a cash game under Robert’s Rules is the one hand killed while the rest play on.",
    )
    misdeal = Remedy(MISDEAL_LABEL, "In a cash game, Robert’s Rules kills the one hand and lets the others play on.")
    options = (
        dead,
        misdeal,
        Remedy(
            "That hand is dead, and its ante is forfeited",
            "A player does not forfeit the ante for the dealer’s mistake.",
        ),
        Remedy("They stay up, and later cards come down", "A hand can go on with one hole card exposed, but not two."),
    )
    if authority is Authority.ROBERTS:
        right, because = dead, f"With both hole cards exposed, {who}’s hand is dead and the ante goes back."
    elif authority is Authority.WSOP:
        right = misdeal
        because = "In a cash game, the WSOP calls a misdeal when all three of a player’s cards are exposed."
    else:
        right, because = misdeal, "In a tournament, Robert’s Rules and the WSOP call a misdeal for exposed hole cards."
    story = f"The dealer dealt {'all three' if all_three else 'both'} of {who}’s first cards face up."
    return scene.ask("both-hole-cards-exposed", story, authority, right, because, options, seat=seat)


def _who_starts(scene: Scene, unlucky: int, passes: bool) -> tuple[Remedy, list[Remedy]]:
    """The right option and the others, where `unlucky` has had the mishap."""
    variant, table, owing = scene.builder.variant, scene.table, scene.first
    left, extreme = scene.left_of(unlucky), variant.bring_in_extreme
    doors = sorted(
        table.live, key=lambda seat: door_value(variant, table, seat), reverse=variant.bring_in != "low card"
    )
    runner_up = next(seat for seat in doors[1:] if table.seats[seat].stack)

    def must(seat: int) -> Remedy:
        rebuttal = f"Only the {extreme} door card can be made to bring it in, and {SEAT_NAMES[seat]} does not have it."
        if seat == owing:
            rebuttal = "The TDA makes an exposed hole card bring it in, but Robert’s Rules does not."
        return Remedy(f"{SEAT_NAMES[seat]} has to pay the bring-in", rebuttal)

    def may(seat: int) -> Remedy:
        rebuttal = ""
        if passes and seat == runner_up:
            rebuttal = f"The turn passes to the left, not to the next-{extreme} card."
        elif not passes and seat == owing:
            rebuttal = f"{SEAT_NAMES[seat]} has the {extreme} door card, and may not fold instead of bringing it in."
        return Remedy(f"{SEAT_NAMES[seat]} acts first, and may fold", rebuttal)

    # Two seats with both options each, so that the odd one out is never the answer.
    rivals = (left, *scene.builder.shuffled((owing, runner_up))) if passes else (owing, left, runner_up)
    others = [option(seat) for seat in (*rivals, *table.live) if table.seats[seat].stack for option in (must, may)]
    return may(left) if passes else must(owing), others


def _passed_left(scene: Scene, seat: int) -> str:
    return f"so {SEAT_NAMES[scene.left_of(seat)]}, on their left, may fold, bring it in or bet in full."


@mishap("mishap-exposed-bring-in", "An exposed card and the bring-in", levels=(2, 3))
def exposed_bring_in(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table, owing = scene.table, scene.first
    seat = owing if builder.chance(0.75) else builder.pick(table.live)
    who, cards, extreme = SEAT_NAMES[seat], table.seats[seat].cards, builder.variant.bring_in_extreme
    card = cards.pop()
    cards.insert(builder.pick((0, 1)), card)
    authority = reading(builder, [Authority.ROBERTS], [Authority.TDA])
    passes = seat == owing and authority is Authority.ROBERTS
    if passes:
        because = f"{who}’s card is the {extreme} but was exposed by mistake, {_passed_left(scene, seat)}"
    elif seat == owing:
        because = f"The TDA lets an exposed hole card bring it in, and {card} is the {extreme} card showing."
    else:
        because = f"The exposed card is not the {extreme}, so {SEAT_NAMES[owing]} brings it in as usual."
    right, others = _who_starts(scene, seat, passes)
    story = f"{who}’s hole card, {card}, came face up, so their third card was dealt down."
    asks = "How does the betting start"
    return scene.ask("hole-card-exposed", story, authority, right, because, others, asks, seat, card)


@mishap("mishap-all-in-bring-in", "All-in for the ante")
def all_in_for_the_ante(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table, owing = scene.table, scene.first
    seat = owing if builder.chance(0.6) else builder.pick(table.live)
    who, extreme = SEAT_NAMES[seat], builder.variant.bring_in_extreme
    table.seats[seat].stack = 0
    if seat == owing:
        because = f"{who} has the {extreme} card but no chips, {_passed_left(scene, seat)}"
    else:
        because = f"{who} does not have the {extreme} card, so {SEAT_NAMES[owing]} brings it in as usual."
    right, others = _who_starts(scene, seat, passes=seat == owing)
    authority, story = builder.pick((Authority.ROBERTS, Authority.TDA)), f"The ante took {who}’s last chip."
    return scene.ask("bring-in-all-in", story, authority, right, because, others, "How does the betting start", seat)


@mishap("mishap-short-bring-in", "A bring-in paid short")
def short_bring_in(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table, seat = scene.table, scene.first
    bring_in, small = builder.pick(((3, 6), (3, 8), (4, 8), (4, 10), (5, 10), (5, 15)))
    paid = builder.pick(range(1, bring_in))
    told, spoken = builder.variant.money.told, builder.variant.money.spoken
    scene.put_in(seat, paid)
    table.seats[seat].stack = 0
    others = (
        Remedy(told(paid), "A short all-in does not lower the price for anyone else."),
        Remedy(told(small), f"Putting in {spoken(small)} would complete the bet, which is more than a call."),
        Remedy(told(bring_in - paid), "Each player puts in the whole bring-in, not just the part that is missing."),
        Remedy(told(bring_in + paid), "The short payment is not added to the bring-in."),
    )
    opening = "At another table, playing fixed limit, the" if builder.variant.house.sets_stakes else "The"
    story = (
        f"{opening} bring-in is {spoken(bring_in)} and the small bet is {spoken(small)}. "
        f"{SEAT_NAMES[seat]} had only {spoken(paid)} to bring in."
    )
    because = f"The others must still put in the full bring-in, which is {spoken(bring_in)}."
    asks = f"What does it cost {SEAT_NAMES[scene.left_of(seat)]} to call"
    right = Remedy(told(bring_in))
    return scene.ask("short-bring-in", story, Authority.WSOP, right, because, others, asks, seat)


@mishap("mishap-wrong-bring-in", "The wrong player brings it in")
def wrong_bring_in(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table, owing = scene.table, scene.first
    seat = builder.pick([seat for seat in table.live if owing not in (seat, scene.left_of(seat))])
    following, acted = scene.left_of(seat), builder.chance()
    for payer in (seat, following) if acted else (seat,):
        scene.put_in(payer, builder.variant.house.bring_in)
    who, true, next_player = SEAT_NAMES[seat], SEAT_NAMES[owing], SEAT_NAMES[following]
    back = Remedy(
        f"The chips go back, and {true} brings it in",
        f"{next_player} has acted, so it is too late to take the bet back.",
    )
    stands = Remedy(
        f"The bet stands, and {true} owes no bring-in",
        f"The wrong bet would stand only if {next_player} had already acted.",
    )
    options = (
        back,
        stands,
        Remedy(f"The bet stands, and {true} is made to pay too", "A hand has only one forced bring-in."),
        Remedy(MISDEAL_LABEL, "Nothing is wrong with the cards, so they are not dealt again."),
    )
    if acted:
        right, because = stands, f"Once the next player has acted, the bet stands and {true} owes nothing."
    else:
        right, because = back, f"The next player has not acted, so {who} takes the bet back and {true} brings it in."
    story = f"{who} brought it in, but it was {true}’s to pay. {next_player} has {'called' if acted else 'not acted'}."
    authority, card = builder.pick(CASH_GAMES), table.seats[owing].up[0]
    return scene.ask("wrong-bring-in", story, authority, right, because, options, seat=seat, card=card)


@mishap("mishap-away", "A player who is away")
def away(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, THIRD)
    table, owing = scene.table, scene.first
    authority = reading(builder, CASH_GAMES, (Authority.TDA, Authority.WSOP_TOURNAMENT))
    back = authority not in CASH_GAMES or builder.chance(0.4)
    seat = owing if not back and builder.chance() else builder.pick([seat for seat in table.live if seat != owing])
    who, extreme = SEAT_NAMES[seat], builder.variant.bring_in_extreme
    live = Remedy(
        "The hand is live, and they may play it as usual",
        "Coming back in time to act would save the hand in a cash game, but not in a tournament."
        if back
        else "The table does not wait for a missing player.",
    )
    not_dead = "In a cash game, a player has until the betting reaches them to come back."
    dead = Remedy(
        "The hand is dead, and they lose only their ante",
        not_dead if back else f"{who} has the {extreme} door card, so owes the bring-in too.",
    )
    both = Remedy(
        "The hand is dead, and they lose ante and bring-in",
        f"The bring-in is {SEAT_NAMES[owing]}’s, since theirs is the {extreme} door card.",
    )
    refund = Remedy(
        "The hand is dead, and their ante is given back", "A player who is away does not get the ante back."
    )
    if authority not in CASH_GAMES:
        right = dead
        because = "The TDA, and the WSOP in its tournaments, kill the hand of a player who misses the deal."
    elif back:
        right, because = live, f"{who} was back before the betting reached them, so the hand is live."
    elif seat == owing:
        right = both
        because = f"{who} has the {extreme} door card, so loses the bring-in as well as the ante."
    else:
        right, because = dead, f"The betting has reached an empty chair, so {who}’s hand is dead and the ante is lost."
    since = "but sat down before their turn to act" if back else "and is still away when the betting reaches them"
    story = f"{who} was away for the whole deal, {since}."
    return scene.ask("player-away", story, authority, right, because, (live, dead, both, refund), seat=seat)
