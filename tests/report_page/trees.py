"""The sources that several tests report on, and what they ask of a page."""

PHONE = {"width": 375, "height": 700}
GONE = "cudaGraphKernelNodeSetEnabled"
EASY = b"cudaStream_t stream;\n"
NVCC_TEST = b"#ifdef __NVCC__\n#endif\n"
PTX = b'__device__ void e(float x) { asm("max.xorsign.abs.f32 %0, %0, %0;" : "+f"(x)); }\n'
LONG_LINE = f"void g() {{ int {'x' * 300} = cudaSuccess, y = cudaErrorNotReady; }}"


def calls(count):
    return ("void f() {\n" + f"{GONE}();\n" * count + "}\n").encode()


def includers(folder, count, *headers):
    text = "".join(f'#include "../{header}.h"\n' for header in headers).encode() + EASY
    return {f"{folder}/{n}.cu": text for n in range(count)}


# `popular.h` is included most, but frees nothing: its includers have findings of their own.
LARGE = {
    "many.cu": calls(281),
    "long.cu": (LONG_LINE + "\n" + "".join(f"cudaEvent_t e{n};\n" for n in range(99))).encode(),
    "ptx.cu": PTX,
    "lone.cu": b"#include <npp.h>\n",
    "common.h": NVCC_TEST,
    "left.h": PTX,
    "right.h": NVCC_TEST,
    "popular.h": NVCC_TEST,
    **includers("one", 20, "common"),
    **includers("three", 10, "common", "left", "right"),
    **{f"stuck/{n}.cu": b'#include "../popular.h"\n' + calls(1) for n in range(40)},
    **{f"easy/{n}.cu": EASY for n in range(400)},
}
LARGE_FILES = len(LARGE)


def is_uncovered(locator):
    """Its top left corner is on the screen, and nothing lies over it."""
    return locator.evaluate(
        """it => {
            const { left, top } = it.getClientRects()[0];
            return it.contains(document.elementFromPoint(left + 3, top + 3));
        }"""
    )


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def paths(page):
    return page.locator("#files summary .path")
