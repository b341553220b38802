"""Uses the page of `report --html` in Chromium: report_page.py SCRATCH [SCREENSHOT]."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

MARKUP = '</script><img src=x onerror="window.ran=1"><!-- &amp;'
ODD_NAME = "<img src=x onerror=ran=1>\"'&amp;\u202e.cu"
SHOWN_NAME = ODD_NAME.replace("\u202e", "\\u{202e}")
GONE = "cudaCtxResetPersistingL2Cache"
EASY_FILES = 210
MAPPINGS = f"library = '<img src=x>'\n[names]\nown = {{ unsupported = true, help = '{MARKUP}' }}"
SOURCES = {
    ODD_NAME: f"// one\nvoid f() {{ /* {MARKUP} */ cudaFree(0); {GONE}(); own(); }}\n".encode(),
    "ptx.cu": b'__device__ void e(float x) { asm("ex2.approx.f32 %0, %0;" : "+f"(x)); }\n',
    "check.cu": b"#ifdef __NVCC__\r\n#endif\r\ncublasHandle_t blas; // caf\xe9",
    "plain.cpp": b"int main() {}\n",
    "own.toml": MAPPINGS.encode(),
    **{f"easy/{n}.cu": b"cudaStream_t stream;\n" for n in range(EASY_FILES)},
}


def make_page(folder, sources, *flags):
    for name, text in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)
    command = [os.environ["HIPIFY_RS"], "report", "--quiet", "--html", "report.html", *flags]
    subprocess.run(command, cwd=folder, check=True)
    return (folder / "report.html").as_uri()


def check_chart(page):
    expect(page.locator("h1")).to_have_text("210 of 213 files with CUDA port by themselves (98%)")
    widths = [part.bounding_box()["width"] for part in page.locator("#states span").all()]
    automatic, review, manual = widths
    assert abs(automatic / review - EASY_FILES) < 5 and abs(manual / review - 2) < 0.1, widths
    expect(page.locator("#libraries tr", has_text="runtime").locator(".number")).to_have_text(
        ["211", "1", "–", "–"]
    )


def check_filters(page):
    paths = page.locator("#files .path")
    expect(paths).to_have_count(200)
    page.get_by_role("button", name="Show more").click()
    expect(paths).to_have_count(EASY_FILES + 3)
    expect(page.locator("#more")).to_be_hidden()
    for label, value, wanted in [
        ("State", "manual", [SHOWN_NAME, "ptx.cu"]),
        ("Level", "warning", ["check.cu"]),
        ("Rule", "inline-ptx", ["ptx.cu"]),
        ("Library", "cublas", ["check.cu"]),
        ("Library", "<img src=x>", [SHOWN_NAME]),
    ]:
        page.get_by_label(label, exact=True).select_option(value)
        expect(paths).to_have_text(wanted)
        page.get_by_role("button", name="Clear").click()
    for text, wanted in [("EASY/209", ["easy/209.cu"]), ("ex2", ["ptx.cu"]), ("(absent", [])]:
        page.get_by_role("searchbox").fill(text)
        expect(paths).to_have_text(wanted)
    page.get_by_role("button", name="nvcc-test").click()
    expect(paths).to_have_text(["check.cu"])
    paths.click()
    expect(page.locator(".added").last).to_contain_text("+hipblasHandle_t blas; // caf\ufffd")


def check_users_text(page):
    page.get_by_role("button", name="2 manual").click()
    page.locator("summary").first.click()
    expect(page.locator("mark")).to_have_text([GONE, "own"])
    expect(page.locator(".finding").last).to_contain_text(f"help: {MARKUP}")
    expect(page.locator(".removed td")).to_have_text(
        ["2", "", f"-void f() {{ /* {MARKUP} */ cudaFree(0); {GONE}(); own(); }}"]
    )
    expect(page.locator(".added").last).to_contain_text(f"{MARKUP} */ (void)hipFree(0);")
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def main():
    scratch = Path(sys.argv[1])
    full = make_page(scratch / "<img src=x>", SOURCES, "--map", "own.toml")
    empty = make_page(scratch / "empty", {"plain.cpp": b"int n;\n"})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))

        page.goto(full)
        check_chart(page)
        check_filters(page)
        check_users_text(page)
        for path in sys.argv[2:]:
            page.screenshot(path=path, full_page=True)
        page.set_viewport_size({"width": 375, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

        page.goto(empty)
        expect(page.locator("h1")).to_have_text("Nothing to port in 1 file")
        expect(page.locator("#files-section")).to_be_hidden()
        assert len(requests) == 2 and not complaints, (requests, complaints)
    print("the page works in Chromium")


if __name__ == "__main__":
    main()
