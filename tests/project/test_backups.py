"""A backup or a restore either succeeds whole or changes nothing."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

import pytest

from rulebook.project.command import main
from tests.own_files import DR_PEPPER
from tests.servers import Visitor, attempts, environment, serving, studbook

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format-1.sqlite3"

posix_only = pytest.mark.skipif(os.name != "posix", reason="this needs POSIX permissions and limits")


@pytest.fixture
def live(tmp_path, monkeypatch):
    """A healthy database in the data folder."""
    data = tmp_path / "data"
    (data / "variants").mkdir(parents=True)
    monkeypatch.setenv("STUDBOOK_DATA_DIR", str(data))
    monkeypatch.delenv("DATABASE_URL")
    return sample_at(data / "studbook.sqlite3")


def sample_at(path):
    shutil.copyfile(SAMPLE, path)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    return path


def answers(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT count(*) FROM trainer_attempt").fetchone()[0]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run_after(preparation, data, *arguments):
    """Runs the command in a process that has loaded it and then done something to itself."""
    code = f"import os, resource, sys; from rulebook.project.command import main; {preparation}; sys.exit(main())"
    code = f"import importlib.metadata as m; v = m.version('studbook'); m.version = lambda name: v; {code}"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=environment(data), capture_output=True, text=True)


def test_a_backup_taken_while_serving_restores_and_keeps_what_it_replaces(live, tmp_path, capsys):
    data, backup = live.parent, tmp_path / "backup.sqlite3"
    with serving(data) as server:
        visitor = Visitor(server)
        assert visitor.get("/variants/razz/").status == 200  # which does not open the database
        assert (main(["restore", str(SAMPLE)]), "Stop the server" in capsys.readouterr().err) == (1, True)
        visitor.post(*visitor.deal())
        assert studbook(data, "backup", backup).returncode == 0
        for command, refusal in (("backup", "already exists"), ("restore", "Stop the server")):
            assert (main([command, str(backup)]), refusal in capsys.readouterr().err) == (1, True)
        visitor.post(*visitor.deal())
    for source, count in ((backup, 1), (data / "studbook.replaced-1", 2)):
        assert main(["restore", str(source)]) == 0
        with serving(data) as server:
            assert len(attempts(server, visitor)) == count


def test_one_file_is_all_that_a_new_machine_needs(live, tmp_path, monkeypatch, capsys):
    (live.parent / "variants" / "café.md").write_text(DR_PEPPER)
    (live.parent / "secret-key").write_text("the old key")
    assert main(["backup", backup := str(tmp_path / "backup")]) == 0
    assert "holds the site’s secret key" in capsys.readouterr().out
    monkeypatch.setenv("STUDBOOK_DATA_DIR", str(new := tmp_path / "new"))
    assert main(["restore", backup]) == 0
    assert (capsys.readouterr().out, list(new.glob("*.replaced-*"))) == (f"Restored from {backup}.\n", [])
    assert ((new / "variants" / "café.md").read_text(), (new / "secret-key").read_text()) == (DR_PEPPER, "the old key")
    assert (answers(new / live.name), b"the old key" in (new / live.name).read_bytes()) == (answers(SAMPLE), False)
    assert os.name != "posix" or (new / "secret-key").stat().st_mode & 0o077 == 0


def test_a_key_from_the_environment_stays_out_of_the_backup(live, tmp_path, monkeypatch, capsys):
    (live.parent / "secret-key").write_text("an unused key")
    monkeypatch.setenv("STUDBOOK_SECRET_KEY", ascii_letters)
    assert main(["backup", str(backup := tmp_path / "backup")]) == 0
    assert "holds" not in capsys.readouterr().out
    assert [key.encode() in backup.read_bytes() for key in ("an unused key", ascii_letters)] == [False, False]


def test_a_restore_keeps_the_files_that_it_replaces_and_can_be_undone(live, tmp_path, capsys):
    files = [live.parent / "variants" / "ours.md", live.parent / "secret-key"]
    for text in ("old", "new"):
        for file in files:
            file.write_text(text)
        main(["backup", str(tmp_path / text)])
    for source, text in ((tmp_path / "old", "old"), (SAMPLE, "old"), (live.with_suffix(".replaced-1"), "new")):
        assert main(["restore", str(source)]) == 0
        assert [file.read_text() for file in files] == [text] * 2
    assert (live.parent / "secret-key.replaced-3").read_text() == "old"
    assert f"To undo this, restore {live.resolve().with_suffix('.replaced-3')}\n" in capsys.readouterr().out


def test_a_backup_cannot_write_outside_the_data_folder(live, tmp_path, capsys):
    main(["backup", backup := str(tmp_path / "backup")])
    with closing(sqlite3.connect(backup, isolation_level=None)) as database:
        database.execute("INSERT INTO files VALUES ('variants/../../../outside', 'text')")
    before = contents(tmp_path)
    assert (main(["restore", backup]), contents(tmp_path) == before) == (1, True)
    assert "no place in a data folder" in capsys.readouterr().err


@posix_only
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_full_disk_changes_nothing_and_does_not_block_the_retry(live, tmp_path, command):
    file = tmp_path / "backup.sqlite3"
    if command == "restore":
        sample_at(file)
    before = contents(tmp_path)
    result = run_after("resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))", live.parent, command, file)
    assert contents(tmp_path) == before
    assert (result.returncode, str(file) in result.stderr, "Nothing was changed" in result.stderr) == (1, True, True)
    assert (main([command, str(file)]), answers(file), answers(live)) == (0, answers(SAMPLE), answers(SAMPLE))


def blank_a_page(path):
    """Counting the answers still works after this, because SQLite counts them by an index."""
    with closing(sqlite3.connect(path)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'trainer_learner'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def drop_the_answers(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("DROP TABLE trainer_attempt")


DAMAGE = {
    "a blank page": blank_a_page,
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 4096),
    "empty": lambda path: os.truncate(path, 0),
    "text": lambda path: path.write_text("Not a database. " * 100),
    "another program's": drop_the_answers,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_malformed_file_is_refused_by_name(live, tmp_path, capsys, command, damage):
    file = tmp_path / "backup.sqlite3"
    source = sample_at(file) if command == "restore" else live
    DAMAGE[damage](source)
    before = contents(tmp_path)
    assert (main([command, str(file)]), contents(tmp_path) == before) == (1, True)
    assert f"{source} is damaged, or is not a Studbook database" in capsys.readouterr().err


@pytest.mark.parametrize("damage", ["a blank page", "text"])
def test_a_damaged_database_can_be_restored_over_and_is_kept_as_it_was(live, damage):
    DAMAGE[damage](live)
    damaged = live.read_bytes()
    assert main(["restore", str(SAMPLE)]) == 0
    assert (answers(live), live.with_suffix(".replaced-1").read_bytes() == damaged) == (answers(SAMPLE), True)


def test_a_restore_that_fails_at_the_last_step_puts_the_database_back(live, tmp_path, monkeypatch):
    def replace(source, target):
        if source.parent != live.parent:
            raise OSError(28, "No space left on device")
        os.replace(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    before = contents(tmp_path)
    assert (main(["restore", str(SAMPLE)]), contents(tmp_path) == before) == (1, True)


def test_a_copy_made_with_its_log_restores_what_is_only_in_the_log(live, tmp_path):
    with closing(sqlite3.connect(sample_at(tmp_path / "open"), isolation_level=None)) as database:
        database.execute("DELETE FROM trainer_attempt WHERE id = (SELECT min(id) FROM trainer_attempt)")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"open{suffix}", tmp_path / f"copy{suffix}")
    assert (main(["restore", str(tmp_path / "copy")]), answers(live)) == (0, answers(SAMPLE) - 1)


@posix_only
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_good_file_on_read_only_media_is_accepted(command):
    with TemporaryDirectory() as name:
        top = Path(name)
        top.chmod(0o777)
        (disc := top / "disc").mkdir()
        sample_at(disc / "studbook.sqlite3").chmod(0o444)
        disc.chmod(0o555)
        unprivileged = "os.getuid() or os.setuid(65534)"  # root may write anywhere
        if command == "backup":
            result = run_after(unprivileged, disc, command, made := top / "backup.sqlite3")
        else:
            result = run_after(unprivileged, top / "data", command, disc / "studbook.sqlite3")
            made = top / "data" / "studbook.sqlite3"
        assert result.returncode == 0, result.stderr
        assert answers(made) == answers(SAMPLE)


@posix_only
def test_the_backup_the_restored_database_and_the_replaced_one_are_private(live, tmp_path):
    live.chmod(0o644)
    backup = tmp_path / "backup.sqlite3"
    assert (main(["backup", str(backup)]), main(["restore", str(backup)])) == (0, 0)
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.rglob("*") if path.is_file()}
    assert modes == {"backup.sqlite3": 0o600, "studbook.sqlite3": 0o600, "studbook.replaced-1": 0o600}


def test_a_missing_file_or_folder_is_named(live, tmp_path, capsys):
    for command in ("backup", "restore"):
        assert main([command, str(file := tmp_path / "nowhere" / "backup.sqlite3")]) == 1
        assert f"{file}: no such file or directory" in capsys.readouterr().err
