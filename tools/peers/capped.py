"""Runs a peer so that it cannot take the machine: PyTorch's loops forever on some inputs."""

import os
import resource
import subprocess
from collections.abc import Sequence
from pathlib import Path

MEMORY = 1 << 30
SECONDS = 300


def run(
    command: Sequence[str | Path], folder: Path, seconds: int = SECONDS
) -> subprocess.CompletedProcess[bytes]:
    """The limit is on processor time, so a busy machine does not trip it."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"NO_COLOR": "1", "MALLOC_ARENA_MAX": "2"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        preexec_fn=limit,
        timeout=10 * seconds,
        check=False,
    )
