"""The one reader, from a query to the cards on a table. The rulings and the odds both start from it."""
