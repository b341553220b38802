#!/usr/bin/env python3
"""Times a dry run of hipify-rs beside ripgrep and hipify-perl, on any folders.

The commands of each comparison take turns, and the median of each counts. Start-up and growth
with the size of the work are measured on files that this script writes.
"""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

Command = list[str | Path]

PATTERN = r"\bcu[a-z]+[A-Z]\w+"
SOURCES = {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inl"}
FUNCTION = (
    "__global__ void add{n}(float* p) {{ p[0] = __shfl_sync(~0u, std::exp(p[1]), 0); }} "
    "void run{n}(float* p) {{ add{n}<<<1, 32>>>(p); cudaFree(p); cudaProfilerInitialize(); }}"
)
DECLARATIONS = (
    "struct Cell{n} {{ float4 value; int count; }}; typedef Cell{n} Alias{n};\n"
    "__device__ int get{n}(Alias{n}); namespace n{n} {{ int min(int, int); }}\n"
    "#define CALL{n}(name) cuda##name\n"
)
INCLUDER = (
    '#include "../shared.h"\n'
    "int get0(Alias0 cell) {{ return min(cell.count, {n}); }}\n"
    "void run(float* p) {{ Alias1 cell = {{{{1}}, 2}}; CALL2(Free)(p); }}\n"
)


def run(command: Command) -> tuple[float, resource.struct_rusage]:
    started = time.perf_counter()
    child = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - started
    child.returncode = os.waitstatus_to_exitcode(status)
    # ripgrep exits with 1 when nothing matches.
    if child.returncode not in (0, 1):
        raise SystemExit(f"{command[0]} exited with {child.returncode}")
    return seconds, usage


def compare(title: str, first: Command, second: Command, rounds: int) -> None:
    times = [[run(command)[0] for command in (first, second)] for _ in range(rounds + 1)]
    above, below = (statistics.median(column) for column in zip(*times[1:], strict=True))
    print(f"  {title}: {above / below:.1f} times ({above * 1e3:.1f} ms, {below * 1e3:.1f} ms)")


def measure_folder(folder: Path, args: argparse.Namespace) -> None:
    sources = [path for path in folder.rglob("*") if path.suffix in SOURCES and path.is_file()]
    megabytes = sum(path.stat().st_size for path in sources) / 1e6
    print(f"{folder}: {len(sources)} sources, {megabytes:.1f} MB")
    ours: Command = [args.hipify_rs, "port", folder]
    compare("time over rg", ours, ["rg", "-c", PATTERN, folder], args.rounds)
    if args.hipify_perl:
        perl: Command = ["perl", args.hipify_perl, "-quiet-warnings", *sources]
        compare("speed over hipify-perl", perl, ours, min(args.rounds, 3))
    for jobs in ("2", "64"):
        peak = run([*ours, "-j", jobs])[1].ru_maxrss
        print(f"  peak memory with -j {jobs}: {peak / 1024:.0f} MB")


def write_work(folder: Path, files: int, functions: int, separator: str) -> Path:
    text = separator.join(FUNCTION.format(n=n) for n in range(functions)) + "\n"
    for number in range(files):
        path = folder / str(number // 20) / f"{number}.cu"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return folder


def write_includers(folder: Path, files: int, declarations: int) -> Path:
    for number in range(files):
        path = folder / str(number // 20) / f"{number}.cu"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(INCLUDER.format(n=number))
    (folder / "shared.h").write_text("".join(DECLARATIONS.format(n=n) for n in range(declarations)))
    return folder


def write_chain(folder: Path, headers: int) -> Path:
    folder.mkdir(parents=True)
    for number in range(headers):
        include = f'#include "{number - 1}.cuh"\n' if number else ""
        functions = (FUNCTION.format(n=f"{number}_{n}") + "\n" for n in range(20))
        (folder / f"{number}.cuh").write_text(include + "".join(functions))
    return folder


def measure_growth(scratch: Path, args: argparse.Namespace) -> None:
    print("written files")
    empty = scratch / "empty.cu"
    empty.touch()
    compare(
        "an empty file, over rg --version",
        [args.hipify_rs, empty],
        ["rg", "--version"],
        args.rounds * 20,
    )
    shapes = {
        "more files": ((300, 20, "\n"), (3000, 20, "\n")),
        "a longer file": ((1, 3000, "\n"), (1, 30000, "\n")),
        "a longer line": ((1, 3000, " "), (1, 30000, " ")),
    }
    for title, (small, large) in shapes.items():
        compare(
            f"ten times the work, as {title}",
            [args.hipify_rs, write_work(scratch / title / "large", *large)],
            [args.hipify_rs, write_work(scratch / title / "small", *small)],
            args.rounds,
        )
    # Compilers refuse includes that nest deeper than 200.
    compare(
        "ten times the work, as a longer chain of includes",
        [args.hipify_rs, write_chain(scratch / "chain" / "large", 200)],
        [args.hipify_rs, write_chain(scratch / "chain" / "small", 20)],
        args.rounds,
    )
    compare(
        "four times the sources, and four times the header that they share",
        [args.hipify_rs, write_includers(scratch / "shared" / "large", 2000, 8000)],
        [args.hipify_rs, write_includers(scratch / "shared" / "small", 500, 2000)],
        args.rounds,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--hipify-rs", default="target/release/hipify-rs")
    parser.add_argument("--hipify-perl", help="the script; without it, that comparison is left out")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--growth", action="store_true", help="also measure start-up and growth")
    args = parser.parse_args()
    for folder in args.folders:
        measure_folder(folder, args)
    if args.growth:
        with tempfile.TemporaryDirectory() as scratch:
            measure_growth(Path(scratch), args)


if __name__ == "__main__":
    main()
