"""A quiz is ten questions that follow from its code, so everyone who opens its link gets the same ten."""

import hashlib
import re
from functools import lru_cache
from random import Random

from rulebook.engine.table.house import House
from trainer.drills.tokens import Outdated, Ticket

from .practice import Practice

LENGTH = 10

_CODE = re.compile(r"(?P<seed>[0-9]{1,9})x(?P<check>[0-9]{6})")


@lru_cache(maxsize=32)
def _dealt(scope: Practice, house: House, seed: int) -> tuple[str, tuple[Ticket, ...]]:
    rng, tickets = Random(seed), list[Ticket]()
    for _ in range(LENGTH):
        unasked = [slug for slug in scope.game if slug not in {ticket.variant.slug for ticket in tickets}]
        tickets.append(scope.deal(house, rng, prefer=unasked))
    check = int.from_bytes(hashlib.sha256("".join(ticket.token for ticket in tickets).encode()).digest()) % 10**6
    return f"{seed}x{check:06}", tuple(tickets)


def new_code(practice: Practice, house: House, rng: Random) -> str:
    return _dealt(practice.scope, house, rng.randrange(10**9))[0]


def questions(practice: Practice, house: House) -> tuple[Ticket, ...]:
    """Raises Outdated unless the code still gives the same questions, so that a sheet always matches its key."""
    if found := _CODE.fullmatch(practice.of):
        code, tickets = _dealt(practice.scope, house, int(found["seed"]))
        if code == practice.of:
            return tickets
    raise Outdated
