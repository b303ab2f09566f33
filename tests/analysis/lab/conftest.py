import json

import pytest

import tippingpoint as tp
from tippingpoint.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def rules():
    return tp.load_rules("one-earth", mode="standard", players=4)


@pytest.fixture
def command(capsys):
    """Runs the command line, and returns its exit code, its output and its errors."""

    def run(*words):
        with pytest.raises(SystemExit) as stopped:
            main([str(word) for word in words])
        out, err = capsys.readouterr()
        return stopped.value.code, json.loads(out) if "--json" in words and out else out, err

    return run
