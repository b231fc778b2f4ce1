"""Mishaps with the later cards: one dealt early, a wrong burn, and a river dealt face up."""

from rulebook.engine.cards.card import DECK, Card
from rulebook.engine.ranking.high import high_score
from rulebook.engine.ranking.scores import category_of
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES
from trainer.drills.question import Question
from trainer.drills.toolkit.question_builder import QuestionBuilder

from .staging import (
    CASH_GAMES,
    FOURTH,
    RIVER,
    SIXTH,
    THIRD,
    Authority,
    Remedy,
    Scene,
    high_boards,
    mishap,
    reading,
)

_ALL_UP = "It stays, and every other last card is turned up too"
_REPLACED = "It is taken back, and a new card is dealt face down"


@mishap("mishap-early-card", "A card dealt too early")
def early_card(builder: QuestionBuilder) -> Question:
    authority = reading(builder, (Authority.TDA, Authority.WSOP), [Authority.ROBERTS])
    seen = authority is Authority.ROBERTS and builder.chance(0.4)
    street = SIXTH if seen else builder.pick(range(THIRD, RIVER))
    scene = Scene(builder, street)
    table, first = scene.table, scene.first
    who, card = SEAT_NAMES[0], scene.hand.table.seats[0].cards[street]
    table.seats[0].receive(card, up=street != SIXTH)
    shuffled = Remedy(
        "Shuffle it back in, and deal with no new burn",
        "The TDA and the WSOP shuffle an early card back in, but Robert’s Rules never does.",
    )
    aside = Remedy(
        "Set a whole round aside, and burn again",
        f"It is too late to take back a river card that {who} has seen."
        if seen
        else "Robert’s Rules sets cards aside and burns again, but the TDA and the WSOP do not.",
    )
    kept = Remedy(
        f"{who} keeps it, but may not bet or raise now",
        "An early card is kept only under Robert’s Rules, and only if it is a river card that was seen or mixed in.",
    )
    burned = Remedy(
        "Shuffle it back in, then burn again and deal", "No authority shuffles the card back in and also burns again."
    )
    if seen:
        right, because = kept, f"{who} has seen a river card, so keeps it and may not bet or raise on sixth street."
    elif authority is Authority.ROBERTS:
        right, because = aside, "Robert’s Rules sets it aside, with a card for each other player, and then burns again."
    else:
        right = shuffled
        because = "The first burn stays, the early card is shuffled back in, and nothing more is burned."
    dealt = f"{card} to {who}"
    if street == SIXTH:
        dealt = f"a last card to {who}, who has {'looked at it' if seen else 'not touched it'}"
    story = f"{SEAT_NAMES[table.clockwise(first)[-1]]} had yet to act when the dealer burned a card and dealt {dealt}."
    options, shown = (shuffled, aside, kept, burned), None if street == SIXTH else card
    return scene.ask("card-dealt-early", story, authority, right, because, options, seat=0, card=shown)


@mishap("mishap-burn", "A burn missed or doubled")
def burn(builder: QuestionBuilder) -> Question:
    authority = reading(builder, CASH_GAMES, (Authority.ROBERTS, Authority.WSOP_TOURNAMENT))
    tournament = authority is Authority.WSOP_TOURNAMENT
    street = RIVER if not tournament and builder.chance(0.6) else builder.pick(range(FOURTH, RIVER))
    scene = Scene(builder, street, at_least=2)
    seen = street == RIVER and builder.chance(0.6)
    move = Remedy(
        "Move each card to where it should have gone",
        "It is too late to move a river card that has been seen."
        if seen
        else "In a WSOP tournament, it is too late to mend a missed burn once anyone has checked.",
    )
    stay = Remedy(
        "Leave each card with the player who has it",
        "These cards can still be put right, so they are not left as dealt.",
    )
    options = (
        move,
        stay,
        Remedy("Shuffle this round’s cards back in, and redeal", "A wrong burn is not mended by shuffling."),
        Remedy("Call the hand off, and return all the bets", "A wrong burn does not end the hand."),
    )
    if tournament:
        right, because = stay, "In a WSOP tournament, a missed burn stands once anyone has checked."
    elif seen:
        right = stay
        because = "A river card stays with a player who has looked at it or mixed it with their hole cards."
    else:
        right, because = move, "After a missed or doubled burn, the cards go to their right places if that is possible."
    if street == RIVER:
        since = "Everyone has looked at theirs." if seen else "Nobody has touched theirs."
    elif tournament or (authority is Authority.ROBERTS and builder.chance()):
        since = f"Their order is clear, and {SEAT_NAMES[scene.first]} has checked."
    else:
        since = "Their order is clear, and nobody has acted."
    slip = "forgot to burn" if tournament or builder.chance() else "burned twice"
    story = f"The dealer {slip} before dealing the {'last' if street == RIVER else 'newest'} cards. {since}"
    return scene.ask("burn", story, authority, right, because, options)


def _river_up(table: Table, seat: int) -> Card:
    """Turns a seat's last card face up, and stops the deal there."""
    table.seats[seat].up.append(card := table.seats[seat].cards[-1])
    for later in table.seats[seat + 1 :]:
        later.give_up(later.cards[-1])
    return card


@mishap("mishap-river", "A last card dealt face up")
def river_face_up(builder: QuestionBuilder) -> Question:
    heads_up = builder.chance(0.4)
    scene = Scene(builder, RIVER, 2, 2) if heads_up else Scene(builder, RIVER)
    seat = 0 if builder.chance() else builder.pick(scene.table.live[1:])
    card, who = _river_up(scene.table, seat), SEAT_NAMES[seat]
    if heads_up:
        authority = reading(builder, CASH_GAMES, (Authority.ROBERTS, Authority.TDA))
    else:
        authority = reading(builder, [Authority.WSOP], (Authority.ROBERTS, Authority.TDA))
    all_up = Remedy(_ALL_UP)
    choice = Remedy(f"It alone stays up, and {who} may choose to be all-in")
    replaced = Remedy(_REPLACED, "Only the TDA replaces an exposed river card.")
    usual = Remedy(f"It alone stays up, and {who} has no special choice")
    if authority is Authority.TDA:
        right, because = replaced, "The TDA replaces an exposed river card while there is still betting to come."
    elif seat != 0:
        right, because = choice, f"{who} was not dealt to first, so the card stays and they may choose to be all-in."
    elif heads_up or authority is Authority.WSOP:
        right, because = all_up, f"{who} was dealt to first, so every last card comes face up and nobody is worse off."
    else:
        right = choice
        because = f"With three or more in, Robert’s Rules gives even the first player, {who}, the choice to be all-in."
    section = "river-face-up-heads-up" if heads_up else "river-face-up"
    story = f"The dealer dealt {who}’s last card, {card}, face up. Everyone still has chips."
    options = (all_up, choice, replaced, usual)
    return scene.ask(section, story, authority, right, because, options, seat=seat, card=card)


@mishap("mishap-all-in-river", "An all-in player’s last card face up", levels=(2, 3))
def all_in_river(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, RIVER)
    seat = builder.pick(scene.table.live[:-1])
    card, who = _river_up(scene.table, seat), SEAT_NAMES[seat]
    scene.table.seats[seat].stack = 0
    right = Remedy("It stays, and all the others get theirs face down")
    others = (
        Remedy(_ALL_UP, f"{who} has no betting left to do, so nothing needs evening up."),
        Remedy(_REPLACED, "An all-in player keeps an exposed river card."),
        Remedy("That hand is dead, and its chips are returned", "An exposed river card does not kill a hand."),
    )
    story = f"The dealer dealt {who}’s last card, {card}, face up. {who} was already all-in."
    because = f"{who} is all-in, so keeps the card, and the others get theirs face down as usual."
    authority = builder.pick(CASH_GAMES)
    return scene.ask("river-face-up-all-in", story, authority, right, because, others, seat=seat, card=card)


@mishap("mishap-river-opener", "Who opens after an exposed river", high_boards, levels=(2, 3))
def river_opener(builder: QuestionBuilder) -> Question:
    """The exposed card pairs a board, and makes it a better kind of hand than the one that opened sixth street."""
    scene = Scene(builder, RIVER)
    table, opener = scene.table, scene.first
    seat = builder.pick([seat for seat in table.live[1:] if seat != opener])
    player, held = table.seats[seat], [card for each in table.seats for card in each.cards]
    to_beat = category_of(high_score(table.seats[opener].up))
    pairing = [card for card in DECK if card not in held and card.rank in {up.rank for up in player.up}]
    card = builder.pick([card for card in pairing if category_of(high_score([*player.up, card])) > to_beat])
    player.give_up(player.cards[-1])
    player.receive(card, up=True)
    who, authority = SEAT_NAMES[seat], reading(builder, [Authority.WSOP], [Authority.ROBERTS])
    if authority is Authority.WSOP:
        first = opener
        because = f"The WSOP ignores the exposed card, so {SEAT_NAMES[opener]} opens, as on sixth street."
    else:
        first, because = seat, f"Robert’s Rules counts the exposed card, and {card} gives {who} the best board."
    story = f"{SEAT_NAMES[opener]} opened sixth street. {who}’s last card, {card}, came face up, and they play on."
    right, others = Remedy(SEAT_NAMES[first]), [Remedy(SEAT_NAMES[each]) for each in table.live]
    return scene.ask("river-face-up", story, authority, right, because, others, "Who acts first", seat, card)
