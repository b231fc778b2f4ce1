"""What a process starts before it serves: the wiper, and the sweep of expired data. Management commands do not."""

import time
from threading import Thread
from typing import Any

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from rulebook.library import visitors
from rulebook.library.database_busy_or_down import DATABASE_ERRORS
from rulebook.library.error_log import log
from rulebook.library.games_from_files import catalogue

from .data_folder_and_secret_key import sqlite_file
from .sqlite_files import announce_server
from .wipe_deleted_data import Wiper

SWEEP_SECONDS = 60


def start() -> None:
    for fault in catalogue().faults:
        log.warning("Skipped %s", fault)
    if database := sqlite_file():
        announce_server(database)
        wiper = Wiper(database)
        visitors.erased.connect(lambda **details: wiper.request(), weak=False)
        connection_created.connect(lambda **details: wiper.postpone(), weak=False)
        wiper.start()
    else:
        connection_created.connect(_limit_statements)
    Thread(target=_sweep, daemon=True).start()


def _sweep() -> None:
    """What has expired must go even if nobody visits."""
    while True:
        time.sleep(SWEEP_SECONDS)
        try:
            visitors.expiring.send(None)
        except DATABASE_ERRORS as error:
            log.error("Could not delete expired uploads, because the database failed: %s", error)
        connections.close_all()


def _limit_statements(connection: BaseDatabaseWrapper, **details: Any) -> None:
    """Set here, because connection poolers refuse it as a start-up option, and a migration must have no limit."""
    with connection.cursor() as cursor:
        cursor.execute(f"SET statement_timeout = {settings.DATABASE_WAIT * 1000:.0f}")
