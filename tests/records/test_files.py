import errno
import os
import subprocess
import sys

import pytest

from spades import deal, new_game, records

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


def test_a_file_that_another_program_holds_is_named_and_stays_whole(path, monkeypatch):
    def replace(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied", draft, None, target)

    monkeypatch.setattr(os, "replace", replace)
    with pytest.raises(PermissionError) as caught:
        records.save(NEW, path)
    assert (caught.value.filename, caught.value.filename2) == (str(path), None)
    assert (records.load(path), list(path.parent.iterdir())) == (OLD, [path])


def test_a_new_file_has_the_permissions_of_any_other_new_file(path):
    ordinary = path.with_name("ordinary")
    ordinary.touch()
    assert path.stat().st_mode == ordinary.stat().st_mode


def test_public_functions_give_their_public_module():
    assert {getattr(records, name).__module__ for name in records.__all__} == {"spades.records"}
