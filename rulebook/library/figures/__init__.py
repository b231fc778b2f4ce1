"""How each game plays, as measured."""
