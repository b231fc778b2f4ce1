"""SQLite, waiting for a lock in short spells, and wiping a deleted learner from its files."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db import OperationalError, connections, transaction
from django.db.backends.sqlite3 import base
from django.db.models.signals import post_delete
from django.dispatch import receiver

from ..patience import PATIENCE, Impatient
from .files import is_busy, wipe

_SPELL = 25  # milliseconds


class DatabaseWrapper(Impatient, base.DatabaseWrapper):
    """SQLite holds a connection's mutex while it waits for a lock, and any thread whose garbage collection meets one
    of that connection's old cursors stops until the mutex is free. So a long wait is made of short ones."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(_retry_while_locked)

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self.connection.execute(f"PRAGMA busy_timeout = {_SPELL}")


def _retry_while_locked(execute: Callable[..., Any], *query: Any) -> Any:
    """A statement that meets a lock has done nothing, because a transaction takes its lock as it begins."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return execute(*query)
        except OperationalError as error:
            if not is_busy(error.__cause__) or time.monotonic() > deadline:
                raise
        time.sleep(0.001)


@receiver(post_delete, sender="trainer.Learner")
def _wipe_after_delete(using: str, **details: Any) -> None:
    database = connections[using]
    if isinstance(database, DatabaseWrapper) and not database.is_in_memory_db():
        transaction.on_commit(lambda: wipe(Path(database.settings_dict["NAME"])), using)
