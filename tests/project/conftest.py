import secrets

import pytest

from tests.servers import POSTGRES

SHARED_KEY = {"STUDBOOK_SECRET_KEY": secrets.token_urlsafe(48)}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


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
