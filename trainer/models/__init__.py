"""What is stored about a learner."""

from . import attempts, hands, learners, replays, rooms

__all__ = ["attempts", "hands", "learners", "replays", "rooms"]
