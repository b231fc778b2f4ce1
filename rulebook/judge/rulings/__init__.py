"""Who wins, or who acts first, once it is sure that the game could have dealt these cards."""
