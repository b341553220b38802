"""Compares the values of CUDA's numeric functions and operators with those of their ports.

nvcc's host code gives CUDA's answer, from the expression itself or from what the manuals state.
The port runs on the simulator, and on the host where CUDA has the expression there too.
Run it from the project's root, with both SDKs and gpu-sim installed:

    python3 -m tools.compare.values --hipify target/release/hipify-rs

With --on-nvidia it checks those answers instead, against a GPU. That needs only nvcc on the PATH.
"""

import argparse
import math
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tools.compare import expressions, operands
from tools.compare.expressions import Probe
from tools.compare.operands import SLOT
from tools.probes import declarations

HERE = Path(__file__).resolve().parent
NVCC = [str(HERE.parent / "sdk/cuda-sdk"), "nvcc", "-std=c++17", "-w", "-arch=sm_90"]
HIPCC = [str(HERE.parent / "sdk/hip-sdk"), "hipcc", "-std=c++17", "-w", "--offload-arch=gfx942"]
OWN_NVCC = ["nvcc", "-std=c++17", "-w"]
EXACT_HOST = "-Xcompiler=-frounding-math,-ffp-contract=off"
SIMULATOR = [str(HERE.parent / "gpu-sim/gpu-sim"), "run"]
PROBES_IN_UNIT = 400

Request = tuple[int, bool]  # A probe's number, and whether it runs on the device.


def line_of(number: int, probe: Probe, is_oracle: bool) -> str:
    parameters = ", ".join(f"{name} {it}" for name, it in zip(probe.operands, "abcd", strict=False))
    values = ", ".join(f"operand<{name}>(row, {at})" for at, name in enumerate(probe.operands))
    side = "" if is_oracle else "__device__" if probe.stated else "__host__ __device__"
    value = is_oracle and probe.stated or probe.expression
    macros = ["ON_HOST"] * (is_oracle or not probe.stated) + ["ON_DEVICE"] * (not is_oracle)
    runs = " ".join(f"{macro}({number}, probe_{number}({values}))" for macro in macros)
    body = f"using R = {probe.result}; return {value};"
    return f"{side} {probe.result} probe_{number}({parameters}) {{ {body} }} {runs}\n"


def write_unit(folder: Path, probes: dict[int, Probe], is_oracle: bool = False) -> Path:
    folder.mkdir()
    for header in ("harness.h", "stated.h")[: 1 + is_oracle]:
        shutil.copy(HERE / header, folder)
    lines = [line_of(number, probe, is_oracle) for number, probe in probes.items()]
    unit = folder / "unit.cu"
    unit.write_text(f'#include "{header}"\n' + "".join(lines))
    return unit


def probes_named(output: str, unit: Path, level: str) -> set[int]:
    lines = unit.read_text().splitlines()
    named = (lines[int(it) - 1] for it in re.findall(rf"unit\.cu:(\d+):\d+: (?:{level})", output))
    return {int(number) for line in named for number in re.findall(r"probe_(\d+)", line)}


def build_what_compiles(unit: Path) -> set[int]:
    """Builds the unit less the probes that do not compile, which it returns."""
    failed: set[int] = set()
    command = [*HIPCC, "-O1", "-ferror-limit=0", str(unit), "-o", str(unit.with_suffix(""))]
    while (done := subprocess.run(command, capture_output=True, text=True, check=False)).returncode:
        blamed = probes_named(done.stderr, unit, "error|note: in instantiation|note: called by")
        # The linker names a function, and not a line.
        blamed |= set(map(int, re.findall(r"\((?:probe|host|device)_(\d+)\(", done.stderr)))
        if not blamed - failed:
            sys.exit(f"{done.stderr}{unit} fails outside its probes")
        failed |= blamed
        lines = unit.read_text().splitlines(keepends=True)
        numbers = (set(map(int, re.findall(r"probe_(\d+)", line))) for line in lines)
        unit.write_text("".join(it for it, n in zip(lines, numbers, strict=True) if not n & blamed))
    return failed


def answers(
    command: list[str], requests: list[Request], probes: dict[int, Probe]
) -> dict[Request, bytes | str]:
    """The results for each request, or why the program stopped at it."""
    found: dict[Request, bytes | str] = {}
    while pending := [request for request in requests if request not in found]:
        tables = [probes[number].rows() for number, _ in pending]
        given = b"".join(
            struct.pack("III", *request, len(rows)) + b"".join(rows)
            for request, rows in zip(pending, tables, strict=True)
        )
        done = subprocess.run(
            ["timeout", "120", *command], input=given, capture_output=True, check=False
        )
        start = 0
        for request, rows in zip(pending, tables, strict=True):
            end = start + SLOT * len(rows)
            if end > len(done.stdout):
                found[request] = f"stops with {done.returncode}: {done.stderr.decode()[-200:]}"
                break
            found[request], start = done.stdout[start:end], end
    return found


def agrees(probe: Probe, number: operands.Number, found: float, wanted: float, size: float) -> bool:
    if not number.fraction_bits or math.isnan(found) or math.isnan(wanted):
        return repr(found) == repr(wanted)
    if found == wanted:
        return math.copysign(1, found) == math.copysign(1, wanted) or probe.slack > 0
    exponent = max(math.frexp(size)[1] - 1 if size else -math.inf, 1 - number.bias)
    allowed = max(probe.ulps * 2.0 ** (exponent - number.fraction_bits), probe.slack)
    return abs(found - wanted) <= allowed


def difference(probe: Probe, found: bytes | str, wanted: bytes | str) -> str:
    """The first operands for which the results differ, and how many such there are."""
    if isinstance(found, str) or isinstance(wanted, str):
        return str(found if isinstance(found, str) else wanted)
    faults = []
    for index, row in enumerate(probe.rows()):
        slots = [it[index * SLOT : (index + 1) * SLOT] for it in (found, wanted)]
        if slots[0] == slots[1]:
            continue
        ours, theirs = (operands.decode(probe.result, slot) for slot in slots)
        sizes = (
            [max(filter(math.isfinite, [0, *theirs]), key=abs)] * 2
            if probe.is_one_number
            else theirs
        )
        pairs = zip(operands.parts(probe.result), ours, theirs, sizes, strict=True)
        if not all(agrees(probe, *pair) for pair in pairs):
            given = operands.values(probe.operands, row)
            faults.append(f"{given} gives {ours}, and in CUDA {theirs}")
    return f"{faults[0]} ({len(faults)} such)" if faults else ""


def faults_of(
    unit: Path, probes: dict[int, Probe], wanted: dict[Request, bytes | str]
) -> dict[int, str]:
    faults = dict.fromkeys(build_what_compiles(unit), "does not compile")
    requests = [
        (number, is_for_device)
        for number, probe in probes.items()
        for is_for_device in (False, True)
        if number not in faults and (is_for_device or not probe.stated)
    ]
    results = answers([*SIMULATOR, str(unit.with_suffix(""))], requests, probes)
    for (number, is_for_device), found in results.items():
        if fault := difference(probes[number], found, wanted[number, False]):
            faults[number] = f"on the {'device' if is_for_device else 'host'} {fault}"
    return faults


def cuda_answers(
    nvcc: list[str], folder: Path, probes: dict[int, Probe], is_oracle: bool
) -> dict[Request, bytes | str]:
    """What the oracle gives on the host, or else the unported expressions on a GPU."""
    unit = write_unit(folder, probes, is_oracle)
    program = unit.with_suffix("")
    subprocess.run([*nvcc, EXACT_HOST, unit, "-o", program], check=True)
    return answers([str(program)], [(it, not is_oracle) for it in probes], probes)


def compare_with_gpu(probes: dict[int, Probe]) -> dict[int, str]:
    nvcc = [*OWN_NVCC, "-arch=native"]
    with tempfile.TemporaryDirectory() as scratch:
        ours = cuda_answers(nvcc, Path(scratch, "oracle"), probes, is_oracle=True)
        real = cuda_answers(nvcc, Path(scratch, "gpu"), probes, is_oracle=False)
    for (number, _), answer in real.items():
        if isinstance(answer, str):
            sys.exit(f"{probes[number]}\n    on the GPU {answer}")
    faults = {at: difference(it, ours[at, False], real[at, True]) for at, it in probes.items()}
    return {at: f"DIFFERS: the oracle {it}" if it else "equal" for at, it in faults.items()}


def compare(hipify: str, probes: dict[int, Probe], has_baseline: bool) -> dict[int, str]:
    with tempfile.TemporaryDirectory() as scratch:
        wanted = cuda_answers(NVCC, Path(scratch, "cuda"), probes, is_oracle=True)
        ported = write_unit(Path(scratch, "ported"), probes)
        command = [hipify, "--write", "--format=short", str(ported.parent)]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stderr
        reported = probes_named(said, ported, "error|warning")
        faults = faults_of(ported, probes, wanted)

        renamed_faults = {}
        if has_baseline:
            renamed = write_unit(Path(scratch, "renamed"), probes)
            files = list(renamed.parent.iterdir())
            # hipify-perl lacks this header, and takes another type of ROCm's for its twin.
            for file in files:
                text = file.read_text().replace("cuda_bf16.h", "hip/hip_bf16.h")
                file.write_text(re.sub(r"\b(__)?nv_bfloat16", "__hip_bfloat16", text))
            subprocess.run([hipify, "perl", "-inplace", *files], capture_output=True, check=True)
            renamed_faults = faults_of(renamed, probes, wanted)

    def outcome(number: int) -> str:
        if number in faults:
            return "reported" if number in reported else f"DIFFERS: {faults[number]}"
        return "mended" if number in renamed_faults else "equal"

    return {number: outcome(number) for number in probes}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--hipify", default="hipify-rs", metavar="PROGRAM")
    parser.add_argument("--match", default="", help="only the probes that this regex finds")
    parser.add_argument(
        "--baseline", action="store_true", help="count as mended what a mere renaming gets wrong"
    )
    parser.add_argument("--list", action="store_true", help="print every probe's outcome")
    parser.add_argument("--on-nvidia", action="store_true", help="check CUDA's answers on a GPU")
    options = parser.parse_args()

    declared = declarations.read(OWN_NVCC if options.on_nvidia else NVCC)
    on_host = {(it.name, it.parameters) for it in declared if it.on_host}
    functions = {
        it: expressions.of_function(it, (it.name, it.parameters) in on_host)
        for it in declared
        if not it.on_host
    }
    every = [*filter(None, functions.values()), *expressions.of_types()]
    probes = list(enumerate(it for it in every if re.search(options.match, str(it))))
    if not probes:
        parser.error("no probe matches")
    units = [dict(probes[at : at + PROBES_IN_UNIT]) for at in range(0, len(probes), PROBES_IN_UNIT)]
    outcomes: dict[int, str] = {}
    check = partial(compare, options.hipify, has_baseline=options.baseline)
    with ThreadPoolExecutor(os.cpu_count() if options.on_nvidia else 2) as pool:
        for found in pool.map(compare_with_gpu if options.on_nvidia else check, units):
            outcomes |= found

    for number, probe in probes:
        if options.list or outcomes[number].startswith("DIFFERS"):
            print(f"{probe}\n    {outcomes[number]}")
    if options.list:
        print("not compared:", *sorted({it.name for it, probe in functions.items() if not probe}))
    counts = Counter(outcome.partition(":")[0] for outcome in outcomes.values())
    print(f"{len(probes)} expressions:", ", ".join(f"{n} {it}" for it, n in counts.most_common()))
    return 1 if counts["DIFFERS"] else 0


if __name__ == "__main__":
    sys.exit(main())
