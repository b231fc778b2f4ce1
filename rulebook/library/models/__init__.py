"""What the rulebook keeps in the database."""

from .home_table_and_rulings import HomeTable
from .night_and_undo import Night, new_night_key
from .visitor_and_saved_game import Device, SavedGame, Visitor

__all__ = ["Device", "HomeTable", "Night", "SavedGame", "Visitor", "new_night_key"]
