"""Says what to do at a choice and why, and afterwards what each option cost."""

from rulebook.engine.players.deciding.pricing import Priced

from .advice import Advice, Assessment, Coach, assess, graded

__all__ = ["Advice", "Assessment", "Coach", "Priced", "assess", "graded"]
