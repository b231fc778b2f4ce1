"""Mishaps in the betting and at the showdown, and what the dealer may say."""

from collections import Counter

from rulebook.engine.ranking.high import high_score
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import SEAT_NAMES, seats_named
from trainer.drills.question import Question
from trainer.drills.toolkit.question_builder import QuestionBuilder

from .staging import CASH_GAMES, FIFTH, MOST_PLAYERS, RIVER, SIXTH, Authority, Remedy, Scene, high_boards, mishap


@mishap("mishap-card-count", "Too many cards, or too few")
def card_count(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, RIVER, at_least=2)
    table = scene.table
    seat = builder.pick(table.live)
    who, player = SEAT_NAMES[seat], table.seats[seat]
    dead = Remedy("The hand is dead, and can win nothing", "A hand that lacks only its last card need not be killed.")
    live = Remedy(
        "The hand may be ruled live just as it is",
        "A wrong hand may be ruled live only if all that it lacks is the last card.",
    )
    mended = Remedy("They are dealt one more card now", "No card is dealt at the showdown.")
    void = Remedy(
        "The deal is void, and all the bets go back", "One player’s wrong count does not void the deal for the others."
    )
    if builder.chance(1 / 3):
        player.receive(builder.pick(scene.hand.stub), up=False)
        mended = Remedy("They give up one card, picked blind", "An extra card cannot be given back at the showdown.")
        section, found = "too-many-cards", "has four down cards"
        right, because = dead, f"{who} has eight cards, and a hand of more than seven is dead."
    elif builder.chance():
        player.give_up(builder.pick(player.up[1:]))
        section, found = "too-few-cards", "has only three up cards"
        right, because = dead, f"{who} is short of an up card, not the last card, so the hand is dead."
    else:
        player.give_up(player.cards[-1])
        section, found = "too-few-cards", "never got a last card"
        right, because = live, f"{who} lacks only the last card, which is the one short hand that may be ruled live."
    story, options = f"At the showdown, it turns out that {who} {found}.", (dead, live, mended, void)
    return scene.ask(section, story, builder.pick(CASH_GAMES), right, because, options, seat=seat, shown=table.live)


@mishap("mishap-picked-up", "Picking up the up cards")
def picked_up(builder: QuestionBuilder) -> Question:
    showdown = builder.chance(0.4)
    scene = Scene(builder, RIVER if showdown else builder.pick((FIFTH, SIXTH, RIVER)), at_least=2)
    table, first = scene.table, scene.first
    seat, authority = scene.left_of(first), builder.pick((*CASH_GAMES, Authority.TDA))
    who = SEAT_NAMES[seat]
    table.seats[seat].up.clear()
    folded = Remedy(
        "It is a fold, and the hand is dead", "Picking up the up cards is a fold only when there is a bet to call."
    )
    live = Remedy(
        "It is no fold, and the hand is live", "Only at the showdown is this harmless, and here there is a bet to call."
    )
    meant = "The ruling turns on whether there is a bet to call, not on what the player meant."
    options = [folded, live, Remedy("It is a fold only if they meant to", meant)]
    if showdown:
        whole = "A hand that is picked up at the showdown can win as much as any other."
        options.append(Remedy("They can win back only their bets", whole))
        story = f"The betting is over. As the others show, {who} picks up all their cards to sort them."
        because = f"At the showdown there is no bet to fold to, so {who}’s hand is still live."
        others = [each for each in table.live if each != seat]
        return scene.ask("up-cards-picked-up", story, authority, live, because, options, seat=seat, shown=others)
    scene.put_in(first, builder.variant.house.stakes.big)
    options.append(
        Remedy("It is a call, and they must pay up", "Picking up or hiding the up cards never means a call.")
    )
    did = "picks up their up cards"
    if authority is Authority.WSOP:
        did = builder.pick((did, "turns their up cards face down", "mixes their up cards with their hole cards"))
    story = f"{SEAT_NAMES[first]} bets. Without a word, {who} {did}."
    because = f"A player who faces a bet and {did} has folded."
    return scene.ask("up-cards-picked-up", story, authority, folded, because, options, seat=seat)


def _high_alone(variant: Variant) -> bool:
    return len(variant.shares) == 1 and variant.shares[0].ranks_high and high_boards(variant)


@mishap("mishap-beaten", "Calling when beaten by the board", _high_alone)
def called_when_beaten(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, RIVER, at_least=2)
    table = scene.table
    winners = [seat for seat in table.live if scene.hand.showdown.chips[seat]]
    boards = {seat: high_score(table.seats[seat].up) for seat in winners}
    hands = {seat: high_score(table.seats[seat].cards) for seat in table.live}
    bettor, caller = builder.pick([(won, lost) for won in boards for lost in hands if boards[won] > hands[lost]])
    who = SEAT_NAMES[caller]
    others = (
        Remedy(f"{who} takes back the last call"),
        Remedy(f"{who} takes back half of the last call"),
        Remedy(f"{who} takes back the last two calls"),
    )
    story = f"{who} called on the river, then saw that {SEAT_NAMES[bettor]}’s up cards alone had them beaten."
    right = Remedy(f"{who} takes back nothing at all")
    because = "A call stands even if it could not win, so there is no refund."
    authority = builder.pick(CASH_GAMES)
    return scene.ask("called-when-beaten", story, authority, right, because, others, seat=caller, shown=table.live)


@mishap("mishap-show-first", "Who shows first")
def who_shows_first(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, RIVER)
    table, first = scene.table, scene.first
    options = [Remedy(SEAT_NAMES[seat]) for seat in table.live]
    if builder.level > 1 and builder.chance(0.25):
        all_in = scene.left_of(first)
        table.seats[all_in].stack, who = 0, SEAT_NAMES[all_in]
        callers = seats_named(table.clockwise(all_in)[1:-1], SEAT_NAMES)
        story = f"{who} is all-in. On the river, {SEAT_NAMES[first]} bet into a side pot and {callers} called."
        because = f"At the WSOP, the players in a side pot show before {who}, who is all-in."
        return scene.ask("who-shows-first", story, Authority.WSOP, Remedy(who), because, options, "Who shows last")
    bettor, raiser = (SEAT_NAMES[seat] for seat in builder.shuffled(table.live)[:2])
    opener = SEAT_NAMES[first]
    bet = f"{opener} bet" if bettor == opener else f"{opener} checked, {bettor} bet"
    wagers = builder.pick(range(3))  # on the river
    if wagers == 0:
        story = f"{bettor} made the last bet on sixth street. On the river, {opener} checked and so did the rest."
        shows, because = opener, f"Nobody bet on the river, so {opener}, who acted first on it, shows first."
    elif wagers == 1:
        story = f"On the river, {bet} and the others called."
        shows, because = bettor, f"{bettor} made the river’s last bet, so shows first."
    else:
        story = f"On the river, {bet}, {raiser} raised and the others called."
        shows, because = raiser, f"{raiser} made the river’s last raise, so shows first."
    authority = builder.pick((*CASH_GAMES, Authority.TDA))
    return scene.ask("who-shows-first", story, authority, Remedy(shows), because, options, "Who shows first")


@mishap("mishap-dealer-calls", "What the dealer calls out", high_boards, levels=(2, 3))
def dealer_calls(builder: QuestionBuilder) -> Question:
    scene = Scene(builder, SIXTH, at_least=MOST_PLAYERS)
    table = scene.table
    paired = [seat for seat in table.live if len({card.rank for card in table.seats[seat].up}) == 3]
    suited = {seat: max(Counter(card.suit for card in table.seats[seat].up).values()) for seat in paired}
    seat = builder.pick([seat for seat in paired if suited[seat] == 3])
    flush = "The dealer never points out a possible straight or flush."
    others = (
        Remedy("The possible flush, but not the pair", flush),
        Remedy("Both the pair and the possible flush", flush),
        Remedy("Neither the pair nor the possible flush", "The dealer does call out pairs."),
    )
    story = f"{SEAT_NAMES[seat]} shows a pair, and three cards of one suit."
    right = Remedy("The pair, but not the possible flush")
    because = "The dealer calls the bring-in, the best board, raises and pairs, but no possible straight or flush."
    asks = "What does the dealer call out"
    return scene.ask("dealer-calls", story, Authority.ROBERTS, right, because, others, asks, seat)
