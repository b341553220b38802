#!/usr/bin/env python3
"""Counts the instructions that a GEMM executes on the simulator, by each way of multiplying.

It fails if the matrix units do not halve the count of the shuffles. Needs hip-sdk and gpu-sim.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COST = Path(__file__).resolve().parents[2] / "tests/cost"


def executed(source: Path, *flags: str) -> int:
    program = source.with_suffix(".out")
    compile_it = ["hip-sdk", "hipcc", "-std=c++17", "-O3", "-w", "--offload-arch=gfx942", *flags]
    subprocess.run([*compile_it, source, "-o", program], check=True)
    settings = {**os.environ, "GPU_SIM_STATS": "1", "GPU_SIM_STRICT": "1", "GPU_SIM_POISON": "1"}
    said = subprocess.run(
        ["gpu-sim", "run", program], env=settings, capture_output=True, text=True, check=True
    ).stderr
    count = re.search(r"(\d+) (wave )?instructions", said)
    if not count:
        sys.exit(f"the simulator printed no count: {said}")
    return int(count[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hipify", default="hipify-rs")
    parser.add_argument(
        "--rocwmma", type=Path, help="rocWMMA's folder of headers, to count its GEMM too"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copy(COST / "gemm.cu", scratch))
        subprocess.run([args.hipify, "--write", "--quiet", "--deny", "error", scratch], check=True)
        units, shuffles = executed(source), executed(source, "-DHIPIFY_NO_MATRIX_UNITS")
        print(
            f"matrix units: {units}; shuffles: {shuffles}, which is {shuffles / units:.1f} times as many"
        )
        if args.rocwmma:
            own = executed(source, "-DWITH_ROCWMMA", f"-I{args.rocwmma}")
            print(f"rocWMMA: {own}; the port executes {units / own:.1f} times as many")
    sys.exit(2 * units > shuffles)


if __name__ == "__main__":
    main()
