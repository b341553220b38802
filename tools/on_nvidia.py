"""Runs the self-checking CUDA programs unported, to show that they expect what CUDA does.

It needs nvcc on the PATH and a GPU of compute capability 9.0. Run it from the project's root:

    python3 -m tools.on_nvidia [FOLDER..]

It runs the fixtures, tests/kernels and the helpers' value tests. Each FOLDER is a further case: a
tree `in`, and an `expect.toml` whose `runs` names the sources and whose `prints` is their output.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

COMPAT, KERNELS = Path("tests/compat"), Path("tests/kernels")
NVCC = ["nvcc", "-x", "cu", "-w", "-arch=native", "--extended-lambda", "--expt-relaxed-constexpr"]
# Under nvcc the helpers forward to CUDA's own functions, so their tests check those.
WITH_HELPERS = ("-std=c++20", "-Imappings/compat", f"-I{COMPAT}", f"-I{COMPAT}/intrinsics/on_cuda")
VALUE_TESTS = [
    "warp_values.cpp",
    "groups_values.cpp",
    "warp_cub_values.cpp",
    "intrinsics/integer.cpp",
    "intrinsics/minmax.cu",
    "intrinsics/ordered.cu",
    "ptx/statements_main.hip",
]
LIBRARIES = {
    "cuda.h": "cuda",
    "cublas_v2.h": "cublas",
    "cufft.h": "cufft",
    "cusparse.h": "cusparse",
}
# Some sources have no `main`, and their kernels call an undefined `wrong()` if a value is wrong.
DRIVER = """
__device__ void wrong() { __trap(); }
static void* zeros() {
  void* made;
  return cudaMalloc(&made, 4096) || cudaMemset(made, 0, 4096) ? nullptr : made;
}
template <class... Pointers>
bool passes(void (*kernel)(Pointers...)) {
  kernel<<<1, 32>>>(static_cast<Pointers>(zeros())...);
  return cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess;
}
"""


@dataclass(frozen=True)
class Program:
    group: str
    name: str
    sources: list[Path]
    flags: tuple[str, ...] = ("-std=c++17",)
    prints: str | None = None
    # A command that takes the program as its last argument, and judges it.
    judge: tuple[str, ...] = ()


def generate(script: Path, target: Path) -> Path:
    target.write_bytes(subprocess.check_output([sys.executable, "-B", script]))
    return target


def of_folder(group: str, folder: Path, scratch: Path) -> Iterator[Program]:
    sources = sorted(folder.glob("in/*.cu"))
    expected = folder / "expect.toml"
    expect = tomllib.loads(expected.read_text()) if expected.exists() else {}
    if (folder / "prints").exists():
        yield Program(group, str(folder), sources, prints=(folder / "prints").read_text())
    elif "runs" in expect:
        # The other files stand in for AMD's runtime.
        named = [folder / "in" / name for name in expect["runs"] if name.endswith(".cu")]
        yield Program(group, str(folder), named, prints=expect.get("prints"))
    elif len(sources) == 1 and "void wrong();" in (text := sources[0].read_text("latin-1")):
        calls = " && ".join(f"passes({it})" for it in re.findall(r"__global__ void (\w+)", text))
        handle, driver = tempfile.mkstemp(".cu", dir=scratch)
        with open(handle, "w") as file:
            file.write(f'#include "{sources[0].resolve()}"{DRIVER}')
            file.write(f"int main() {{ return !({calls}); }}\n")
        yield Program(group, str(folder), [Path(driver)])


def programs(cases: list[Path], scratch: Path) -> Iterator[Program]:
    """The slowest come first."""
    script = COMPAT / "ptx/arithmetic.py"
    generate(script, scratch / "arithmetic.cu")
    flags, judge = (*WITH_HELPERS, f"-I{scratch}"), (sys.executable, "-B", str(script))
    main = COMPAT / "ptx/arithmetic_main.hip"
    yield Program("value tests", str(script), [main], flags, judge=judge)
    for name in VALUE_TESTS:
        yield Program("value tests", str(COMPAT / name), [COMPAT / name], WITH_HELPERS)
    for source in sorted(KERNELS.glob("*.cu")):
        yield Program("kernels", str(source), [source])
    mma = generate(KERNELS / "mma.py", scratch / "mma.cu")
    yield Program("kernels", str(KERNELS / "mma.py"), [mma], ("-std=c++17", f"-I{KERNELS}"))
    for group, folders in (("fixtures", sorted(Path("fixtures").iterdir())), ("cases", cases)):
        for folder in folders:
            yield from of_folder(group, folder, scratch)


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def outcome(program: Program, binary: Path) -> tuple[str, str]:
    """A verdict, and what the compiler or the program said."""
    text = "".join(source.read_text("latin-1") for source in program.sources)
    libraries = [f"-l{name}" for header, name in LIBRARIES.items() if f"<{header}>" in text]
    built = run([*NVCC, *program.flags, *map(str, program.sources), *libraries, "-o", str(binary)])
    if built.returncode:
        return "not built", built.stderr[:3000]
    done = run([*program.judge, "timeout", "40", str(binary)])
    said = done.stdout + done.stderr
    if done.returncode:
        return "failed", f"{said}exit status {done.returncode}"
    if program.prints is not None and done.stdout.strip() != program.prints.strip():
        return "failed", f"{said}instead of\n{program.prints}"
    return "passed", said if program.prints is None else ""


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--match", default="", help="only the programs whose path this regex finds")
    options = parser.parse_args()
    for folder in options.cases:
        if not folder.exists():
            parser.error(f"{folder} does not exist")

    counts: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        every = programs(options.cases, Path(scratch))
        chosen = [it for it in every if re.search(options.match, it.name)]
        if not chosen:
            parser.error("no program matches")
        binaries = (Path(scratch, str(number)) for number in range(len(chosen)))
        outcomes = pool.map(outcome, chosen, binaries)
        for program, (verdict, said) in zip(chosen, outcomes, strict=True):
            counts.setdefault(program.group, Counter())[verdict] += 1
            print(f"{verdict}: {program.name}", *said.splitlines(), sep="\n    ", flush=True)
    for group, count in counts.items():
        print(f"{group}: {count['passed']} of {count.total()} passed")
    return int(any(count["passed"] < count.total() for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
