"""Calls every device function that CUDA's headers declare, and sees what becomes of it under HIP.

A probe is one call, with a check of the result's type. Each must compile under HIP as it is, or
compile once hipify-rs has ported it, or get an error from hipify-rs at its line.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tools.probes import declarations
from tools.probes.declarations import Declaration

PROBE_NUMBER = re.compile(r"\bprobe_(\d+)\(")
PRELUDE = """#include <cuda_runtime.h>
#include <type_traits>
template <class Wanted, class Found> struct fits : std::is_same<Wanted, Found> {};
template <> struct fits<int, bool> : std::true_type {};
#define RETURNS(Type, call) static_assert(fits<Type, decltype(call)>::value, "type"); return call
#define KEPT __attribute__((used))
"""
# The helpers for these include <math.h>, which would hide its absence from the other probes.
BEYOND_STANDARD = re.compile(r"(erfc?inv|erfcx|normcdf\w*|rcbrt|(sin|cos)+pi)f?")
# What a port by renaming alone would give.
RENAMES = {
    "cuda_runtime.h": "hip/hip_runtime.h",
    "cuda_fp16.h": "hip/hip_fp16.h",
    "cuda_bf16.h": "hip/hip_bf16.h",
    "__nv_bfloat16": "__hip_bfloat16",
}


def probe_line(number: int, function: Declaration) -> str:
    names = [f"a{index}" for index in range(len(function.parameters))]
    parameters = ", ".join(f"{t} {n}" for t, n in zip(function.parameters, names, strict=True))
    side = "KEPT " if function.on_host else "KEPT __device__ "
    call = f"{function.name}({', '.join(names)})"
    return f"{side}{function.result} probe_{number}({parameters}) {{ RETURNS({function.result}, {call}); }}\n"


def header_for(function: Declaration) -> str:
    """The include that a file needs for this function. Rows may depend on it."""
    if "bfloat16" in str(function):
        return "#include <cuda_bf16.h>\n"
    return "#include <cuda_fp16.h>\n" if "__half" in str(function) else ""


def write_units(folder: Path, probes: dict[int, Declaration]) -> list[Path]:
    units: dict[tuple[str, bool], str] = {}
    for number, function in probes.items():
        header = header_for(function)
        key = (
            header,
            not header and BEYOND_STANDARD.fullmatch(function.name) is not None,
        )
        units[key] = units.get(key, header + PRELUDE) + probe_line(number, function)
    folder.mkdir()
    paths = [folder / f"unit{index}.cu" for index in range(len(units))]
    for path, text in zip(paths, units.values(), strict=True):
        path.write_text(text)
    return paths


def probes_named(output: str, units: list[Path], level: str) -> set[int]:
    """The probes on the lines that diagnostics of this level point at."""
    found = set()
    for unit in units:
        lines = unit.read_text().splitlines()
        for line in re.findall(rf"{re.escape(unit.name)}:(\d+):\d+: (?:{level})", output):
            found |= {int(number) for number in PROBE_NUMBER.findall(lines[int(line) - 1])}
    return found


def drop(units: list[Path], numbers: set[int]) -> None:
    for unit in units:
        lines = unit.read_text().splitlines(keepends=True)
        kept = [t for t in lines if numbers.isdisjoint(map(int, PROBE_NUMBER.findall(t)))]
        unit.write_text("".join(kept))


def rejected(hipcc: list[str], units: list[Path]) -> set[int]:
    """The probes that do not compile. An error can hide others, so this repeats until none is left."""
    failed: set[int] = set()
    for unit in units:
        command = [*hipcc, "-fsyntax-only", "-w", "-ferror-limit=0", str(unit)]
        while (
            run := subprocess.run(command, capture_output=True, text=True, check=False)
        ).returncode:
            blamed = probes_named(
                run.stderr, [unit], "error|note: in instantiation|note: called by"
            )
            if not blamed:
                sys.exit(f"{run.stderr}{unit.name} fails outside its probes")
            drop([unit], blamed)
            failed |= blamed
    return failed


def rejected_after_renaming(hipcc: list[str], units: list[Path]) -> set[int]:
    for unit in units:
        text = unit.read_text()
        for cuda, hip in RENAMES.items():
            text = text.replace(cuda, hip)
        unit.write_text(text)
    return rejected(hipcc, units)


def port(hipify: list[str], units: list[Path]) -> set[int]:
    """Ports the units in place, and returns the probes that got an error."""
    command = [*hipify, "--write", "--format", "short", str(units[0].parent)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr)
    return probes_named(run.stdout + run.stderr, units, "error")


def rewritten(units: list[Path], probes: dict[int, Declaration]) -> set[int]:
    lines = (line for unit in units for line in unit.read_text().splitlines())
    numbered = ((int(n), line) for line in lines for n in PROBE_NUMBER.findall(line))
    return {n for n, line in numbered if f", {probes[n].name}(" not in line}


def build(compiler: list[str], units: list[Path]) -> None:
    for unit in units:
        command = [*compiler, "-c", str(unit), "-o", str(unit.with_suffix(".o"))]
        if subprocess.run(command, check=False).returncode:
            sys.exit(f"the ported probes do not build with {shlex.join(compiler)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hipify", type=shlex.split, default="hipify-rs", metavar="COMMAND")
    parser.add_argument("--nvcc", type=shlex.split, default="nvcc", metavar="COMMAND")
    parser.add_argument(
        "--hipcc",
        type=shlex.split,
        default="hipcc --offload-arch=gfx942",
        metavar="COMMAND",
    )
    parser.add_argument(
        "--build",
        type=shlex.split,
        action="append",
        default=[],
        metavar="COMMAND",
        help="also generate code for the ported probes with this compiler; may be repeated",
    )
    parser.add_argument("--list", action="store_true", help="print every probe's outcome")
    options = parser.parse_args()

    probes = dict(enumerate(declarations.read(options.nvcc)))
    if not probes:
        sys.exit("found no declarations in CUDA's headers")
    with tempfile.TemporaryDirectory() as folder:
        broken = rejected_after_renaming(options.hipcc, write_units(Path(folder, "raw"), probes))
        units = write_units(Path(folder, "ported"), probes)
        reported = port(options.hipify, units)
        changed = rewritten(units, probes)
        drop(units, reported)
        failed = rejected(options.hipcc, units)
        for compiler in options.build:
            build(compiler, units)

    def outcome(number: int) -> str:
        if number in failed:
            return "FAIL"
        if number in reported:
            return "reported"
        if number in broken:
            return "mended"
        return "compile, but are rewritten" if number in changed else "compile as they are"

    for number, function in probes.items():
        if options.list or outcome(number) == "FAIL":
            print(f"{outcome(number)}: {function}")
    print(f"{len(probes)} probes of {len({f.name for f in probes.values()})} functions")
    for name, count in Counter(map(outcome, probes)).most_common():
        print(f"{count:6} {name}")
    return 1 if "FAIL" in map(outcome, probes) else 0


if __name__ == "__main__":
    sys.exit(main())
