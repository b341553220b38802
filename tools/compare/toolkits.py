"""Gives a source to clang, with the headers of one toolkit or the other."""

import shutil
import subprocess
import tempfile
import textwrap
import tomllib
from pathlib import Path

SDK = Path(__file__).resolve().parent.parent / "sdk"
CLANG = [str(SDK / "hip-sdk"), "clang++-21", "-x", "c++", "-std=c++17", "-w", "-ferror-limit=0"]
# The headers that a host compiler can read, each with its twin.
HEADERS = {
    "cuda_runtime.h": "hip/hip_runtime.h",
    "cuda.h": "hip/hip_runtime.h",
    "nvrtc.h": "hip/hiprtc.h",
    "cublas_v2.h": "hipblas/hipblas.h",
    "cublasLt.h": "hipblaslt/hipblaslt.h",
    "cusparse.h": "hipsparse/hipsparse.h",
    "cusolverDn.h": "hipsolver/hipsolver.h",
    "cufftXt.h": "hipfft/hipfftXt.h",
    "curand.h": "hiprand/hiprand.h",
    "cudnn.h": "miopen/miopen.h",
    "nccl.h": "rccl/rccl.h",
}


def cuda_include() -> Path:
    root = subprocess.run([SDK / "cuda-sdk", "root"], capture_output=True, text=True, check=True)
    return Path(root.stdout.strip(), "targets/x86_64-linux/include")


def installed_headers() -> dict[str, str]:
    include = cuda_include()
    return {header: twin for header, twin in HEADERS.items() if (include / header).exists()}


def clang(source: str, flags: list[str]) -> str:
    """What it prints. Errors pass, since a probe of a name that is no type gives one."""
    done = subprocess.run(
        [*CLANG, *flags, "-"], input=source, capture_output=True, text=True, check=False
    )
    if not done.stdout:
        raise SystemExit(f"{done.stderr}clang gave nothing; are both SDKs installed?")
    return done.stdout


def includes(headers: list[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def under_cuda(source: str, flags: list[str]) -> str:
    # hip-sdk's compiler sees the temporary folder, and not the other SDK.
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(cuda_include(), scratch, dirs_exist_ok=True)
        return clang(includes(list(installed_headers())) + source, [f"-I{scratch}", *flags])


def under_hip(source: str, flags: list[str]) -> str:
    defines = ["-D__HIP_PLATFORM_AMD__", "-DHIPBLAS_V2"]
    return clang(includes(list(installed_headers().values())) + source, [*defines, *flags])


def targets(section: str) -> dict[str, str]:
    """What each key of a section becomes, by the tables of the libraries."""
    tables = (tomllib.loads(path.read_text()) for path in sorted(Path("mappings").glob("*.toml")))
    rows = {key: row for table in tables for key, row in table.get(section, {}).items()}
    return {key: row if isinstance(row, str) else row.get("hip", "") for key, row in rows.items()}


def listed(names: set[str]) -> str:
    """The lines of a TOML array."""
    items = " ".join(f'"{name}",' for name in sorted(names))
    return textwrap.fill(items, 100, initial_indent="  ", subsequent_indent="  ") + "\n"
