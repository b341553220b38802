"""Times one call of `hipify()` as `CUDAExtension` makes it: PyTorch's, and ours, in turn.

Each call gets a fresh copy of the tree. Neither module's import is counted.
"""

import argparse
import contextlib
import io
import resource
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any

from hipify_rs import hipify_python

from tools.peers import pytorch


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


CLOCKS = {"wall": time.perf_counter, "processor": processor_time}


def time_call(module: ModuleType, tree: Path, folders: list[str], **more: Any) -> dict[str, float]:
    """The milliseconds by each clock."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch).resolve() / "project"
        shutil.copytree(tree, project, ignore=shutil.ignore_patterns(".git"))
        arguments = pytorch.extension_call(project, folders)
        module.HIPIFY_FINAL_RESULT.clear()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            started = {name: clock() for name, clock in CLOCKS.items()}
            module.hipify(**arguments, **more)
            return {name: 1000 * (clock() - started[name]) for name, clock in CLOCKS.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--torch", type=Path, required=True, help="an unpacked wheel")
    parser.add_argument("-I", action="append", default=[], metavar="DIR", help="inside the tree")
    parser.add_argument("--rounds", type=int, default=11)
    args = parser.parse_args()

    peer, release = pytorch.load(args.torch), f"2.{pytorch.minor_release(args.torch)}"
    theirs, ours = [], []
    for _ in range(args.rounds):
        theirs.append(time_call(peer, args.tree, args.I))
        ours.append(time_call(hipify_python, args.tree, args.I, torch_version=release))
    counts = [len(module.HIPIFY_FINAL_RESULT) for module in (peer, hipify_python)]
    print(f"PyTorch {release} did {counts[0]} files and hipify-rs {counts[1]}. The medians:")
    for clock in CLOCKS:
        slow, fast = (statistics.median(call[clock] for call in calls) for calls in (theirs, ours))
        print(f"{clock} time: {slow:.0f} ms against {fast:.1f} ms, {slow / fast:.1f} times as fast")


if __name__ == "__main__":
    main()
