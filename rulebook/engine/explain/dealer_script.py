"""A name that now lives in `summary`."""

from .summary import spoken_summary

__all__ = ["spoken_summary"]
