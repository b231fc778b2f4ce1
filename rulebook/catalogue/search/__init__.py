"""Search over the games, the book's pages and whatever else an app adds to `SOURCES`, ranked together."""

from .documents import SOURCES, Document

__all__ = ["SOURCES", "Document"]
