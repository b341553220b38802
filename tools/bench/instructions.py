#!/usr/bin/env python3
"""Counts the instructions that one wave executes for each operation of tests/cost/, once ported.

It fails if a sum over a warp costs more than rocPRIM's over 32 lanes or takes two trips through the
LDS unit, or if an operation that the GPU has as one instruction costs more than that and a constant.
Needs hip-sdk and gpu-sim installed.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
HIPCC = [str(ROOT / "tools/sdk/hip-sdk"), "hipcc", "-std=c++17", "-O3", "--offload-arch=gfx942"]
SINGLE = [
    "prmt_constant",
    "byte_perm_constant",
    "ptx_dp4a",
    "dp4a",
    "vadd2",
    "vaddss2",
    "vmaxs2",
    "vsadu4",
]


def counts(program: Path, name: str) -> tuple[int, int]:
    """All instructions, and those for LDS and permutes."""
    said = subprocess.run(
        [ROOT / "tools/gpu-sim/gpu-sim", "run", program, name],
        env=os.environ | {"GPU_SIM_STATS": "1"},
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    total, permutes = re.findall(r"(\d+) (?:wave instructions|LDS)", said)
    return int(total), int(permutes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hipify", default="hipify-rs", metavar="PROGRAM")
    hipify = parser.parse_args().hipify
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        port = Path(scratch, "port")
        subprocess.run([hipify, "--quiet", "--out-dir", port, ROOT / "tests/cost"], check=True)
        for source in (port / "operations.cu", port / "rocprim.hip"):
            program = source.with_suffix("")
            subprocess.run([*HIPCC, source, "-o", program], check=True)
            for name in re.findall(r"OPERATION\((\w+)", source.read_text()):
                found[name] = counts(program, name)

    frame, _ = found.pop("nothing")
    failed = False
    print(f"{'operation':20} instructions  LDS and permute")
    for name, (total, permutes) in found.items():
        reference = found.get(f"{name.partition('_')[0]}_rocprim")
        is_dear = total - frame > 2 if name in SINGLE else False
        if reference and "rocprim" not in name:
            is_dear = total > reference[0] or permutes > 1
        failed |= is_dear
        print(f"{name:20} {total - frame:12} {permutes:16}{'  too many' * is_dear}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
