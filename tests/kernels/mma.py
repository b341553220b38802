"""Prints a CUDA program that checks each form of mma.sync against the PTX manual's layouts."""

import itertools

BITS = {
    "f16": 16,
    "bf16": 16,
    "tf32": 32,
    "e4m3": 8,
    "e5m2": 8,
    "s8": 8,
    "u8": 8,
    "s4": 4,
    "u4": 4,
    "b1": 1,
    "f64": 64,
    "f32": 32,
    "s32": 32,
}


def forms():
    for k, (total, item) in itertools.product(
        (8, 16), (("f16", "f16"), ("f32", "f16"), ("f32", "bf16"))
    ):
        yield 16, k, total, item, item, "", ""
    for k in (4, 8):
        yield 16, k, "f32", "tf32", "tf32", "", ""
    for k, total, a, b in (
        (32, "f32", "e4m3", "e5m2"),
        (32, "f32", "e5m2", "e4m3"),
        (16, "f16", "e4m3", "e4m3"),
    ):
        yield 16, k, total, a, b, "", ""
    yield 8, 4, "f64", "f64", "f64", "", ""
    for m, k in ((8, 16), (16, 16), (16, 32)):
        for a, b, limit in (
            ("s8", "s8", ""),
            ("s8", "s8", ".satfinite"),
            ("u8", "s8", ""),
            ("u8", "u8", ""),
        ):
            yield m, k, "s32", a, b, limit, ""
        yield m, 2 * k, "s32", "s4", "u4", "", ""
        for operation in ("and", "xor"):
            yield m, 8 * k, "s32", "b1", "b1", "", f".{operation}.popc"


def kernel(number, opcode, counts, is_wide):
    d, a, b = counts
    places = iter(range(99))
    lists = [
        "{" + ", ".join(f"%{next(places)}" for _ in range(count)) + "}" for count in (d, a, b, d)
    ]
    letter, view = ("d", "(double&)") if is_wide else ("r", "(unsigned&)")
    if ".f32" in opcode:
        sums = "f", "(float&)"
    else:
        sums = letter, view
    outputs = ", ".join(f'"={sums[0]}"({sums[1]}own.d[{n}])' for n in range(d))
    inputs = [
        f'"{letter}"({view}own.{name}[{n}])'
        for name, count in (("a", a), ("b", b))
        for n in range(count)
    ]
    inputs += [f'"{sums[0]}"({sums[1]}own.c[{n}])' for n in range(d)]
    return (
        f"__global__ void form_{number}(Lane* lanes, unsigned working) {{\n"
        "  if (!(working >> threadIdx.x / 32 & 1)) return;\n  Lane& own = lanes[threadIdx.x];\n"
        f'  asm("{opcode} {", ".join(lists)};" : {outputs} : {", ".join(inputs)});\n}}'
    )


def main():
    print('#include "mma_reference.h"')
    calls = []
    for number, (m, k, total, a, b, limit, tail) in enumerate(forms()):
        opcode = f"mma.sync.aligned.m{m}n8k{k}.row.col{limit}.{total}.{a}.{b}.{total}{tail}"
        word = 64 if a == "f64" else 32
        counts = (
            m * 8 * BITS[total] // 32 // word,
            m * k * BITS[a] // 32 // word,
            8 * k * BITS[b] // 32 // word,
        )
        print(kernel(number, opcode, counts, word == 64))
        calls.append(
            f'  check(form_{number}, "{opcode}", {m}, {k}, {total.upper()}, {a.upper()}, {b.upper()});'
        )
    for number, (total, a, b) in enumerate(
        itertools.product(("f16", "f32"), *[("row", "col")] * 2), 100
    ):
        opcode = f"mma.sync.aligned.m8n8k4.{a}.{b}.{total}.f16.f16.{total}"
        print(kernel(number, opcode, (BITS[total] // 4, 2, 2), False))
        calls.append(
            f'  check_quads(form_{number}, "{opcode}", {total.upper()}, {int(a == "row")}, {int(b == "row")});'
        )
    print("int main() {", *calls, "  return verdict();\n}", sep="\n")


main()
