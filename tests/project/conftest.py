import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import POSTGRES, environment

MANAGE = Path(__file__).parents[2] / "manage.py"
SHARED_KEY = {"STUDBOOK_SECRET_KEY": secrets.token_urlsafe(48)}


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    subprocess.run([sys.executable, MANAGE, "migrate", "-v0", "--skip-checks"], env=environment(folder), check=True)
    return folder / "studbook.sqlite3"


@pytest.fixture
def data(tmp_path, migrated):
    """A data folder whose empty database is up to date, which saves each server migrating one."""
    (folder := tmp_path / "data").mkdir()
    shutil.copy(migrated, folder)
    return folder


@pytest.fixture
def database():
    """The environment that points a server at an empty database."""
    if not POSTGRES:
        yield {}
        return
    import psycopg

    name = f"studbook_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}"} | SHARED_KEY
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
