"""Compiled code on disk, keyed on all the code that it was built from.

numba's own cache watches only the file that holds a function, so after an edit to a helper in
another file it would go on running the old code.
"""

import hashlib
import os
import pickle
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

from ..files import write_whole

SUFFIX = ".kernel"
MOST_BYTES = 200_000_000
LONGEST_UNUSED_SECONDS = 60 * 24 * 3600
_RUNTIME_SYMBOL = b"NRT_"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    return Path(os.environ.get("TIPPINGPOINT_CACHE") or user_cache_path("tippingpoint"))


def key(*parts: str) -> str:
    toolchain = (
        sys.version,
        numba.__version__,
        llvmlite.__version__,
        numba.config.BOUNDSCHECK,
        numba.config.OPT,
        cpu_target.target_context.codegen().magic_tuple(),
    )
    return hashlib.sha256(repr((toolchain, parts)).encode()).hexdigest()[:40]


def path_of(name: str) -> Path:
    return folder() / f"{name}{SUFFIX}"


def is_writable() -> bool:
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
    return os.access(folder(), os.W_OK)


def load(name: str) -> Any | None:
    path = path_of(name)
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if hashlib.sha256(payload).digest() != checksum:
        return None
    with suppress(OSError):
        path.touch()
    # All that compiled code needs of numba's `refresh`, which spends half a second on imports.
    if _RUNTIME_SYMBOL in payload:
        rtsys.initialize(cpu_target.target_context)
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def save(name: str, compiled: Any) -> None:
    """Keep `compiled` if the folder allows; without it, the next run only starts more slowly."""
    if compiled.library.has_dynamic_globals:
        return
    payload = serialize.dumps(compiled._reduce())
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        write_whole(path_of(name), hashlib.sha256(payload).digest() + payload)
        prune()


def prune() -> None:
    files = [(path.stat(), path) for path in folder().glob(f"*{SUFFIX}")]
    kept_bytes = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        kept_bytes += status.st_size
        if kept_bytes > MOST_BYTES or time.time() - status.st_mtime > LONGEST_UNUSED_SECONDS:
            path.unlink(missing_ok=True)
