import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pig():
    return ROOT / "examples" / "pig.py"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A small study of One Earth in which seat 1 starts rich. Never regenerate it."""
    folder = tmp_path_factory.mktemp("sample")
    with zipfile.ZipFile(ROOT / "tests" / "samples" / "study-format-1.zip") as stored:
        stored.extractall(folder)
    return folder
