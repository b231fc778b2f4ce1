"""Nothing that a player or an onlooker is given holds a card before they may see it."""

from rulebook.engine import play
from rulebook.engine.explain.example_hand_frames import frame_ends, frames
from rulebook.engine.explain.spoken_summary import winners_in_brief
from rulebook.engine.money import CHIPS
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Discarded
from rulebook.engine.words import SEAT_NAMES
from tests.games import sweep
from tests.onlooker import cards_named, cards_within, shown_by_each_event

every_variant = sweep("variant")


@every_variant
def test_no_frame_shows_or_names_a_card_before_it_is_face_up(variant):
    in_the_rules = cards_named(" ".join([*(wild.brief() for wild in variant.wilds), winners_in_brief(variant)]))
    for players, seed in ((2, 0), (variant.players, 1)):
        hand = play(variant, players, seed, folds=bool(seed))
        shown = list(shown_by_each_event(hand))
        for place, event in enumerate(hand.events):
            assert cards_named(event.tell(SEAT_NAMES, CHIPS)) <= shown[place], event
        start = 0
        for end, frame in zip(frame_ends(hand.events), frames(hand), strict=True):
            public = set().union(*shown[start : end + 1])
            assert cards_within((frame.view.seats, frame.view.centre, frame.lifted, frame.results)) <= public
            assert cards_within(frame) <= public | in_the_rules, frame.text
            start = end + 1


@every_variant
def test_a_player_is_handed_only_what_their_seat_may_see(variant, monkeypatch):
    asked, ask = [], Game.ask

    def note_the_moment(game, choice):
        asked.append([len(game.events), choice.seat])
        return ask(game, choice)

    class Nosy:
        def __init__(self, bot):
            self.bot = bot

        def answer(self, choice, seen):
            asked[-1] += [cards_within((choice, seen)), seen.table.pot, [len(s.cards) for s in seen.table.seats]]
            return self.bot.answer(choice, seen)

    monkeypatch.setattr(Game, "ask", note_the_moment)
    hand = run(variant, [Nosy(bot) for bot in quick_bots(3, 2, folds=False)], 2)
    shown = list(shown_by_each_event(hand))
    assert asked
    for cut, seat, handed, pot, sizes in asked:
        table = hand.table_before(cut)
        own = set() if variant.no_peek and not table.peeked else set(table.seats[seat].cards)
        thrown = {card for e in hand.events[:cut] if isinstance(e, Discarded) and e.seat == seat for card in e.cards}
        assert own <= handed <= shown[cut - 1] | own | thrown
        assert (pot, sizes) == (table.pot, [len(each.cards) for each in table.seats])
