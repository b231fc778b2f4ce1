"""What is stored about a learner."""

from . import attempts, hands, learners, replays

__all__ = ["attempts", "hands", "learners", "replays"]
