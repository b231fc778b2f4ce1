"""The `studbook` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import django
from django.conf import settings

from rulebook.engine.errors import InputError
from rulebook.engine.loading.slugs_parents_and_folders import Library

from . import backups, serve_command
from .data_folder_and_secret_key import data_dir, writable_data_dir
from .measure_command import measure_command


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        return int(options.run(options) or 0)
    except InputError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        advice = "Set STUDBOOK_DATA_DIR to a folder that you can write to."
        print(f"Cannot write to the data folder {data_dir()}: {error.strerror}. {advice}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1


def _parser() -> argparse.ArgumentParser:
    about = "The rules reference and trainer for seven-card stud. With no command, it serves the site."
    parser = argparse.ArgumentParser(prog="studbook", description=about, epilog=f"Data folder: {data_dir()}")
    parser.add_argument("--version", action="version", version=f"studbook {version('studbook')}")
    commands = parser.add_subparsers(title="commands", required=True)

    serve = commands.add_parser("serve", help="serve the site")
    where = serve.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    where.add_argument("--lan", action="store_true", help="let phones on the same network in")
    serve.add_argument("--port", type=int, default=8000, help="the port (default: %(default)s)")
    serve.add_argument("--workers", type=int, default=1, help="server processes (default: %(default)s)")
    serve.set_defaults(run=lambda o: serve_command.serve(o.host, o.port, o.workers, o.lan))

    commands.add_parser("check", help="check the variant files").set_defaults(run=_check)

    measure = commands.add_parser("measure", help="measure how variants play, where figures are missing or stale")
    measure.add_argument("slugs", nargs="*", metavar="SLUG", help="measure these, even if their figures are current")
    measure.add_argument("--all", action="store_true", help="measure every variant again")
    measure.add_argument("--book", action="store_true", help="for maintainers: update the figures that ship")
    measure.set_defaults(run=lambda o: measure_command(writable_data_dir(), o.slugs, o.all, o.book))

    backup = commands.add_parser("backup", help="copy the database, variants/ and the secret key to one file")
    backup.add_argument("file", type=Path, help="a new file; the server can go on serving")
    backup.set_defaults(run=lambda o: backups.back_up(o.file))

    restore = commands.add_parser("restore", help="put a backup in their place, keeping what it replaces")
    restore.add_argument("file", type=Path)
    restore.set_defaults(run=lambda o: backups.restore(o.file))
    return parser


def _check(options: argparse.Namespace) -> int:
    if not settings.configured:  # the site's own settings would write a key and a database to the data folder
        settings.configure(INSTALLED_APPS=["rulebook.library"], DATA_DIR=data_dir(), USE_I18N=False)
    django.setup()
    from rulebook.judge.rulings.trial_hands import disagreements

    folder = data_dir() / "variants"
    library = Library(folder)
    at_odds = {slug: faults for slug, variant in library.variants.items() if (faults := disagreements(variant))}
    for fault in (*library.faults, *(f"{slug}: {fault}" for slug, faults in at_odds.items() for fault in faults)):
        print(fault, file=sys.stderr)
    for note in library.notes:
        print(f"Note: {note}")
    sound = [variant for slug, variant in library.variants.items() if slug not in at_odds]
    print(f"{len(sound)} variants are sound, {sum(variant.own for variant in sound)} of them from {folder}.")
    return 1 if library.faults or at_odds else 0
