import errno
import os
import subprocess
import sys
import time

import pytest

from spades import deal, new_game, records
from spades.records._files import write_atomically

OLD, NEW = new_game(), deal(new_game(), seed=1)


@pytest.fixture
def path(tmp_path):
    records.save(OLD, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_saving_replaces_the_file_and_keeps_its_permissions_and_links(path):
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    records.save(NEW, str(link))
    assert (records.load(path), path.stat().st_mode & 0o777, link.is_symlink()) == (
        NEW,
        0o600,
        True,
    )
    assert sorted(path.parent.iterdir()) == [path, link]


def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left on device: .*game\.json"):
        records.save(NEW, path)
    assert (records.load(path), list(path.parent.iterdir())) == (OLD, [path])


def test_a_crash_leaves_the_old_file_whole(path):
    program = (
        "import os, sys, spades; os.fsync = lambda _: os._exit(9);"
        "spades.records.save(spades.new_game(dealer=1), sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 9
    assert records.load(path) == OLD


def test_a_path_that_cannot_hold_a_file_is_named(tmp_path):
    with pytest.raises(OSError, match="Not a regular file"):
        records.save(NEW, tmp_path)
    with pytest.raises(FileNotFoundError, match=r"game\.json"):
        records.save(NEW, tmp_path / "missing" / "game.json")


@pytest.fixture
def held(monkeypatch):
    """Have a file held open for some tries to replace it, as a virus scanner does on Windows."""

    def hold(tries):
        refusals, replace = iter(range(tries)), os.replace

        def replace_if_free(draft, target):
            if next(refusals, None) is not None:
                raise PermissionError(errno.EACCES, "Access is denied", draft, None, target)
            replace(draft, target)

        monkeypatch.setattr(os, "replace", replace_if_free)
        monkeypatch.setattr(time, "sleep", lambda _: None)

    return hold


def test_a_file_that_is_held_for_a_moment_is_still_saved(path, held):
    held(5)
    records.save(NEW, path)
    assert records.load(path) == NEW


def test_a_file_that_is_held_for_good_stays_whole(path, held):
    held(1000)
    with pytest.raises(PermissionError, match=r"denied: '[^']*game\.json'$"):
        records.save(NEW, path)
    assert (records.load(path), list(path.parent.iterdir())) == (OLD, [path])


def test_a_new_file_does_not_replace_one_that_appears_while_it_is_written(tmp_path, monkeypatch):
    path = tmp_path / "new"
    monkeypatch.setattr(os, "fsync", lambda _: path.write_bytes(b"theirs"))
    with pytest.raises(FileExistsError):
        write_atomically(path, b"ours", overwrite=False)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"theirs", [path])


def test_a_new_file_is_written_on_a_disk_without_links(tmp_path, monkeypatch):
    def link(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", link)
    write_atomically(tmp_path / "new", b"first", overwrite=False)
    with pytest.raises(FileExistsError):
        write_atomically(tmp_path / "new", b"second", overwrite=False)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]
