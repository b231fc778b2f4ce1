"""The table’s book: one HTML file that needs no server. It is a booklet here, since “the book” is the whole site."""
