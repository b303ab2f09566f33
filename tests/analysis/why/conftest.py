from pathlib import Path

import pytest

import tippingpoint as tp

DESERT = Path(__file__).parents[2] / "support" / "desert.py"


@pytest.fixture(scope="session")
def desert():
    return lambda *changes: tp.load_rules(DESERT, changes=changes)


@pytest.fixture(scope="session")
def earth(tmp_path_factory):
    return tp.simulate("one-earth", games=3000, threads=1, out=tmp_path_factory.mktemp("earth"))


@pytest.fixture(scope="session")
def thirsty(desert, tmp_path_factory):
    rules = desert("thirst=1", "storm_at=99", "barrels=6")
    return tp.simulate(rules, games=1000, threads=1, out=tmp_path_factory.mktemp("thirsty"))
