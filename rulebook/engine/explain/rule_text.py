"""Names that now live in `outline` and `summary`."""

from .outline import rules_by_key, rulings
from .summary import wilds_in_brief, winners_in_brief

__all__ = ["rules_by_key", "rulings", "wilds_in_brief", "winners_in_brief"]
