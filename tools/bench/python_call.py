"""Times one call of `hipify()` as `CUDAExtension` makes it: PyTorch's, and ours, in turn.

Each call gets a fresh copy of the tree. Neither module's import is counted.
"""

import argparse
import contextlib
import io
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any

from hipify_rs import hipify_python

from tools.peers import pytorch


def time_call(module: ModuleType, tree: Path, folders: list[str], **more: Any) -> tuple[float, int]:
    """Returns the seconds, and how many files the call reported on."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch).resolve() / "project"
        shutil.copytree(tree, project, ignore=shutil.ignore_patterns(".git"))
        arguments = pytorch.extension_call(project, folders)
        module.HIPIFY_FINAL_RESULT.clear()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            started = time.perf_counter()
            results = module.hipify(**arguments, **more)
            return time.perf_counter() - started, len(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--torch", type=Path, required=True, help="an unpacked wheel")
    parser.add_argument("-I", action="append", default=[], metavar="DIR", help="inside the tree")
    parser.add_argument("--rounds", type=int, default=11)
    args = parser.parse_args()

    peer, release = pytorch.load(args.torch), f"2.{pytorch.minor_release(args.torch)}"
    rounds = [
        (
            time_call(peer, args.tree, args.I),
            time_call(hipify_python, args.tree, args.I, torch_version=release),
        )
        for _ in range(args.rounds)
    ]
    medians = []
    for name, calls in zip(
        (f"PyTorch {release}", "hipify-rs"), zip(*rounds, strict=True), strict=True
    ):
        times = [seconds * 1000 for seconds, _ in calls]
        medians.append(statistics.median(times))
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{name}: {calls[0][1]} files, median {medians[-1]:.1f} ms ({spread})")
    print(f"{medians[0] / medians[1]:.1f} times as fast")


if __name__ == "__main__":
    main()
