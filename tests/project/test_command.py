import os
import secrets
import socket
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from random import Random
from types import SimpleNamespace

import django
import pytest

from rulebook.judge.rulings import trial_hands
from rulebook.library.figures import stored_figures
from rulebook.project import serve_command as serve_module
from rulebook.project.command import main
from rulebook.project.data_folder_and_secret_key import secret_key
from tests.own_files import DR_PEPPER
from tests.servers import Visitor, environment, free_port, serving, studbook

ROOT = Path(__file__).parents[2]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data" / "variants").mkdir(parents=True)
    return tmp_path / "data"


@pytest.fixture
def run(data, monkeypatch, capsys):
    """Runs the command in this process, and gives its exit status with what it printed."""

    def run(*arguments, **env):
        monkeypatch.setattr(os, "environ", environment(data, **env))
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_help_and_version(run):
    assert all(word in run("--help")[1] for word in ("serve", "check", "measure", "backup"))
    assert run("--version") == (0, f"studbook {version('studbook')}\n", "")


def test_check_passes_a_sound_file_and_fails_a_broken_one(data, run, monkeypatch):
    (data / "variants" / "dr-pepper.md").write_text(DR_PEPPER)
    result = studbook(data, "check")
    assert (result.returncode, "the book’s is “dr-pepper-book”" in result.stdout) == (0, True)
    monkeypatch.setattr(trial_hands, "disagreements", lambda variant: [])  # as that run has just found
    monkeypatch.setattr(django, "setup", lambda: None)
    (data / "variants" / "ours.md").write_text(DR_PEPPER.replace("extends", "extneds"))
    status, _, faults = run("check")
    assert (status, "ours.md: extneds: unknown key. Did you mean “extends”?" in faults) == (1, True)


def test_measure_does_only_what_is_missing(data, run, monkeypatch):
    (data / "variants" / "dr-pepper.md").write_text(DR_PEPPER.replace("wild.fixed", "players = 2\nwild.fixed"))
    assert "2000/2000" in studbook(data, "measure").stderr
    is_current = stored_figures.is_current  # that run has just found the book's to be
    monkeypatch.setattr(stored_figures, "is_current", lambda game, record: not game.own or is_current(game, record))
    assert "figures are current" in run("measure")[1]


def test_a_busy_port_gets_one_plain_line(data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = studbook(data, "--port", taken.getsockname()[1])
    assert (result.returncode, len((result.stdout + result.stderr).splitlines())) == (1, 1)
    assert "already in use" in result.stderr


def test_an_unwritable_data_folder_gets_one_plain_line(tmp_path):
    (tmp_path / "file").touch()
    result = studbook(tmp_path / "file" / "data", "serve", "--port", free_port())
    assert (result.returncode, len((result.stdout + result.stderr).splitlines())) == (1, 1)
    assert "Cannot write to the data folder" in result.stderr


def test_a_database_url_of_no_known_kind_gets_one_plain_line(data):
    result = studbook(data, "serve", "--port", free_port(), DATABASE_URL="unknown:///ours")
    assert (result.returncode, len((result.stdout + result.stderr).splitlines())) == (1, 1)
    assert result.stderr.startswith("Cannot use DATABASE_URL")


def test_the_site_starts_with_a_private_key_and_skips_a_broken_file(data):
    (data / "variants" / "broken.md").write_text("+++\nnmae = 1\n+++\n")
    with serving(data) as server:
        assert Visitor(server).get("/variants/").status == 200
        assert "already in use" in studbook(data, "serve", "--port", server.port).stderr
    log = server.log.read_text()
    assert (f"http://127.0.0.1:{server.port}/" in log, "broken.md: nmae: unknown key" in log) == (True, True)
    assert len((data / "secret-key").read_text()) >= 50
    assert os.name != "posix" or (data / "secret-key").stat().st_mode & 0o077 == 0


@pytest.fixture
def started(data, monkeypatch):
    """Runs `serve` as far as the server itself, on a computer with made-up network adapters, and opens no socket."""
    adapters = [
        SimpleNamespace(ips=[SimpleNamespace(ip=ip)])
        for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20", ("::1", 0, 0))
    ]
    seen = {}
    monkeypatch.setattr(os, "environ", environment(data))
    monkeypatch.setattr(serve_module.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(serve_module, "_free_address", lambda host, port: host)
    monkeypatch.setattr(serve_module, "_migrate", lambda: None)
    monkeypatch.setattr(serve_module, "_run", lambda address, port, workers: seen.update(address=address))

    def start(lan):
        serve_module.serve("127.0.0.1", 8000, 1, lan)
        return seen["address"]

    return start


def test_lan_listens_everywhere_and_prints_the_home_networks_address_with_a_qr_code(started, capsys):
    assert (started(lan=True), os.environ["STUDBOOK_LAN_URL"]) == ("0.0.0.0", "http://192.168.1.20:8000")
    assert "192.168.1.20" in os.environ["STUDBOOK_HOSTS"].split()
    printed = capsys.readouterr().out
    assert ("http://192.168.1.20:8000/" in printed, len(printed.splitlines()) > 12) == (True, True)


def test_without_lan_the_server_stays_on_loopback(started):
    assert (started(lan=False), "STUDBOOK_LAN_URL" in os.environ) == ("127.0.0.1", False)


def manage(data, *arguments, **env):
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *arguments], env=environment(data, **env), capture_output=True, text=True
    )


def test_the_documented_https_settings_pass_the_deploy_check(data):
    result = manage(
        data, "check", "--deploy", "--fail-level", "WARNING", STUDBOOK_HTTPS="1", STUDBOOK_HOSTS="stud.example"
    )
    assert (result.returncode, "no issues (1 silenced)" in result.stdout) == (0, True), result.stderr


def test_behind_a_proxy_cookies_are_secure_and_answers_are_accepted(data):
    with serving(data, STUDBOOK_HTTPS="1", STUDBOOK_HOSTS="stud.example") as server:
        headers = {"Host": "stud.example", "X-Forwarded-Proto": "https", "Origin": "https://stud.example"}
        visitor = Visitor(server, headers=headers)
        reply = visitor.post(*visitor.deal())
        assert (reply.status, all("Secure" in cookie for cookie in reply.headers.get_all("Set-Cookie"))) == (200, True)
        assert Visitor(server, headers={"Host": "stud.example"}).get("/").headers["Location"] == "https://stud.example/"
        assert reply.headers["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
        assert Visitor(server, headers={"X_Forwarded_Proto": "https"}).get("/").status == 301


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        ("x", "too short"),
        (secrets.token_urlsafe(48)[:49], "too short"),
        (" " * 60, "too short"),
        ("x" * 60, "too easy to guess"),
        ("change-me-please-" * 4, "too easy to guess"),
        ("django-insecure-" + secrets.token_urlsafe(48), "too easy to guess"),
    ],
    ids=["a letter", "49 characters", "spaces", "a letter repeated", "words repeated", "a placeholder"],
)
def test_a_weak_secret_key_is_refused_without_being_printed(run, monkeypatch, key, fault):
    monkeypatch.setattr(serve_module, "_free_address", lambda host, port: pytest.fail("The key was accepted."))
    status, printed, refusal = run("serve", STUDBOOK_SECRET_KEY=key)
    assert (status, printed) == (1, "")
    assert refusal.startswith(f"STUDBOOK_SECRET_KEY is {fault}: it needs 50 or more random characters.")
    assert len(key) < 2 or key not in refusal


def test_fifty_random_characters_are_a_good_key_even_in_hexadecimal(monkeypatch):
    rng = Random(1)
    for _ in range(2000):
        monkeypatch.setenv("STUDBOOK_SECRET_KEY", key := rng.randbytes(25).hex())
        assert secret_key() == key


def test_the_models_have_no_change_without_a_migration(data):
    assert manage(data, "makemigrations", "--check", "--dry-run").returncode == 0
