"""Where the toolkits are, and what they declare."""

from dataclasses import dataclass
from pathlib import Path

from .bindings import read_releases
from .declarations import scan
from .declared import Declarations

_CUDA_HEADERS = """
    cuda_runtime.h cuda.h cudaProfiler.h cuda_profiler_api.h cudaGL.h cuda_gl_interop.h
    cudaEGL.h cuda_egl_interop.h cuda_occupancy.h math_constants.h cuComplex.h cuda_fp16.h
    cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h cublas_v2.h cublasLt.h cublasXt.h cusparse.h
    cusolverDn.h cusolverSp.h cusolverRf.h cusolverMg.h cusolverSp_LOWLEVEL_PREVIEW.h cufftXt.h
    curand_kernel.h curand_mtgp32_host.h nvrtc.h cudnn.h nccl.h nvtx3/nvToolsExtCuda.h
    nvtx3/nvToolsExtCudaRt.h nvtx3/nvToolsExtSync.h cub/cub.cuh
"""
# The next major release's. What both declare is taken from the older one.
_NEXT_CUDA_HEADERS = """
    cuda_runtime.h cuda.h cuda_fp8.h cuda_fp4.h cublas_v2.h cublasLt.h cusparse.h cusolverDn.h
    cufftXt.h nvrtc.h cutensor.h cusparseLt.h cufile.h nvml.h
"""
_CORE_HEADERS = ["hip/hip_runtime.h"]
_ROCM_HEADERS = """
    hip/hip_runtime.h hip/hip_gl_interop.h hip/hip_math_constants.h hip/hip_complex.h
    hip/hip_fp16.h hip/hip_bf16.h hip/hip_fp8.h hip/hiprtc.h hip/hip_cooperative_groups.h
    hipblas/hipblas.h hipblaslt/hipblaslt.h hipsparse/hipsparse.h hipsolver/hipsolver.h
    hipfft/hipfftXt.h hiprand/hiprand_kernel.h hiprand/hiprand_mtgp32_host.h miopen/miopen.h
    rccl/rccl.h roctracer/roctx.h rocblas/rocblas.h rocsparse/rocsparse.h rocsolver/rocsolver.h
    rocrand/rocrand.h hipcub/hipcub.hpp
"""
_ROCM_DEFINES = ["-D__HIP_PLATFORM_AMD__", "-DHIPBLAS_V2", "-DHIPBLAS_USE_HIP_HALF"]


@dataclass
class Folders:
    """Include folders."""

    cuda: list[Path]
    # The next major release, with the libraries that NVIDIA ships apart.
    next_cuda: Path
    rocm: Path
    # The core headers of the next major release.
    next_hip: Path
    # A folder for each release, named as `6.4` is, with the Cython files of its bindings.
    bindings: Path
    # clang's own headers, such as stddef.h.
    clang: Path


@dataclass
class Toolkits:
    cuda: Declarations
    rocm: Declarations
    next_hip: Declarations
    # By release, the oldest first.
    bindings: dict[str, Declarations]
    # The path of every header.
    cuda_headers: set[str]
    rocm_headers: set[str]


def read_toolkits(folders: Folders) -> Toolkits:
    wrappers = ["-isystem", f"{folders.clang}/cuda_wrappers", "-isystem", str(folders.clang)]
    # The ROCm folder may be a whole /usr/include, whose C library must not shadow this machine's.
    common = ["--cuda-host-only", "-nogpuinc", "-nogpulib", *wrappers]
    common += ["-idirafter", str(folders.rocm)]
    nvcc = ["-x", "cuda", *common, "-D__CUDACC__", "-D__CUDACC_RDC__"]
    next_nvcc = [*nvcc, f"-I{folders.next_cuda}"]
    nvcc += [f"-I{folder}" for folder in folders.cuda]
    next_cuda = scan(_NEXT_CUDA_HEADERS.split(), [folders.next_cuda], next_nvcc)
    hipcc = ["-x", "hip", *common, "-include", "__clang_hip_runtime_wrapper.h", *_ROCM_DEFINES]
    cuda = _CUDA_HEADERS.split() + _thrust_headers(folders.cuda[0])
    rocm = _ROCM_HEADERS.split() + _thrust_headers(folders.rocm)
    return Toolkits(
        cuda=next_cuda | scan(cuda, folders.cuda, nvcc),
        rocm=scan(rocm, [folders.rocm], hipcc),
        next_hip=scan(_CORE_HEADERS, [folders.next_hip], [f"-I{folders.next_hip}", *hipcc]),
        bindings=read_releases(folders.bindings),
        cuda_headers=_headers_in(folders.cuda),
        rocm_headers=_headers_in([folders.rocm]),
    )


def _headers_in(folders: list[Path]) -> set[str]:
    return {str(path.relative_to(folder)) for folder in folders for path in folder.rglob("*.*")}


def _thrust_headers(include: Path) -> list[str]:
    patterns = ["*.h", "iterator/*.h", "mr/*.h", "system/*/memory_resource.h"]
    found = [path for pattern in patterns for path in sorted(include.glob(f"thrust/{pattern}"))]
    names = [str(path.relative_to(include)) for path in found]
    backend = "hip" if (include / "thrust/system/hip").is_dir() else "cuda"
    wanted = [name for name in names if "/system/" not in name or f"/{backend}/" in name]
    return [*wanted, f"thrust/system/{backend}/error.h", f"thrust/system/{backend}/vector.h"]
