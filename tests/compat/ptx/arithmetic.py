"""Checks ported PTX against manual.py.

arithmetic.py           prints a CUDA file with an asm statement for each case
arithmetic.py COMMAND   feeds operands to COMMAND, which runs that file's port, and compares
"""

import itertools
import math
import random
import struct
import subprocess
import sys

from manual import CASES, FORMATS, decode, nearest, width

SAMPLES = 600
EDGE_REALS = [
    0,
    0.5,
    1,
    1.5,
    2.5,
    127.5,
    255.5,
    65504,
    65520,
    2**31,
    2**32,
    2**63,
    2**64,
    1e-7,
    1e-40,
    math.inf,
]


def register(kind):
    """The C++ type and the constraint."""
    if kind in ("f32", "f64"):
        return {"f32": ("float", "f"), "f64": ("double", "d")}[kind]
    name, letter = {32: ("int", "r"), 64: ("long long", "l")}.get(width(kind), ("short", "h"))
    return (name if kind[0] == "s" else f"unsigned {name}"), letter


def print_statements():
    print("#include <cuda_runtime.h>\n#include <string.h>")
    print(
        "template <class T> __device__ T get(unsigned long long* at) { T t; memcpy(&t, at, sizeof t); return t; }"
    )
    print("__global__ void compute(unsigned long long* cells, unsigned count) {")
    print("  const unsigned trial = blockIdx.x * blockDim.x + threadIdx.x;")
    print("  unsigned long long* const io = cells + 5 * trial + 1;")
    print("  if (trial < count) switch (io[-1]) {")
    for number, case in enumerate(CASES):
        (result, letter), *sources = map(register, case.types)
        operands = ", ".join(f"%{i}" for i in range(len(case.types)))
        text = case.text if ";" in case.text else f"{case.text} {operands};"
        inputs = ", ".join(f'"{c}"(get<{name}>(io + {i}))' for i, (name, c) in enumerate(sources))
        statement = f'asm("{text}" : "={letter}"(d) : {inputs});'
        print(f"    case {number}: {{ {result} d; {statement} memcpy(io, &d, sizeof d); break; }}")
    print("  }\n}")


def edges(kind):
    size = width(kind)
    if kind.endswith("x2"):
        halves = edges(kind[:-2])
        return [high << 16 | low for low, high in zip(halves, halves[3:] + halves[:3], strict=True)]
    if kind in FORMATS:
        code, drop = {"f16": ("<e", 0), "bf16": ("<f", 16), "f32": ("<f", 0), "f64": ("<d", 0)}[
            kind
        ]
        reals = [
            nearest(kind, float(x)) * sign for x in [*EDGE_REALS, math.nan] for sign in (1, -1)
        ]
        ties = [0x3F808000, 0x3F818000, 0x3F801000, 0x3F803000] if kind == "f32" else []
        return [int.from_bytes(struct.pack(code, x), "little") >> drop for x in reals] + ties
    small = [
        0,
        1,
        2,
        7,
        8,
        15,
        16,
        24,
        31,
        32,
        33,
        63,
        64,
        127,
        128,
        255,
        256,
        260,
        1 << 23,
        -1,
        -2,
        -128,
        -129,
    ]
    return [x % (1 << size) for x in [*small, 1 << size - 1, (1 << size - 1) - 1]]


def operands_for(case, chance):
    kinds = case.types[1:]
    pools = [edges(kind) for kind in kinds]
    if len(kinds) <= 2:
        yield from itertools.product(*pools)
    for _ in range(SAMPLES):
        yield [
            chance.choice(pool)
            if chance.random() < 0.6
            else quiet(kind, chance.getrandbits(width(kind)))
            for kind, pool in zip(kinds, pools, strict=True)
        ]


def quiet(kind, bits):
    """The simulator's minimum treats a signalling NaN in a way of its own."""
    return (
        bits | 1 << FORMATS[kind][0] - 2
        if kind in FORMATS and math.isnan(decode(kind, bits))
        else bits
    )


def agrees(kind, bits, expected):
    if kind.endswith("x2"):
        return all(agrees(kind[:-2], bits >> 16 * i, half) for i, half in enumerate(expected))
    if kind in FORMATS:
        return repr(decode(kind, bits)) == repr(nearest(kind, expected))
    return decode(kind, bits) == decode(kind, expected)


def check(program):
    chance = random.Random(1)
    trials = [
        (number, given) for number, case in enumerate(CASES) for given in operands_for(case, chance)
    ]
    lines = "".join(
        f"{number} {' '.join(map(str, [*given, 0, 0, 0][:4]))}\n" for number, given in trials
    )
    answers = subprocess.run(
        program, input=lines, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.split()
    checks, failures = 0, {}
    for (number, given), answer in zip(trials, answers, strict=True):
        case = CASES[number]
        values = list(map(decode, case.types[1:], given))
        expected = case.meaning(*values)
        if expected is not None:
            checks += 1
            if not agrees(case.types[0], int(answer), expected):
                failures[case.text] = (
                    f"of {values} gave {decode(case.types[0], int(answer))}, not {expected}"
                )
    for text, failure in failures.items():
        print(text, failure)
    print(
        f"PTX arithmetic: {len(CASES)} statements, {checks} checks, {len(failures)} statements failed"
    )
    return bool(failures)


if __name__ == "__main__":
    sys.exit(check(sys.argv[1:]) if sys.argv[1:] else print_statements())
