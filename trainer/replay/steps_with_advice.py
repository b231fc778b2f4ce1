"""A replayed hand a step at a time: each street as it is dealt, each of the player's turns, and the end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.hand_move_by_move import Move, moves
from rulebook.engine.histories.mucks_and_payout import MUCKS
from rulebook.engine.histories.parsed_history import Verb
from rulebook.engine.histories.replay_and_infer_rules import Decision, Replay
from rulebook.engine.table.events import Acted, Folded
from rulebook.engine.table.table import Table
from trainer.play.coach_effort_and_cache import advice_at
from trainer.play.drawing_the_table import drawn_table
from trainer.play.grading_and_saving_reviews import Remark
from trainer.play.hide_hand_name_and_folds import Aids
from trainer.play.position_in_a_hand import SeatPosition


class Steps:
    def __init__(self, position: SeatPosition, replay: Replay, turns: Sequence[Decision]) -> None:
        self._position, events = position, position.record.events
        self._replay = replay
        self._moves = moves(position.record, position.names, len(events))
        self._turns = {len(turn.then.events): turn for turn in turns}
        own = sorted({*self._turns, len(events)})

        def stands_alone(move: Move) -> bool:
            """Unless someone bets before the next stop, that stop shows these cards."""
            following = next(cut for cut in own if cut >= move.end)
            bets = any(isinstance(event, Acted) for event in events[move.end : following])
            return bets or following not in self._turns

        streets = [move.end for move in self._moves if move.heading and any(move.cards.values()) and stands_alone(move)]
        self.cuts = sorted({*own, *streets})

    def _tabled(self, cut: int, table: Table) -> list[int]:
        """The seats that showed after an all-in, once the betting is over and they have been dealt more."""
        if any(isinstance(event, Acted) for event in self._position.record.events[cut:]):
            return []
        entries = self._replay.history.entries
        last_deal = max((place for place, entry in enumerate(entries) if entry.verb is Verb.DEAL), default=0)
        return [
            entry.seat
            for entry in entries[:last_deal]
            if entry.verb is Verb.SHOW
            and entry.seat is not None
            and set(entry.cards) < (held := set(table.seats[entry.seat].cards))
            and entry.cards
            and not held & self._replay.stand_ins
        ]

    def context(self, step: int) -> dict[str, Any]:
        """For replay/hand.html. Steps count from 1."""
        position, (since, cut) = self._position, [0, *self.cuts][step - 1 : step + 1]
        news = [move for move in self._moves if since < move.end <= cut]
        turn, table = self._turns.get(cut), position.record.table_before(cut)
        fresh = [card for move in news for card in move.cards_since(since)]
        if cut == self.cuts[-1]:
            table.dead_money -= self._replay.rake
        remark = Remark(position, turn) if turn and turn.answer else None
        advice = remark.advice if remark else turn and advice_at(turn.then, position.names)
        focus, deciding = (position.seat, advice.cards) if advice else (None, frozenset[Card]())
        tabled = self._tabled(cut, table)
        drawn = drawn_table(position, cut, table, Aids(), focus=focus, fresh=fresh, deciding=deciding, tabled=tabled)
        mucked = {each.seat for each in position.record.events[:cut] if isinstance(each, Folded) and each.how is MUCKS}
        for row in drawn.rows:
            if row.seat.index in mucked:
                row.seat = replace(row.seat, gone="Mucked")
            if self._replay.history.stacks[row.seat.index] is None:
                row.extra["stack"] = "?"
        context = {
            "step": step,
            "steps": len(self.cuts),
            "back": max(step - 1, 1),
            "forward": min(step + 1, len(self.cuts)),
            "table": drawn,
            "news": news,
        }
        return context | ({"prompt": turn.then.choice.prompt, "advice": advice, "remark": remark} if turn else {})
