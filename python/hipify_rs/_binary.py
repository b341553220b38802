"""Finds the `hipify-rs` command of this wheel, and calls it."""

from __future__ import annotations

import functools
import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

# As in PREFIX/lib/python3.12/site-packages/hipify_rs, with the command in PREFIX/bin.
_MOST_FOLDERS_TO_PREFIX = 5


class HipifyError(RuntimeError):
    """A file could not be translated, or the command could not be run."""


@functools.cache
def _installed() -> str:
    # A build often runs in an environment that is not activated, so PATH comes last.
    prefixes = list(Path(__file__).parents)[1:_MOST_FOLDERS_TO_PREFIX]
    folders = [str(prefix / name) for prefix in prefixes for name in ("bin", "Scripts")]
    path = os.pathsep.join([*folders, sysconfig.get_path("scripts"), *os.get_exec_path()])
    found = shutil.which("hipify-rs", path=path)
    if found is None:
        raise HipifyError("the hipify-rs command is missing; reinstall it, or set HIPIFY_RS")
    return found


def call(function: str, **arguments: object) -> Any:
    """`src/cli/torch/python.rs` is the other end."""
    command = [os.environ.get("HIPIFY_RS") or _installed(), "torch", "--serve-python"]
    request = json.dumps({function: arguments}, default=os.fspath)
    # An extension is so small that clearing huge pages would be a fifth of the work.
    environment = {"MIMALLOC_ALLOW_THP": "0", **os.environ}
    done = subprocess.run(
        command, env=environment, input=request, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        cause = done.stderr.strip().removeprefix("error: ")
        raise HipifyError(cause or f"hipify-rs ended with status {done.returncode}")
    return json.loads(done.stdout)
