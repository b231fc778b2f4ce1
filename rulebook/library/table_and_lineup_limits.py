"""How much one table can hold."""

MAX_REGULARS = 40
MAX_FAVOURITES = 200
MAX_RULINGS = 100
MAX_RULES = 500  # settings, nearly all of them amounts
MAX_NIGHTS = 500
MAX_GAMES = 12  # in one night

# In characters
MAX_NAME = 24
MAX_TITLE = 60
MAX_RULING = 300
MAX_FIELD = 200  # a setting's name, or its value
