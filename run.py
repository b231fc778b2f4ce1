#!/usr/bin/env python3
"""Runs Studbook from a checkout with nothing installed but Python.

python3 run.py [ARGUMENTS]        the studbook command, which by default serves the site
python3 run.py test [ARGUMENTS]   the quick tests, or with --all every test
python3 run.py bench [PARTS]      the benchmarks
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")
# Each has an extra of the same name.
TASKS = {
    "test": ["pytest", "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"],
    "bench": ["benchmarks"],
}


def install(extra: str) -> None:
    """Installs into .venv, unless that has been done since the dependencies last changed."""
    stamp = VENV / f"installed-{extra or 'site'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv …", flush=True)
    if not any(SCRIPTS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT):
        sys.exit("The install failed, for the reason above.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Studbook needs Python 3.11 or later.")
    task = arguments[0] if arguments and arguments[0] in TASKS else ""
    install(task)
    if task:
        os.chdir(ROOT)
    command = [PYTHON, "-m", *TASKS[task], *arguments[1:]] if task else [str(SCRIPTS / "studbook"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
