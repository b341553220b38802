"""Tells whether two translations differ only as docs/switching.md says that they do."""

import difflib
import re
from collections.abc import Iterator

RUNTIME = '#include "hip/hip_runtime.h"\n'
BOM = "\ufeff"


def as_python_reads(text: str) -> str:
    return re.sub("\r\n?", "\n", text).replace(BOM, "")


def without_first_include(text: str) -> str:
    return re.sub(rf"\A(// !!!.*\n)?{re.escape(RUNTIME)}", r"\1", text)


# Each takes out of both texts what a row of the table lets differ.
WHOLE_TEXT = {
    "bytes": as_python_reads,
    "runtime-include": without_first_include,
}

# A row, and what the peer's lines and ours look like under it. Apart from the `leeway`, which is
# taken out of both, the lines must be equal.
MATH = r"(?:ceil|floor|exp|log|pow|fabs|fmod|remainder|frexp|max|min)\("
LINES = [
    ("library-headers", r"hip\w+\.h|roc\w+\.h", r"(\w+)/\1", r"\b(?:hip|roc)\w+/"),
    ("library-headers", r"<hiprand_\w+\.h>", "<hiprand/hiprand_kernel.h>", "<.*>"),
    ("empty-include", r'include (<>|"")', "hip_runtime", r"hip/hip_runtime\.h"),
    ("namesakes", r"\w/\w+/\w+\.h|-hip/", r"[/-]\w+\.h", r"[\w/-]+\.h"),
    ("launch-forms", r"dim3\((\{[^})]*|[^)]*/\*[^*)]*)\)", r"dim3\(", r"\)"),
    # The peer takes in the tokens before the kernel, or the next `(` if no arguments follow.
    ("launch-forms", r"hipLaunchKernelGGL\(\((\S|\s\w*\()", "<<<|GGL", r"(?s).+"),
    ("launch-forms", r"^#define.*hipLaunchKernelGGL", r">>>$", r"(?s).+"),
    ("launch-forms", r"^[^(]*\)", r"\(", r"\("),
    # The peer breaks a grid in braces, and makes a statement of a launch that is returned.
    ("launch-forms", r"<<<.*\{", r"dim3\{", r"(?s).+"),
    ("launch-forms", r"return ?hipLaunchKernelGGL", r"return .*<<<", r"(?s).+"),
    ("launch-forms", r"GGL.* //", r"GGL.* //", r" "),
    # After a `<` in the configuration, PyTorch miscounts its items.
    ("launch-forms", r"GGL.*<.*, 0", "GGL", ", 0"),
    # hipify-perl leaves some launches.
    ("launch-forms", "<<<", "GGL", r"hipLaunchKernelGGL|HIP_KERNEL_NAME|, 0|[<>(),\s]"),
    ("followed-includes", r'\.inl"', r'_hip\.inl"', "_hip"),
    ("inside-words", "<rocblas_float_complex.h>", "<hip/hip_complex.h>", "<.*>"),
    ("wrapped-arguments", r"void\*>\([\w:]+<[^>]*\),", r"void\*>\(", r"\)"),
    ("host-math", f"::{MATH}", f"std::{MATH}", rf"(?:::)?(?:std)?::(?={MATH})"),
]


def explain(theirs: str, ours: str) -> Iterator[tuple[str | None, str]]:
    """Yields each difference: the row that allows it, or None, and its lines."""
    for name, strip in WHOLE_TEXT.items():
        if len(theirs) - len(strip(theirs)) != len(ours) - len(strip(ours)):
            yield name, ""
        theirs, ours = strip(theirs), strip(ours)
    if theirs == ours:
        return
    old, new = theirs.splitlines(keepends=True), ours.splitlines(keepends=True)
    if len(old) == len(new):
        pairs = list(zip(old, new, strict=True))
    else:
        opcodes = difflib.SequenceMatcher(None, old, new).get_opcodes()
        pairs = [("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in opcodes]
    for their_lines, our_lines in pairs:
        if their_lines != our_lines:
            yield row_for(their_lines, our_lines), f"-{their_lines}+{our_lines}"


def row_for(theirs: str, ours: str) -> str | None:
    for name, their_shape, our_shape, leeway in LINES:
        fits = re.search(their_shape, theirs) and re.search(our_shape, ours)
        if fits and re.sub(leeway, "", theirs) == re.sub(leeway, "", ours):
            return name
    return None
