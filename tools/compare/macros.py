"""Tests, in a port, for each macro of CUDA's that code may test, and sees what becomes of the test.

A test is equal if it holds as written, mended if it holds once ported, and otherwise must get a
finding. With --write, the macros that have none get a row in mappings/tested.toml; build again to
take those in. Run it from the project's root, with both SDKs installed:

    python3 -m tools.compare.macros --hipify target/release/hipify-rs
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path

from tools.compare import toolkits

TABLE = Path("mappings/tested.toml")
HEADING = """\
# Written by tools/compare/macros.py. CUDA defines these macros, and nothing in a port does.
format = 1
library = "preprocessor"

[roles]
cuda_macro = [
"""
DEVICE_HEADERS = [
    "cuda_fp16.h",
    "cuda_bf16.h",
    "cuda_fp8.h",
    "cuComplex.h",
    "math_constants.h",
    "cooperative_groups.h",
    "curand_kernel.h",
    "cuda_profiler_api.h",
    "cub/version.cuh",
    "thrust/version.h",
]
# A header's own workings, and names that other libraries define as well.
PRIVATE = re.compile(r"/(crt|cuda|nv|cooperative_groups|detail)/|\.hpp$")
# These stand for a function, and nobody tests for one so.
ALIAS = re.compile(r"#define (__cudaCDP|cu\w+ .*(_v\d|_API_PT))")
OWN_NAME = re.compile(r"(?i)_*(cu|nv|nccl|thrust)|.*_H(PP)?_*$")


def preprocessed(source: Path, *flags: str) -> str:
    nvcc = [str(toolkits.SDK / "cuda-sdk"), "nvcc", "-std=c++17", "-arch=sm_80", "-E", *flags]
    return subprocess.run([*nvcc, source], capture_output=True, text=True, check=True).stdout


def macros_of(source: Path) -> list[str]:
    """Those without parameters that nvcc or a public header leaves defined."""
    include, file = str(toolkits.cuda_include().resolve()), ""
    names: set[str] = set()
    for line in preprocessed(source, "-Xcompiler=-dD").splitlines():
        if marker := re.match(r'# \d+ "(.*)"', line):
            file = marker[1] if marker[1].startswith("<") else str(Path(marker[1]).resolve())
        elif removed := re.match(r"#undef (\w+)", line):
            names.discard(removed[1])
        elif (added := re.match(r"#define (\w+)( |$)", line)) and not ALIAS.match(line):
            is_public = file.startswith(include) and not PRIVATE.search(file[len(include) :])
            if (is_public or file == "<command-line>") and OWN_NAME.match(added[1]):
                names.add(added[1])
    return sorted(names)


def outcomes(hipify: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "tests.cu")
        prelude = toolkits.includes([*toolkits.installed_headers(), *DEVICE_HEADERS])
        source.write_text(prelude)
        names = macros_of(source)
        tests = (f"#ifdef {name}\nint holds_{at};\n#endif\n" for at, name in enumerate(names))
        source.write_text(prelude + "".join(tests))
        command = [hipify, "--write", "--format=short", scratch]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        lines = source.read_text().splitlines()
        hipcc = [
            str(toolkits.SDK / "hip-sdk"),
            "hipcc",
            "--offload-arch=gfx942",
            "--cuda-device-only",
        ]
        built = subprocess.run([*hipcc, "-w", "-E", source], stdout=subprocess.PIPE, check=True)
    holding = set(map(int, re.findall(rb"holds_(\d+)", built.stdout)))
    after_findings = (lines[int(it)] for it in re.findall(r"tests\.cu:(\d+):\d+: [ew]", said))
    reported = set(map(int, re.findall(r"holds_(\d+)", " ".join(after_findings))))

    def outcome(at: int, name: str) -> str:
        if at in holding:
            return "equal" if f"#ifdef {name}" in lines else "mended"
        return "reported" if at in reported else "SILENT"

    return {name: outcome(at, name) for at, name in enumerate(names)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hipify", default="hipify-rs", metavar="PROGRAM")
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()

    found = outcomes(options.hipify)
    silent = [name for name, outcome in found.items() if outcome == "SILENT"]
    if options.write:
        listed = tomllib.loads(TABLE.read_text())["roles"]["cuda_macro"] if TABLE.exists() else []
        kept = [name for name in listed if found.get(name) == "reported"]
        TABLE.write_text(HEADING + toolkits.listed({*kept, *silent}) + "]\n")
    counts = Counter(found.values())
    for name in silent:
        print(f"SILENT: {name}")
    print(f"{len(found)} macros:", ", ".join(f"{n} {it}" for it, n in counts.most_common()))
    return 1 if silent or not found else 0


if __name__ == "__main__":
    sys.exit(main())
