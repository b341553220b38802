"""The types that a probe takes and gives: their edge values, random values and meanings."""

import functools
import itertools
import math
import random
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass

SLOT = 32
RANDOM_ROWS = 1500


@dataclass(frozen=True)
class Number:
    size: int
    is_signed: bool = True
    fraction_bits: int = 0  # Only floating-point types have any.

    @property
    def bias(self) -> int:
        return (1 << 8 * self.size - 2 - self.fraction_bits) - 1

    def decode(self, bits: int) -> float:
        negative = self.is_signed and bits >> 8 * self.size - 1
        if not self.fraction_bits:
            return bits - (negative << 8 * self.size)
        magnitude = bits & (1 << 8 * self.size - 1) - 1
        exponent, fraction = divmod(magnitude, 1 << self.fraction_bits)
        # E4M3 has no infinity, and one NaN of each sign.
        if exponent == 2 * self.bias + 1 and (self != E4M3 or fraction == 7):
            return math.nan if fraction else -math.inf if negative else math.inf
        digits = fraction + ((exponent > 0) << self.fraction_bits)
        value = math.ldexp(digits, max(exponent, 1) - self.bias - self.fraction_bits)
        return -value if negative else value

    def below(self, value: float) -> int:
        """The bits of a positive value, rounded towards zero."""
        exponent = min(max(math.frexp(value)[1] - 1, 1 - self.bias), self.bias + 1)
        digits = int(math.ldexp(value, self.fraction_bits - exponent))
        return min((exponent + self.bias - 1 << self.fraction_bits) + digits, self.infinity)

    @property
    def infinity(self) -> int:
        return 2 * self.bias + 1 << self.fraction_bits

    def edges(self) -> list[int]:
        top = 1 << 8 * self.size - 1
        if not self.fraction_bits:
            some = [0, 1, 2, 7, 31, 32, 33, 255, 257, 2049, 65519, 65520, 2**24 + 1, top - 1, top]
            return sorted({value * sign % (2 * top) for value in some for sign in (1, -1)})
        reals = [1e-23, 0.5, 1, 1.5, 2.5, 128, 256, 464, 32768, 61440, 2.0**31, 2.0**32, 2.0**63]
        nan = self.infinity | 1 << self.fraction_bits - 1
        ends = [0, 1, 1 << self.fraction_bits, self.infinity - 1, self.infinity, nan]
        return sorted(
            {bits | sign for bits in [*ends, *map(self.below, reals)] for sign in (0, top)}
        )

    def any(self, chance: random.Random) -> int:
        width = 8 * self.size
        bits = chance.getrandbits(width)
        if not self.fraction_bits:
            return (bits >> chance.randrange(width)) * chance.choice((1, -1)) % (1 << width)
        if chance.random() < 0.7:
            # Few digits give ties, and a small exponent keeps most functions in their range.
            bits = self.below(2 ** chance.uniform(-12, 12)) | chance.getrandbits(1) << width - 1
            bits &= -1 << chance.choice((0, chance.randrange(self.fraction_bits)))
        # Signalling NaNs are left out, since the simulator treats them as the host does.
        return bits | math.isnan(self.decode(bits)) << self.fraction_bits - 1


E4M3, E5M2 = Number(1, fraction_bits=3), Number(1, fraction_bits=2)
HALF, BFLOAT = Number(2, fraction_bits=10), Number(2, fraction_bits=7)
FLOAT, DOUBLE = Number(4, fraction_bits=23), Number(8, fraction_bits=52)
NAMED = {
    "bool": [Number(1, is_signed=False)],
    "float": [FLOAT],
    "double": [DOUBLE],
    "__half": [HALF],
    "__half2": [HALF] * 2,
    "__nv_bfloat16": [BFLOAT],
    "__nv_bfloat162": [BFLOAT] * 2,
    "cuFloatComplex": [FLOAT] * 2,
    "cuDoubleComplex": [DOUBLE] * 2,
} | {
    f"__nv_fp8{suffix}_{name}": [number] * count
    for suffix, count in (("", 1), ("x2", 2), ("x4", 4))
    for name, number in (("e4m3", E4M3), ("e5m2", E5M2))
}
INTEGER_SIZES = {"char": 1, "short": 2, "long": 8, "int": 4, "signed": 4}


@functools.cache
def parts(name: str) -> list[Number]:
    """The numbers that a type consists of; none for a type that probes do not handle."""
    if name in NAMED:
        return NAMED[name]
    if vector := re.fullmatch(r"(float|double|u?(?:char|short|int|long|longlong))([1-4])", name):
        return parts(re.sub("^u", "unsigned ", vector[1]).replace("gl", "g l")) * int(vector[2])
    if not re.fullmatch(r"((un)?signed|char|short|int|long| )+", name):
        return []
    size = next(size for word, size in INTEGER_SIZES.items() if word in name)
    return [Number(size, is_signed="unsigned" not in name)]


def decode(name: str, slot: bytes) -> list[float]:
    numbers = parts(name)
    code = {1: "B", 2: "H", 4: "I", 8: "Q"}[numbers[0].size]
    return list(map(Number.decode, numbers, struct.unpack_from(code * len(numbers), slot)))


def values(types: tuple[str, ...], row: bytes) -> list[float]:
    return [value for at, name in enumerate(types) for value in decode(name, row[at * SLOT :])]


@functools.cache
def rows(types: tuple[str, ...], domain: Callable[..., bool]) -> list[bytes]:
    """All pairs of edge values, some wider mixtures of them, and random values."""
    numbers = [number for name in types for number in parts(name)]
    chance = random.Random(" ".join(types))
    edges = [number.edges() for number in numbers]
    chosen = [list(row) for row in itertools.product(*edges)] if len(numbers) <= 2 else []
    for share in (0.9, 0.3, 0):
        chosen += [
            [
                chance.choice(some) if chance.random() < share else number.any(chance)
                for number, some in zip(numbers, edges, strict=True)
            ]
            for _ in range(RANDOM_ROWS // 3)
        ]

    def packed(row: list[int]) -> bytes:
        bits = iter(row)
        slots = (b"".join(next(bits).to_bytes(n.size, "little") for n in parts(t)) for t in types)
        return b"".join(slot.ljust(SLOT, b"\0") for slot in slots).ljust(4 * SLOT, b"\0")

    return [row for row in map(packed, chosen) if domain(*values(types, row))]
