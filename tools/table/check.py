"""Compiles every target of the library tables, and compares their reach with hipify-perl's."""

import argparse
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from .bindings import read_releases
from .coverage import mapped_names, real_names
from .declared import Declarations
from .libraries import LIBRARIES
from .peer import read_peer
from .probes import Probe, probe_of, probe_of_newer
from .rows import MAPPINGS, MappingFile, read_mapping

_LEAST_COVERAGE = 0.99
# ROCm 6.4's headers for these build only with a HIP compiler.
_NOT_FOR_HOST = {"bf16", "fp8", "cub", "thrust", "cooperative-groups"}

Job = tuple[str, Probe, list[str]]


def _jobs(files: dict[str, MappingFile], args: argparse.Namespace) -> Iterator[Job]:
    hipcc = [*args.hipcc, "-x", "hip", "--offload-arch=gfx1100", "--cuda-host-only"]
    hipcc.append("-ferror-limit=0")
    for library, file in files.items():
        yield library, probe_of(file, "hip"), hipcc
        if file.settings.get("roc"):
            yield f"{library}, --libs roc", probe_of(file, "roc"), hipcc
    yield "the next HIP", probe_of_newer(list(files.values())), [*hipcc, f"-I{args.next_hip}"]

    for_host = [file for library, file in files.items() if library not in _NOT_FOR_HOST]
    includes = [line for file in for_host for line in probe_of(file, "hip").includes]
    yield "a host compiler", Probe(includes), [*args.cxx, "-D__HIP_PLATFORM_AMD__"]


def _count_faults(jobs: Sequence[Job]) -> int:
    count = 0
    for title, probe, compiler in jobs:
        for fault in probe.faults(compiler):
            print(f"{title}: {fault}")
            count += 1
    return count


def _count_lost(files: Sequence[MappingFile], releases: dict[str, Declarations]) -> int:
    """A target that one release's bindings declare must be in those of each later release."""
    rows = [row for file in files for row in file.names.values()]
    first, *later = releases
    lost = {
        f"{row['hip']} is not in ROCm {release}"
        for row in rows
        for release in later
        # A row of an earlier release may rest on its headers, which declare more than its bindings.
        if row.get("hip") in releases[first] or row.get("since") == release == later[-1]
        if row["hip"] not in releases[release]
    }
    print(*sorted(lost), f"{len(lost)} targets missing from the later bindings", sep="\n")
    return len(lost)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tools.table.check", description=__doc__)
    parser.add_argument("--hipcc", type=shlex.split, default="hipcc", help="the HIP compiler")
    parser.add_argument("--cxx", type=shlex.split, default="g++", help="a host compiler")
    for flag, meaning in {
        "--rocm": "the include folder of that ROCm",
        "--next-hip": "the include folder of the next major HIP, as the compiler sees it",
        "--bindings": "a folder for each ROCm release, with the .pxd files of its Python bindings",
        "--hipify-perl": "AMD's script",
    }.items():
        parser.add_argument(flag, type=Path, required=True, help=meaning)
    args = parser.parse_args()

    files = {library: read_mapping(MAPPINGS / f"{library}.toml") for library in LIBRARIES}
    jobs = list(_jobs(files, args))
    faults = _count_faults(jobs)
    targets = {target for _, probe, _ in jobs for target in probe.tests}
    print(f"{len(targets)} targets compiled, {faults} undeclared")

    faults += _count_lost(list(files.values()), read_releases(args.bindings))

    real = real_names(read_peer(args.hipify_perl), args.rocm)
    missed = real - mapped_names(list(files.values()))
    coverage = 1 - len(missed) / len(real)
    print("not mapped:", *sorted(missed))
    print(f"{len(real) - len(missed)} of hipify-perl's {len(real)} real names ({coverage:.1%})")
    return 1 if faults or coverage < _LEAST_COVERAGE else 0


if __name__ == "__main__":
    sys.exit(main())
