"""Reads the device functions that CUDA's headers declare, from nvcc's preprocessor output."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HEADERS = "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n"

# The public declarations; the .hpp files beside them hold definitions and internals.
DECLARING_HEADER = re.compile(
    r"/(math_functions|device_functions|device_double_functions|device_atomic_functions"
    r"|sm_\d+_(atomic_functions|intrinsics|rt)|cuda_fp16|cuda_bf16)\.h$"
)
# Warp functions have their own tests; the rest is nvcc's plumbing.
LEFT_OUT = re.compile(
    r"__(shfl|match|reduce)\w*|(__)?(all|any|ballot|uni)(_sync)?|__activemask|__syncwarp"
    r"|__nv_\w+|__internal_\w+|__\w+Atomic\w+|__pm\d|__cudaPush\w+|__half|operator"
)
LINE_MARKER = re.compile(r'# \d+ "([^"]*)"')
ATTRIBUTE = re.compile(r"__attribute__\s*\(\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)\)")
SPECIFIER = re.compile(r'\b(extern|static|inline|__inline__|constexpr)\b|"C(\+\+)?"')
FUNCTION = re.compile(r"([\w\s*]+?)\b(\w+)\s*\(([^()]*)\)\s*(noexcept.*|throw.*)?")
TYPE_WORDS = {"char", "short", "int", "long", "unsigned", "float", "double", "const"}


@dataclass(frozen=True, order=True)
class Declaration:
    name: str
    parameters: tuple[str, ...]
    result: str
    on_host: bool

    def __str__(self) -> str:
        side = "host" if self.on_host else "device"
        return f"{self.result} {self.name}({', '.join(self.parameters)}) on the {side}"


def parameter_type(parameter: str) -> str:
    """The type without the parameter's name, its default or a top-level const."""
    words = re.findall(r"\w+|\*", parameter.partition("=")[0])
    if words[-1] not in TYPE_WORDS | {"*"} and len([w for w in words if w != "const"]) > 1:
        words.pop()
    if words[-1] == "const":
        words.pop()
    return " ".join(words if "*" in words else [w for w in words if w != "const"])


def declared_in(statement: str) -> list[Declaration]:
    """What one statement declares: a function counts once for each side that can call it."""
    if "__attribute__((device))" not in statement or "template" in statement:
        return []
    bare = SPECIFIER.sub("", ATTRIBUTE.sub("", statement))
    function = FUNCTION.fullmatch(" ".join(bare.split()))
    if not function or LEFT_OUT.fullmatch(function[2]):
        return []
    listed = [p for p in function[3].split(",") if p.strip() not in ("", "void")]
    parameters = tuple(parameter_type(p) for p in listed)
    if "long double" in parameters:  # Declared for both sides, but no GPU has the type.
        return []
    sides = [False, True] if "__attribute__((host))" in statement else [False]
    return [Declaration(function[2], parameters, function[1].strip(), side) for side in sides]


def parse(preprocessed: str) -> list[Declaration]:
    kept = []
    declaring = False
    for line in preprocessed.splitlines():
        if marker := LINE_MARKER.match(line):
            declaring = DECLARING_HEADER.search(marker[1]) is not None
        elif declaring and not line.startswith("#"):
            kept.append(line)
    text = re.sub(r'"(?:[^"\\]|\\.)*"', "", " ".join(kept))
    return sorted({found for part in re.split(r"[;{}]", text) for found in declared_in(part)})


def read(nvcc: list[str]) -> list[Declaration]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "headers.cu")
        source.write_text(HEADERS)
        command = [*nvcc, "-arch=sm_90", "-E", str(source)]
        return parse(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)
