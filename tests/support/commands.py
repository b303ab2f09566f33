"""Running the command line in this process."""

import json

import pytest

from tippingpoint.cli import main


def run_command(capsys, *arguments):
    """The exit code, stdout and stderr."""
    with pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return stop.value.code, *capsys.readouterr()


def run_json(capsys, *arguments):
    code, out, err = run_command(capsys, *arguments, "--json")
    assert code == 0, err
    return json.loads(out, parse_constant=pytest.fail)
