"""Search over the games, the book’s pages and the course, ranked together."""
