import os
import time
from pathlib import Path

import pytest

from tippingpoint.simcore.files import user_path, write_whole


def test_a_file_that_another_program_holds_is_waited_for_but_not_for_ever(tmp_path, monkeypatch):
    replace, refusals, path = Path.replace, iter(range(7)), tmp_path / "file"

    def held(source, target):
        if next(refusals, None) is not None:
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(PermissionError):
        write_whole(path, b"lost")
    write_whole(path, b"kept")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"kept"]


def test_a_file_that_stays_held_is_named_with_the_remedy(tmp_path, monkeypatch):
    def held(source, target):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(PermissionError, match=r"results\.xlsx is .*open in .*Excel\. Close it"):
        write_whole(tmp_path / "results.xlsx", b"")


def test_all_of_a_file_is_on_disk_before_it_has_its_name(tmp_path, monkeypatch):
    path, flushed = tmp_path / "manifest.json", []
    monkeypatch.setattr(
        os, "fsync", lambda fd: flushed.append((os.fstat(fd).st_size, path.exists()))
    )
    write_whole(path, b"whole")
    assert flushed[0] == (5, False)


def test_only_a_tilde_by_itself_is_the_home_folder(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert user_path("~/res") == tmp_path / "res"
    assert user_path("~$cards.xlsx") == Path.cwd() / "~$cards.xlsx"
