"""Starts the server."""

import gc
import os
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

import django
import ifaddr
import segno
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from rulebook.engine.errors import InputError

from . import clean_shutdown
from .data_folder_and_secret_key import given_key, sqlite_file
from .sqlite_files import announce_server

EVERYWHERE = ("0.0.0.0", "::")


def serve(host: str, port: int, workers: int, lan: bool) -> None:
    if not 0 < port < 65536 or workers < 1:
        raise InputError("The port must be from 1 to 65535, and there must be at least one worker.")
    given_key()
    addresses = lan_addresses() if lan or host in EVERYWHERE else []
    if lan and not addresses:
        raise InputError("This computer is not on a local network, so --lan has no address to offer.")
    bound = _free_address("0.0.0.0" if lan else host, port)
    name = "127.0.0.1" if bound in EVERYWHERE else f"[{host}]" if ":" in host else host
    os.environ["STUDBOOK_HOSTS"] = " ".join([os.environ.get("STUDBOOK_HOSTS", ""), name, *addresses])
    if lan:
        os.environ["STUDBOOK_LAN_URL"] = f"http://{addresses[0]}:{port}"
    os.environ["DJANGO_SETTINGS_MODULE"] = "rulebook.project.settings"
    _migrate()
    print(f"Studbook is at http://{name}:{port}/ (press Ctrl+C to stop)", flush=True)
    if lan:
        _invite([f"http://{address}:{port}/" for address in addresses])
    _run(bound, port, workers)


def _run(address: str, port: int, workers: int) -> None:
    server = Granian(
        "rulebook.project.serve_command:start_worker",
        factory=True,
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=workers,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=clean_shutdown.SECONDS_TO_FINISH,
    )
    server.on_startup(clean_shutdown.hang_up_hook())
    try:
        server.serve()
    finally:
        clean_shutdown.settle_database()


def start_worker() -> Callable[..., Any]:
    clean_shutdown.follow_main_process()
    sys.setswitchinterval(0.001)  # how long a heavy view keeps the interpreter from a page that wants it
    from .asgi import application

    gc.freeze()  # what has been loaded lasts as long as the worker, so no collection need look at it
    return application


def lan_addresses() -> list[str]:
    """This computer's private addresses, those that home routers hand out first and those of containers last."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = (a for a in found if (ip := ip_address(a)).is_private and not (ip.is_loopback or ip.is_link_local))
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172."), address))


def _invite(urls: list[str]) -> None:
    print(f"Phones on the same network can open {' or '.join(urls)}")
    segno.make_qr(urls[0]).terminal(compact=sys.stdout.encoding.lower() == "utf-8")
    sys.stdout.flush()


def _free_address(host: str, port: int) -> str:
    """Granian shares a port with another Granian without complaint, so find out first whether it is taken."""
    try:
        family, *_, address = socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)[0]
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code).lower() if code > 0 else "no such host"
        advice = "Choose another with --port or --host."
        raise InputError(f"Cannot listen on {host} port {port}: {cause}. {advice}") from None
    return str(address[0])


def _migrate() -> None:
    """It closes its connection, which no worker may inherit."""
    try:
        django.setup()
        if database := sqlite_file():
            announce_server(database)
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(7)")  # servers that start together take turns
        call_command("migrate", verbosity=0)
    except (ImproperlyConfigured, ValueError) as error:
        advice = "PostgreSQL needs Studbook installed with its postgres extra."
        raise InputError(f"Cannot use DATABASE_URL: {error} ({advice})") from None
    except DatabaseError as error:
        cause = str(error).partition("\n")[0]
        outlook = "The rules pages will work, but answers may not be saved."
        print(f"The database is not ready ({cause}). {outlook}", file=sys.stderr)
    connection.close()
