import time
from pathlib import Path

import pytest

from tippingpoint.simcore.files import write_whole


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
