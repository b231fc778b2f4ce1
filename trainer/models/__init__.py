"""What is stored about a learner."""

from . import attempts, hands, learners

__all__ = ["attempts", "hands", "learners"]
