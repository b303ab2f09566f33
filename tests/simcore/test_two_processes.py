import subprocess
import sys

from tippingpoint.simcore.compiled import cache

# Each waits until both are ready, so that they compile and claim at the same moment.
RACER = """
from pathlib import Path
import numpy as np
from tippingpoint.simcore.errors import InputError
from tippingpoint.simcore.runs.folders import new_folder
from tippingpoint.simcore.totals.counting import moments

print(flush=True)
input()
for out in None, Path("same"):
    try:
        with new_folder(out, "run") as folder:
            (folder / "games").touch(exist_ok=False)
            print(folder.name)
    except InputError:
        print("refused")
print(moments(np.array([[2], [3]]), np.array([[1], [1]]))[0, 0])
"""


def test_two_processes_share_a_cold_cache_and_never_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TIPPINGPOINT_CACHE", str(tmp_path / "cache"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [
        subprocess.Popen([sys.executable, "-c", RACER], cwd=tmp_path, **pipes) for _ in range(2)
    ]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        print(file=racer.stdin, flush=True)
    said = sorted(word for racer in racers for word in racer.communicate()[0].split())
    assert said == ["5", "5", "refused", "run-001", "run-002", "same"]
    (kept,) = cache.folder().iterdir()
    assert cache.load(kept.stem) is not None
