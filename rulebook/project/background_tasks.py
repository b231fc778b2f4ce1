"""What a process starts before it serves: the wiper, and the sweep of expired data. Management commands do not."""

import time
from threading import Thread

from django.db import connections
from django.db.backends.signals import connection_created

from rulebook.library import visitors
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.database_busy_or_down import DATABASE_ERRORS, limit_statements
from rulebook.library.error_log import log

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
        visitors.erased.connect(wiper.request)
        connection_created.connect(wiper.postpone)
        Thread(target=wiper.watch, daemon=True).start()
    else:
        connection_created.connect(limit_statements)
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
