"""Says what to do at a choice and why, and afterwards what each option cost."""

from .advice import Advice, Assessment, Coach, Priced, assess, graded

__all__ = ["Advice", "Assessment", "Coach", "Priced", "assess", "graded"]
