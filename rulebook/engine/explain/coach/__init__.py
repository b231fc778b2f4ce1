"""Says what to do at a choice and why, and afterwards what each option cost."""

from .advice import Advice, Assessment, Priced, assess, graded

__all__ = ["Advice", "Assessment", "Priced", "assess", "graded"]
