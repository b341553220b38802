"""The expressions whose values are compared, and what CUDA gives or states for each."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from tools.compare.operands import parts, rows
from tools.probes.declarations import Declaration


def everywhere(*_: float) -> bool:
    return True


@dataclass(frozen=True)
class Probe:
    """The operands are called a, b, c and d."""

    result: str
    operands: tuple[str, ...]
    expression: str
    # Host code with CUDA's answer, for a function that CUDA has only on the device.
    stated: str = ""
    # How far an answer may be off: in units of the last place, or else absolutely.
    ulps: int = 0
    slack: float = 0
    # The parts of the result are one complex number, whose larger part sets the last place.
    is_one_number: bool = False
    # Where CUDA defines the result.
    domain: Callable[..., bool] = everywhere

    def rows(self) -> list[bytes]:
        return rows(self.operands, self.domain)

    def __str__(self) -> str:
        return f"{self.result} ({', '.join(self.operands)}): {self.expression}"


def moderate(*values: float) -> bool:
    return all(not math.isfinite(it) or it == 0 or 1e-15 < abs(it) < 1e15 for it in values)


TINY = 5e-324  # As a slack, this allows only for the other zero.
SIGNS = {"add": "x + y", "sub": "x - y", "mul": "x * y", "div": "x / y"}
# R is the type of the result, and ... the operands.
STATED = {
    **{
        rf"__[fd]{name}_(r.)": rf"under<R>(\1, [](R x, R y) {{ return {text}; }}, a, b)"
        for name, text in SIGNS.items()
    },
    r"__[fd]rcp_(r.)": r"under<R>(\1, [](R x) { return 1 / x; }, a)",
    r"__[fd]sqrt_(r.)": r"under<R>(\1, [](R x) { return std::sqrt(x); }, a)",
    r"__fmaf?(?:_ieee)?_(r.)": r"under<R>(\1, [](R x, R y, R z) { return std::fma(x, y, z); }, ...)",
    r"__frsqrt_rn": "1 / sqrtl(a)",
    r"__\w+2u?(?:short|int|ll)_(r.)": r"to_integer<R>(\1, a)",
    r"__\w+2(?:float|double)_(r.)": r"under<R>(\1, [](long double x) { return R(x); }, a)",
    r"__\w+2bfloat16_(r.)": r"__float2bfloat16_\1(under<float>(\1, [](long double x) { return float(x); }, a))",
    r"__\w+_as_\w+": "same_bits<R>(a)",
    r"__double2hiint": "same_bits<long long>(a) >> 32",
    r"__double2loint": "same_bits<long long>(a)",
    r"__hiloint2double": "same_bits<R>(joined(b, a))",
    r"h2?rcp": "in_double([](double x) { return 1 / x; }, a)",
    r"h2?(ceil|cos|exp\d*|floor|log\d*|rint|r?sqrt|sin|tanh|trunc)(?:_approx)?": r"in_double([](double x) { return \1(x); }, a)",
    r"__hfma2?": "in_double([](auto... x) { return std::fma(x...); }, a, b, c)",
    r"__hfma2?_sat": "in_double([](auto... x) { return unit(std::fma(x...)); }, a, b, c)",
    r"__hfma2?_relu": "in_double([](auto... x) { return relu(std::fma(x...)); }, a, b, c)",
    r"__hcmadd": "complex_fma(a, b, c)",
    r"__(cos|sin|tan|tanh|exp|exp10|log|log2|log10|pow)f": r"\1f(...)",
    r"(?:__)?fdividef?": "a / b",
    r"__saturatef": "unit(a)",
    r"norm[34]df?": "length(...)",
    r"(?:rnorm[34]d|rhypot)f?": "1 / length(...)",
    r"cyl_bessel_i([01])f?": r"(\1 && std::signbit(a) ? -1 : 1) * std::cyl_bessel_il(\1, std::fmin(std::fabs(a), 80))",
    r"__brev(?:ll)?": "reversed(a)",
    r"__clz(ll|)": r"a ? __builtin_clz\1(a) : 8 * sizeof a",
    r"__ffs(ll|)": r"__builtin_ffs\1(a)",
    r"__popc(?:ll)?": "__builtin_popcountll(a)",
    r"__byte_perm": "permuted(a, b, c)",
    r"__funnelshift_l": "joined(a, b) << (c & 31) >> 32",
    r"__funnelshift_lc": "joined(a, b) << std::min(c, 32u) >> 32",
    r"__funnelshift_r": "joined(a, b) >> (c & 31)",
    r"__funnelshift_rc": "joined(a, b) >> std::min(c, 32u)",
    r"__u?hadd": "(0ll + a + b) >> 1",
    r"__u?rhadd": "(1ll + a + b) >> 1",
    r"__u?sad": "llabs(0ll + a - b) + c",
    r"__u?mul24": "1ll * (R(1u * a << 8) >> 8) * (R(1u * b << 8) >> 8)",
    r"__u?mul(?:64)?hi": "(unsigned __int128)a * b >> 8 * sizeof a",
}
EXACT = (
    r"(l*abs|ceil|copysign|fabs|fdim|floor|fma|fmax|fmin|fmod|i?logb|ldexp|l*rint|l*round|u?l*max"
    r"|u?l*min|nearbyint|nextafter|remainder|scalbl?n|sqrt|trunc)f?|h2?(ceil|floor|rint|trunc)"
    r"|is\w+|signbit|make_\w+|__\w+"
)
# The last match holds. The bounds are those of the programming guide, with room for the host's error.
BOUNDS: dict[str, dict[str, object]] = {
    r"\w+": {"ulps": 16},
    r"h2?\w+(?<!ypot)(?<!ypotf)": {"ulps": 2},
    EXACT: {"ulps": 0},
    r"__hfma\w*|__hcmadd|__h2?div": {"ulps": 1},
    r"__(cos|sin)f": {"slack": 1e-6, "domain": lambda a: abs(a) <= math.pi},
    r"__tanf": {"slack": 1e-5, "domain": lambda a: abs(a) <= 1},
    r"__(tanh|exp|exp10|log|log2|log10)f": {"ulps": 256, "slack": 1e-6},
    r"__powf": {"ulps": 512, "domain": lambda a, b: 1e-3 < a < 1e3 and abs(b) < 10},
    r"__fdividef": {"ulps": 2, "domain": moderate},
    r"l+(rint|round)f?": {"domain": lambda a: abs(a) < 2.0**63},
    r"lgammaf?": {"slack": 1e-5},
    r"[jy][01]f?": {"slack": 2.2e-6},
    r"[jy]nf?": {"slack": 2.2e-6, "ulps": 128, "domain": lambda n, _: 0 <= n <= 40},
    r"cyl_bessel_i\w+": {"domain": lambda a: abs(a) < 80},
    # CUDA does not state the sign of these zeros.
    r"(sinpi|cospi|tgamma|normcdfinv)f?": {"slack": TINY},
    # The host's library may give either zero, and so does CUDA's host code for these two.
    r"__h(min|max)2?_nan": {"slack": TINY},
    r"f?(min|max)f?": {"domain": lambda a, b: a != 0 or b != 0},
}
# These write through a pointer, so each of their results has a probe of its own.
THROUGH_POINTERS = [
    ("R", "[&] { int e; return frexp#(a, &e); }()"),
    ("int", "[&] { int e; frexp#(a, &e); return isfinite(a) ? e : 0; }()"),
    ("R", "[&] { R whole; return modf#(a, &whole); }()"),
    ("R", "[&] { R whole; modf#(a, &whole); return whole; }()"),
    ("R", "[&] { int q; return remquo#(a, b, &q); }()"),
    ("int", "[&] { int q; const R r = remquo#(a, b, &q); return r == r ? q % 8 : 0; }()"),
    *(
        ("R", f"[&] {{ R s, c; {name}#(a, &s, &c); return {part}; }}()")
        for name in ("sincos", "sincospi")
        for part in "sc"
    ),
]
INTEGERS = [
    "char",
    *(
        f"{sign} {size}"
        for sign in ("signed", "unsigned")
        for size in ("char", "short", "int", "long", "long long")
    ),
]


def of_function(function: Declaration, on_host: bool) -> Probe | None:
    types = (function.result, *function.parameters)
    if not function.parameters or not all(map(parts, types)):
        return None
    names = ", ".join("abcd"[: len(function.parameters)])
    probe = Probe(function.result, function.parameters, f"{function.name}({names})")
    if re.fullmatch("__(isinf|signbit)f?", function.name):  # True is any number but zero.
        probe = replace(probe, expression=f"{probe.expression} != 0")
    for pattern, bounds in BOUNDS.items():
        if re.fullmatch(pattern, function.name):
            probe = replace(probe, **bounds)  # type: ignore[arg-type]
    if on_host:
        return probe
    for pattern, text in STATED.items():
        if found := re.fullmatch(pattern, function.name):
            return replace(probe, stated=re.sub(r"(?<=[( ])\.\.\.", names, found.expand(text)))
    return None


def of_pointers() -> Iterator[Probe]:
    for (real, suffix), (result, text) in itertools.product(
        (("float", "f"), ("double", "")), THROUGH_POINTERS
    ):
        operands = (real,) * (1 + ("a, b" in text))
        text = text.replace("#", suffix).replace("R", real)
        ulps, slack = 16 * ("sincos" in text), TINY * ("sincospi" in text)
        yield Probe(result.replace("R", real), operands, text, ulps=ulps, slack=slack)


def of_halves(one: str, two: str) -> Iterator[Probe]:
    for name in (one, two):
        for sign in "+-*/":
            yield Probe(name, (name, name), f"a {sign} b", ulps=sign == "/")
            yield Probe(name, (name, name), f"a {sign}= b", ulps=sign == "/")
        for sign in ("==", "!=", "<", "<=", ">", ">="):
            yield Probe("bool", (name, name), f"a {sign} b")
        for text in ("+a", "-a", "++a", "--a", "a++", "(a++, a)", "(a--, a)"):
            yield Probe(name, (name,), text)
    yield Probe(two, (one, one), f"{two}(a, b)")
    for other in ["float", "double", *INTEGERS]:
        if "char" not in other:
            yield Probe(one, (other,), f"{one}(a)")
        if "char" not in other and not other.endswith("ed long"):
            yield Probe(one, (other,), f"[&] {{ {one} r; r = a; return r; }}()")
        yield Probe(other, (one,), f"({other})a")
    yield Probe("bool", (one,), "(bool)a")


def of_fp8(name: str) -> Iterator[Probe]:
    one, two, four = (f"__nv_fp8{width}_{name}" for width in ("", "x2", "x4"))
    for other in ["__half", "__nv_bfloat16", "float", "double", *INTEGERS]:
        yield Probe(one, (other,), f"{one}(a)")
        yield Probe(other, (one,), f"static_cast<{other}>(a)")
    yield Probe("bool", (one,), "(bool)a")
    yield from (Probe(two, (it,), f"{two}(a)") for it in ("__half2", "__nv_bfloat162"))
    yield from (Probe(four, (it, it), f"{four}(a, b)") for it in ("__half2", "__nv_bfloat162"))
    for packed, width in ((two, 2), (four, 4)):
        yield from (Probe(packed, (f"{it}{width}",), f"{packed}(a)") for it in ("float", "double"))
        yield Probe(f"float{width}", (packed,), f"static_cast<float{width}>(a)")
    yield Probe("__half2", (two,), "static_cast<__half2>(a)")
    kind = f"__NV_{name.upper()}"
    yield Probe("__half", (one,), f"__half(__nv_cvt_fp8_to_halfraw(a.__x, {kind}))")
    yield Probe("__half2", (two,), f"__half2(__nv_cvt_fp8x2_to_halfraw2(a.__x, {kind}))")
    stems = {"float": "float", "double": "double", "halfraw": "__half"}
    for (stem, source), mode in itertools.product(
        (stems | {"bfloat16raw": "__nv_bfloat16"}).items(), ("__NV_NOSAT", "__NV_SATFINITE")
    ):
        for result, call, given in (
            (one, f"{stem}_to_fp8", source),
            (two, f"{stem}2_to_fp8x2", f"{source}2"),
        ):
            text = f"[&] {{ {result} r; r.__x = __nv_cvt_{call}(a, {mode}, {kind}); return r; }}()"
            yield Probe(result, (given,), text)


def of_fp4() -> Iterator[Probe]:
    """A value of these types is given and compared as its bits."""
    for name, mask in (("__nv_fp4_e2m1", 15), ("__nv_fp8_e8m0", 255)):
        made = f"[&] {{ {name} r; r.__x = a & {mask}; return r; }}()"
        for other in ["__half", "__nv_bfloat16", "float", "double", "int", "unsigned long long"]:
            yield Probe("unsigned char", (other,), f"{name}(a).__x")
            yield Probe(other, ("unsigned char",), f"static_cast<{other}>({made})")
    yield Probe("unsigned char", ("float2",), "__nv_fp4x2_e2m1(a).__x")
    yield Probe("unsigned short", ("float4",), "__nv_fp4x4_e2m1(a).__x")
    for mode in ("cudaRoundNearest", "cudaRoundZero"):
        yield Probe("unsigned char", ("float2",), f"__nv_cvt_float2_to_fp4x2(a, __NV_E2M1, {mode})")
    for mode in ("cudaRoundPosInf", "cudaRoundZero"):
        yield Probe("unsigned char", ("float",), f"__nv_cvt_float_to_e8m0(a, __NV_NOSAT, {mode})")
    yield Probe("__half2", ("unsigned char",), "__half2(__nv_cvt_fp4x2_to_halfraw2(a, __NV_E2M1))")


def of_complex(name: str, real: str, suffix: str) -> Iterator[Probe]:
    yield Probe(name, (real, real), f"make_{name}(a, b)")
    yield Probe(name, (name,), f"cuConj{suffix}(a)")
    yield from (Probe(real, (name,), f"cuC{it}{suffix}(a)") for it in ("real", "imag"))
    yield Probe(real, (name,), f"cuCabs{suffix}(a)", ulps=4)
    yield from (Probe(name, (name, name), f"cuC{it}{suffix}(a, b)") for it in ("add", "sub"))
    # Both compilers may fuse these, and the parts of a result may cancel.
    for call, count in (("mul", 2), ("div", 2), ("fma", 3)):
        text = f"cuC{call}{suffix}({', '.join('abc'[:count])})"
        yield Probe(name, (name,) * count, text, ulps=64, domain=moderate, is_one_number=True)


def of_types() -> Iterator[Probe]:
    """Operators, conversions and constructors, and the functions that no scanned header declares."""
    yield from of_pointers()
    yield from of_halves("__half", "__half2")
    yield from of_halves("__nv_bfloat16", "__nv_bfloat162")
    yield Probe("__half", ("__nv_bfloat16",), "__half(a)")
    yield Probe("__nv_bfloat16", ("__half",), "__nv_bfloat16(a)")
    yield from of_fp8("e4m3")
    yield from of_fp8("e5m2")
    yield from of_fp4()
    yield from of_complex("cuFloatComplex", "float", "f")
    yield from of_complex("cuDoubleComplex", "double", "")
    yield Probe("cuFloatComplex", ("cuDoubleComplex",), "cuComplexDoubleToFloat(a)")
    yield Probe("cuDoubleComplex", ("cuFloatComplex",), "cuComplexFloatToDouble(a)")
    elements = {
        f"{prefix}{size.replace(' ', '')}": f"{sign} {size}"
        for prefix, sign in (("", "signed"), ("u", "unsigned"))
        for size in ("char", "short", "int", "long", "long long")
    }
    for (stem, element), width in itertools.product(
        (elements | {"float": "float", "double": "double"}).items(), range(1, 5)
    ):
        names = ", ".join("abcd"[:width])
        yield Probe(f"{stem}{width}", (element,) * width, f"make_{stem}{width}({names})")
