"""What to do when the database is not answering."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, InterfaceError

DATABASE_ERRORS = (DatabaseError, InterfaceError)

log = logging.getLogger("studbook")


@contextmanager
def if_reachable() -> Iterator[None]:
    """Gives up on a block that needs the database, for a page that is worth showing without it."""
    try:
        yield
    except DATABASE_ERRORS as error:
        log.error("A page was shown without its visitor's data, because the database failed: %s", error)
