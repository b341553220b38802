"""What the PTX manual says that each arithmetic instruction computes, in unbounded numbers."""

import math
import operator
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product

INTS = ["u16", "u32", "u64", "s16", "s32", "s64"]
ANY_INTS = ["u8", "s8", *INTS]
LONGS = ["u32", "s32", "u64", "s64"]
WORDS = ["u32", "s32"]
BITS = ["b16", "b32", "b64"]
REALS = ["f32", "f64"]
# The bits of the significand, and the highest exponent.
FORMATS = {"f16": (11, 15), "bf16": (8, 127), "f32": (24, 127), "f64": (53, 1023)}


@dataclass
class Case:
    text: str  # an opcode, or whole lines that write %0
    types: list  # of the result, then of each source
    meaning: object  # gives None where the manual leaves the result open


def width(kind):
    return 32 if kind.endswith("x2") else int(kind.lstrip("busf"))


def decode(kind, bits):
    bits %= 1 << width(kind)
    if kind.endswith("x2"):
        return decode(kind[:-2], bits), decode(kind[:-2], bits >> 16)
    if kind == "bf16":
        return decode("f32", bits << 16)
    if kind in FORMATS:
        code = {"f16": "<e", "f32": "<f", "f64": "<d"}[kind]
        return struct.unpack(code, bits.to_bytes(width(kind) // 8, "little"))[0]
    return bits - (bits >> width(kind) - 1 << width(kind)) if kind[0] == "s" else bits


def nearest(kind, exact, rounding=round):
    """Rounds once; by default with ties to even."""
    if isinstance(exact, float) and (exact == 0 or not math.isfinite(exact)):
        return exact
    digits, highest = FORMATS[kind]
    size = abs(Fraction(exact))
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent -= size < Fraction(2) ** exponent
    step = Fraction(2) ** (max(exponent, 1 - highest) - digits + 1)
    rounded = abs(rounding(Fraction(exact) / step)) * step
    result = math.inf if rounded >= 2 ** (highest + 1) else float(rounded)
    return -result if exact < 0 else result


def exactly(formula, *values):
    """Zeros, infinities and NaN follow Python's floats, which have IEEE's rules for them."""
    if all(map(math.isfinite, values)):
        return formula(*map(Fraction, values)) or formula(*values) * 0.0
    return formula(*(v if v == 0 or not math.isfinite(v) else math.copysign(1, v) for v in values))


def clamp(kind, value):
    size = 1 << width(kind)
    lowest = -size // 2 if kind[0] == "s" else 0
    return max(lowest, min(value, lowest + size - 1))


def from_bits(bits):
    return sum(bit << i for i, bit in enumerate(bits))


def bfe(kind, a, b, c):
    msb, pos, length = width(kind) - 1, b & 255, c & 255
    sign = a >> min(pos + length - 1, msb) & 1 if kind[0] == "s" and length else 0
    return from_bits(
        a >> pos + i & 1 if i < length and pos + i <= msb else sign for i in range(msb + 1)
    )


def bfi(a, b, c, d):
    pos, length = c & 255, d & 255
    return from_bits((a >> i - pos if pos <= i < pos + length else b >> i) & 1 for i in range(64))


def bfind(a):
    return (~a if a < 0 else a).bit_length() - 1


def limited(mode, count):
    return min(count, 32) if mode == "clamp" else count % 32


def prmt(a, b, c):
    source = (b << 32 | a).to_bytes(8, "little")
    nibbles = [c >> 4 * i & 15 for i in range(4)]
    picked = [(255 if source[n - 8] > 127 else 0) if n > 7 else source[n] for n in nibbles]
    return int.from_bytes(bytes(picked), "little")


def lop3(table, a, b, c):
    return from_bits(
        table >> (a >> i & 1) * 4 + (b >> i & 1) * 2 + (c >> i & 1) & 1 for i in range(32)
    )


def parts(kind, bits, word):
    return [decode(kind[0] + str(bits), word >> at) for at in range(0, 32, bits)]


def dot(left, right):
    return sum(map(operator.mul, left, right))


def bit_cases() -> Iterator[Case]:
    for t in BITS:
        for name, meaning in [("and", operator.and_), ("or", operator.or_), ("xor", operator.xor)]:
            yield Case(f"{name}.{t}", [t] * 3, meaning)
        yield Case(f"not.{t}", [t] * 2, operator.invert)
        yield Case(f"cnot.{t}", [t] * 2, operator.not_)
        yield Case(f"shl.{t}", [t, t, "u32"], lambda a, n: a << min(n, 99))
    for t in BITS + INTS:
        yield Case(f"shr.{t}", [t, t, "u32"], operator.rshift)
    for t in BITS[1:]:
        yield Case(f"popc.{t}", ["u32", t], int.bit_count)
        yield Case(f"clz.{t}", ["u32", t], lambda a, t=t: width(t) - a.bit_length())
        yield Case(f"brev.{t}", [t, t], lambda a, t=t: int(f"{a:0{width(t)}b}"[::-1], 2))
        yield Case(f"bfi.{t}", [t, t, t, "u32", "u32"], bfi)
    for t in LONGS:
        yield Case(f"bfe.{t}", [t, t, "u32", "u32"], partial(bfe, t))
        yield Case(f"bfind.{t}", ["u32", t], bfind)
        yield Case(
            f"bfind.shiftamt.{t}",
            ["u32", t],
            lambda a, t=t: -1 if bfind(a) < 0 else width(t) - 1 - bfind(a),
        )
    for mode in ["clamp", "wrap"]:
        count, u = partial(limited, mode), ["u32"] * 4
        yield Case(f"shf.l.{mode}.b32", u, lambda a, b, c, n=count: b << n(c) | a >> 32 - n(c))
        yield Case(f"shf.r.{mode}.b32", u, lambda a, b, c, n=count: b << 32 - n(c) | a >> n(c))
        yield Case(
            f"bmsk.{mode}.b32",
            u[1:],
            lambda a, b, n=count: from_bits(n(a) <= i < n(a) + n(b) for i in range(32)),
        )
        yield Case(f"vshl.u32.u32.u32.{mode}.add", u, lambda a, b, c, n=count: (a << n(b)) + c)
        yield Case(f"vshr.u32.u32.u32.{mode}.add", u, lambda a, b, c, n=count: (a >> n(b)) + c)
        for t in WORDS:
            yield Case(
                f"szext.{mode}.{t}",
                u[1:],
                lambda a, b, n=count, t=t: n(b) and decode(f"{t[0]}{n(b)}", a),
            )
    yield Case("prmt.b32", ["b32"] * 4, prmt)
    for table in [0x00, 0x1A, 0x96, 0xCA, 0xE8, 0xFF, *(1 << i for i in range(8))]:
        yield Case(f"lop3.b32 %0, %1, %2, %3, {table:#x};", ["b32"] * 4, partial(lop3, table))
    yield Case("mov.b32 %0, {%1, %2};", ["b32", "b16", "b16"], lambda a, b: b << 16 | a)
    yield Case("mov.b64 %0, {%1, %2};", ["b64", "b32", "b32"], lambda a, b: b << 32 | a)
    yield Case("mov.b64 {_, %0}, %1;", ["b32", "b64"], lambda a: a >> 32)
    yield Case("mov.b32 {%0, _}, %1;", ["b16", "b32"], lambda a: a)
    for t, part in [("b32", "b8"), ("b64", "b16")]:
        turn = f"{{ .reg .{part} p<4>; mov.{t} {{p0, p1, p2, p3}}, %1; mov.{t} %0, {{p1, p2, p3, p0}}; }}"
        yield Case(turn, [t, t], lambda a, p=part: a >> width(p) | a << 3 * width(p))


def toward_zero(a, b):
    return math.trunc(Fraction(a, b))


def integer_cases() -> Iterator[Case]:
    for t in INTS:
        for name, meaning in [
            ("add", operator.add),
            ("sub", operator.sub),
            ("min", min),
            ("max", max),
            ("mul.lo", operator.mul),
            ("mul.hi", lambda a, b, t=t: a * b >> width(t)),
            ("div", lambda a, b: toward_zero(a, b) if b else None),
            ("rem", lambda a, b: a - b * toward_zero(a, b) if b else None),
        ]:
            yield Case(f"{name}.{t}", [t] * 3, meaning)
        yield Case(f"mad.lo.{t}", [t] * 4, lambda a, b, c: a * b + c)
        yield Case(f"mad.hi.{t}", [t] * 4, lambda a, b, c, t=t: (a * b >> width(t)) + c)
        yield Case(f"sad.{t}", [t] * 4, lambda a, b, c: abs(a - b) + c)
        if t[0] == "s":
            yield Case(f"neg.{t}", [t] * 2, operator.neg)
            yield Case(f"abs.{t}", [t] * 2, abs)
        if width(t) < 64:
            wide = f"{t[0]}{2 * width(t)}"
            yield Case(f"mul.wide.{t}", [wide, t, t], operator.mul)
            yield Case(f"mad.wide.{t}", [wide, t, t, wide], lambda a, b, c: a * b + c)
    yield Case("add.sat.s32", ["s32"] * 3, lambda a, b: clamp("s32", a + b))
    yield Case("sub.sat.s32", ["s32"] * 3, lambda a, b: clamp("s32", a - b))
    for t, (half, drop) in product(WORDS, [("lo", 0), ("hi", 16)]):
        low = partial(decode, f"{t[0]}24")
        yield Case(f"mul24.{half}.{t}", [t] * 3, lambda a, b, f=low, n=drop: f(a) * f(b) >> n)
        yield Case(
            f"mad24.{half}.{t}", [t] * 4, lambda a, b, c, f=low, n=drop: (f(a) * f(b) >> n) + c
        )
    u = ["u32"] * 4
    for s, t in product(WORDS, WORDS):
        yield Case(
            f"dp4a.{s}.{t}", u, lambda a, b, c, s=s, t=t: dot(parts(s, 8, a), parts(t, 8, b)) + c
        )
        yield Case(
            f"dp2a.lo.{s}.{t}",
            u,
            lambda a, b, c, s=s, t=t: dot(parts(s, 16, a), parts(t, 8, b)) + c,
        )
        yield Case(
            f"dp2a.hi.{s}.{t}",
            u,
            lambda a, b, c, s=s, t=t: dot(parts(s, 16, a), parts(t, 8, b)[2:]) + c,
        )
        yield Case(f"vadd.u32.{s}.{t}.add", ["u32", s, t, "u32"], lambda a, b, c: a + b + c)
        yield Case(f"vsub.s32.{s}.{t}.add", ["s32", s, t, "s32"], lambda a, b, c: a - b + c)
    yield Case(
        "vabsdiff4.u32.u32.u32.add",
        u,
        lambda a, b, c: sum(map(abs, map(operator.sub, parts("u", 8, a), parts("u", 8, b)))) + c,
    )
    for to, source in product(ANY_INTS, ANY_INTS):
        # A byte's register is wider, and is filled as the byte's type says.
        held = to[0] + str(max(width(to), 16))
        yield Case(f"cvt.{to}.{source}", [held, source], partial(decode, to))
        if any(clamp(to, edge) != edge for edge in (clamp(source, -(2**64)), clamp(source, 2**64))):
            yield Case(f"cvt.sat.{to}.{source}", [held, source], partial(clamp, to))


def carry_cases() -> Iterator[Case]:
    """The top word of a sum of three words, whose lower two are given."""
    for t in LONGS:
        n, words = width(t), [f"u{width(t)}"] * 5
        for name, meaning in [("add", operator.add), ("sub", operator.sub)]:
            chain = f"{{ .reg .{t} t; {name}.cc.{t} t, %1, %3; {name}c.cc.{t} t, %2, %4; {name}c.{t} %0, t, 0; }}"
            yield Case(
                chain,
                words,
                lambda a, b, c, d, f=meaning, n=n: sum(
                    divmod(f(b << n | a, d << n | c) >> n, 1 << n)
                ),
            )

        def high(a, b, t=t):
            return (decode(t, a) * decode(t, b) >> width(t)) % (1 << width(t))

        chain = f"{{ .reg .{t} t; mad.lo.cc.{t} t, %1, %2, %3; madc.hi.cc.{t} t, %1, %2, %4; madc.lo.{t} %0, %1, %3, t; }}"
        yield Case(
            chain,
            words,
            lambda a, b, c, d, n=n, f=high: (
                a * c + sum(divmod(f(a, b) + d + (a * b % (1 << n) + c >> n), 1 << n))
            ),
        )


def comparison_cases() -> Iterator[Case]:
    ordered = {name: getattr(operator, name) for name in ["eq", "ne", "lt", "le", "gt", "ge"]}
    unsigned = dict(zip(["lo", "ls", "hi", "hs"], list(ordered.values())[2:], strict=True))
    real = {"nan": unordered, "num": lambda a, b: not unordered(a, b)}
    for name, test in ordered.items():
        real[name] = lambda a, b, f=test: not unordered(a, b) and f(a, b)
        real[name + "u"] = lambda a, b, f=test: unordered(a, b) or f(a, b)
    for t, tests in [
        ("s16", ordered),
        ("s64", ordered),
        ("u32", ordered | unsigned),
        ("f32", real),
        ("f64", real),
    ]:
        for name, test in tests.items():
            yield Case(
                f"{{ .reg .pred p; setp.{name}.{t} p, %1, %2; selp.u32 %0, 1, 0, p; }}",
                ["u32", t, t],
                test,
            )
    yield Case("set.lt.u32.f32", ["u32", "f32", "f32"], lambda a, b: -(a < b))
    yield Case("set.ge.f32.s32", ["f32", "s32", "s32"], lambda a, b: float(a >= b))
    yield Case("slct.u64.s32", ["u64", "u64", "u64", "s32"], lambda a, b, c: a if c >= 0 else b)
    yield Case("slct.u32.f32", ["u32", "u32", "u32", "f32"], lambda a, b, c: a if c >= 0 else b)
    start = "{ .reg .pred p, q, r; setp.lt.s32 p|q, %1, %2;"
    end = "mov.s32 %0, 0; @r mov.s32 %0, -1; }"
    for name, join in [("and", operator.and_), ("or", operator.or_), ("xor", operator.xor)]:
        for middle in [
            f"setp.gt.{name}.s32 r, %3, 0, !q;",
            f"setp.le.s32 r, %3, 0; not.pred r, r; mov.pred q, p; {name}.pred r, r, q;",
        ]:
            yield Case(
                f"{start} {middle} {end}", ["s32"] * 4, lambda a, b, c, f=join: -f(c > 0, a < b)
            )


def unordered(a, b):
    return math.isnan(a) or math.isnan(b)


def extreme(choose, a, b):
    if a == b == 0:
        return None  # the CPU's fmin, which stands in for the GPU's, does not order zeros
    return b if math.isnan(a) else a if math.isnan(b) else choose(a, b)


def divide(a, b):
    if b == 0:
        return a * math.copysign(math.inf, b)
    return exactly(operator.truediv, a, b)


def directed(kind, rounding, formula, *values):
    if not all(1e-9 < abs(value) < 1e9 for value in values):
        return None
    return nearest(kind, formula(*map(Fraction, values)), rounding) or None


def to_integer(to, source, rounding, a):
    if math.isnan(a):
        return 1 << width(to) - 1 if 64 in (width(to), width(source)) else 0
    return clamp(to, rounding(a) if math.isfinite(a) else a)


def float_cases() -> Iterator[Case]:
    formulas = [("add", operator.add, 2), ("sub", operator.sub, 2), ("mul", operator.mul, 2)]
    fused = ("fma", lambda a, b, c: a * b + c, 3)
    for name, formula, arity in [*formulas, fused]:
        for t in ["f16", *REALS]:
            yield Case(f"{name}.rn.{t}", [t] * (arity + 1), partial(exactly, formula))
        yield Case(
            f"{name}.rn.f16x2",
            ["f16x2"] * (arity + 1),
            lambda *pairs, f=formula: [exactly(f, *half) for half in zip(*pairs, strict=True)],
        )
    for t in REALS:
        yield Case(f"div.rn.{t}", [t] * 3, divide)
        yield Case(f"rcp.rn.{t}", [t] * 2, partial(divide, 1.0))
        yield Case(f"sqrt.rn.{t}", [t] * 2, lambda a: math.nan if a < 0 else math.sqrt(a))
        yield Case(f"neg.{t}", [t] * 2, operator.neg)
        yield Case(f"abs.{t}", [t] * 2, abs)
        yield Case(f"min.{t}", [t] * 3, partial(extreme, min))
        yield Case(f"max.{t}", [t] * 3, partial(extreme, max))
        yield Case(
            f"copysign.{t}", [t] * 3, lambda a, b: None if math.isnan(a) else math.copysign(b, a)
        )
        for mode, rounding in [
            ("rni", round),
            ("rzi", math.trunc),
            ("rmi", math.floor),
            ("rpi", math.ceil),
        ]:
            yield Case(
                f"cvt.{mode}.{t}.{t}",
                [t] * 2,
                lambda a, f=rounding: math.copysign(f(a), a) if math.isfinite(a) else a,
            )
            for to in ANY_INTS:
                yield Case(f"cvt.{mode}.{to}.{t}", [to, t], partial(to_integer, to, t, rounding))
        for source in ANY_INTS:
            yield Case(f"cvt.rn.{t}.{source}", [t, source], Fraction)
    # The helpers for these have tests of their own: here, that each modifier reaches the right one.
    for t, (mode, rounding) in product(
        REALS, [("rz", math.trunc), ("rm", math.floor), ("rp", math.ceil)]
    ):
        for name, formula, arity in [
            *formulas,
            ("div", operator.truediv, 2),
            ("rcp", lambda a: 1 / a, 1),
            fused,
        ]:
            yield Case(
                f"{name}.{mode}.{t}", [t] * (arity + 1), partial(directed, t, rounding, formula)
            )
    for narrow, wide in [("f32", "f64"), ("f16", "f32"), ("bf16", "f32")]:
        yield Case(f"cvt.rn.{narrow}.{wide}", [narrow, wide], float)
        yield Case(f"cvt.{wide}.{narrow}", [wide, narrow], float)
    for pair in ["f16x2", "bf16x2"]:
        yield Case(f"cvt.rn.{pair}.f32", [pair, "f32", "f32"], lambda a, b: [b, a])
    yield Case("cvt.sat.f32.f32", ["f32"] * 2, lambda a: min(a, 1.0) if a > 0 else 0.0)
    yield Case("mov.b32", ["f32", "u32"], partial(decode, "f32"))
    yield Case("mov.b64", ["f64", "s64"], partial(decode, "f64"))
    yield Case("mul.f32 %0, %1, 0f40400000;", ["f32"] * 2, lambda a: a * 3)
    yield Case("mul.f32 %0, %1, -2.5;", ["f32"] * 2, lambda a: a * -2.5)


def flush(kind, value):
    return value * 0.0 if abs(value) < 2.0 ** (1 - FORMATS[kind][1]) else value


def modified(opcode, kind, meaning):
    """Adds the opcode's rounding, `.ftz`, `.sat` and `.relu`, and works on each half of a pair."""
    modifiers, one = opcode.split("."), kind.removesuffix("x2")
    flushed = partial(flush, one) if "ftz" in modifiers else lambda value: value
    rounding = math.trunc if "rz" in modifiers else round

    def single(*values):
        exact = meaning(*map(flushed, values))
        result = nearest(one, exact, rounding)
        if "rz" in modifiers and math.isinf(result) and abs(exact) != math.inf:
            digits, highest = FORMATS[one]
            result = math.copysign((2 - 2.0 ** (1 - digits)) * 2.0**highest, result)
        result = flushed(result)
        if "sat" in modifiers:
            return min(result, 1.0) if result > 0 else 0.0
        return 0.0 if "relu" in modifiers and result <= 0 else result

    return single if one == kind else lambda *pairs: list(map(single, *pairs))


def ordered_extreme(choose, keeps_nan, a, b):
    if unordered(a, b):
        return math.nan if keeps_nan else b if math.isnan(a) else a
    return choose(a, b, key=lambda value: (value, math.copysign(1, value)))


def modified_cases() -> Iterator[Case]:
    def case(opcode, kind, arity, meaning):
        return Case(f"{opcode}.{kind}", [kind] * (arity + 1), modified(opcode, kind, meaning))

    for t in ["f16", "f16x2", "bf16", "bf16x2", "f32"]:
        flushes = [""] if t[0] == "b" else ["", ".ftz"]
        limits = [""] if t[0] == "b" else ["", ".sat"]
        roundings = ["rn", "rz"] if t == "f32" else ["rn"]
        for mode, ftz in product(roundings, flushes):
            for name, limit in product(["add", "sub", "mul"], limits):
                meaning = partial(exactly, getattr(operator, name))
                yield case(f"{name}.{mode}{ftz}{limit}", t, 2, meaning)
            for limit in limits + [".relu"] * (t != "f32"):
                meaning = partial(exactly, lambda a, b, c: a * b + c)
                yield case(f"fma.{mode}{ftz}{limit}", t, 3, meaning)
        for ftz in flushes:
            yield case(f"neg{ftz}", t, 1, operator.neg)
            yield case(f"abs{ftz}", t, 1, abs)
            for choose, nan in product([min, max], [".NaN"] if t == "f32" else ["", ".NaN"]):
                meaning = partial(ordered_extreme, choose, nan)
                yield case(f"{choose.__name__}{ftz}{nan}", t, 2, meaning)
    yield case("div.rz.ftz", "f32", 2, divide)
    yield case("rcp.rz.ftz", "f32", 1, partial(divide, 1.0))
    # The product is a tie, which an addend far below a double's last bit decides.
    for sign, result in [(0, 0x3FC5), (0x8000, 0x3FC4)]:
        text = f"{{ .reg .b16 a, b, c; mov.b16 a, 0x3fc0; mov.b16 b, 0x3f83; mov.b16 c, {sign | 1}; fma.rn.bf16 %0, a, b, c; }}"
        yield Case(text, ["b16", "b16"], lambda _, bits=result: bits)


def half_cases() -> Iterator[Case]:
    for t, mode in product(["f16", "bf16"], ["rn", "rz"]):
        for opcode in [f"cvt.{mode}", f"cvt.{mode}.relu"]:
            narrow = modified(opcode, t, float)
            yield Case(f"{opcode}.{t}.f32", [t, "f32"], narrow)
            yield Case(
                f"{opcode}.{t}x2.f32", [f"{t}x2", "f32", "f32"], lambda a, b, f=narrow: [f(b), f(a)]
            )
        for source in [*(ANY_INTS if t == "f16" else INTS), "f64"]:
            yield Case(f"cvt.{mode}.{t}.{source}", [t, source], modified(mode, t, lambda a: a))
    tests = {"ge": operator.ge, "neu": operator.ne}
    for t, (name, test) in product(["f16", "bf16"], tests.items()):
        pair = f"{t}x2"
        text = f"{{ .reg .pred p; setp.{name}.{t} p, %1, %2; selp.u32 %0, 1, 0, p; }}"
        yield Case(text, ["u32", t, t], test)
        yield Case(f"set.{name}.u32.{t}", ["u32", t, t], lambda a, b, f=test: -f(a, b))
        for opcode in [f"set.{name}", f"set.{name}.ftz"] if t == "f16" else [f"set.{name}"]:
            ones = modified(opcode, pair, test)
            yield Case(f"{opcode}.{pair}.{pair}", [pair] * 3, ones)
            yield Case(
                f"{opcode}.u32.{pair}",
                ["u32", pair, pair],
                lambda a, b, f=ones: int(dot(f(a, b), [0xFFFF, 0xFFFF0000])),
            )
    yield Case("set.lt.f16.f16", ["f16"] * 3, lambda a, b: float(a < b))


def packed(kind, a, b, c=0):
    size = 1 << width(kind)
    return (c * size + clamp(kind, a) % size) * size + clamp(kind, b) % size


def pack_cases() -> Iterator[Case]:
    for t in ["u16", "s16"]:
        yield Case(f"cvt.pack.sat.{t}.s32", ["u32", "s32", "s32"], partial(packed, t))
    for t in ["u8", "s8", "u4", "s4", "u2", "s2"]:
        yield Case(f"cvt.pack.sat.{t}.s32.b32", ["u32", "s32", "s32", "b32"], partial(packed, t))


CASES = [
    *bit_cases(),
    *integer_cases(),
    *carry_cases(),
    *comparison_cases(),
    *float_cases(),
    *modified_cases(),
    *half_cases(),
    *pack_cases(),
]
