"""The figures, the filters, and that users' text stays text."""

import pytest
from playwright.sync_api import expect
from trees import GONE, PHONE, PTX, fits_width

MARKUP = '</script><img src=x onerror="window.ran=1"><!-- &amp;'
ODD_NAME = "<img src=x onerror=ran=1>\"'&amp;\u202e.cu"
SHOWN_NAME = ODD_NAME.replace("\u202e", "\\u{202e}")
EASY_FILES = 210
MAPPINGS = f"library = '<img src=x>'\n[names]\nown = {{ unsupported = true, help = '{MARKUP}' }}"
SOURCES = {
    ODD_NAME: f"// one\nvoid f() {{ /* {MARKUP} */ cudaFree(0); {GONE}(); own(); }}\n".encode(),
    "ptx.cu": PTX,
    "check.cu": b"#ifdef __NVCC__\r\n#endif\r\ncublasHandle_t blas; // caf\xe9",
    "plain.cpp": b"int main() {}\n",
    "own.toml": MAPPINGS.encode(),
    **{f"easy/{n}.cu": b"cudaStream_t stream;\n" for n in range(EASY_FILES)},
}


@pytest.fixture
def page(page, report, tmp_path):
    page.goto(report(tmp_path / "<img src=x>", SOURCES, "--map", "own.toml", f"-DA={MARKUP}"))
    return page


def test_chart(page):
    expect(page.locator("h1")).to_have_text("210 of 213 files with CUDA port by themselves (98%)")
    widths = [part.bounding_box()["width"] for part in page.locator("#states span").all()]
    automatic, review, manual = widths
    assert abs(automatic / review - EASY_FILES) < 5 and abs(manual / review - 2) < 0.1, widths
    expect(page.locator("#libraries tr", has_text="runtime").locator(".number")).to_have_text(
        ["211", "1", "–", "–"]
    )


def test_filters(page):
    paths = page.locator("#files summary .path")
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
    for text, wanted in [("MAX.XORSIGN", ["ptx.cu"]), ("(absent", [])]:
        page.get_by_label("Search findings").fill(text)
        expect(paths).to_have_text(wanted)
    page.get_by_role("link", name="nvcc-test").click()
    expect(paths).to_have_text(["check.cu"])
    paths.click()
    expect(page.locator(".added").last).to_contain_text("+hipblasHandle_t blas; // caf\ufffd")


def test_users_text_stays_text(page):
    page.get_by_role("link", name="2 manual").click()
    page.locator("#files summary").first.click()
    expect(page.locator("mark")).to_have_text([GONE, "own"])
    expect(page.locator(".finding").last).to_contain_text(f"help: {MARKUP}")
    expect(page.locator(".removed td")).to_have_text(
        ["2", "", f"-void f() {{ /* {MARKUP} */ cudaFree(0); {GONE}(); own(); }}"]
    )
    expect(page.locator(".added").last).to_contain_text(f"{MARKUP} */ (void)hipFree(0);")
    expect(page.locator("#options")).to_contain_text(f"-DA={MARKUP}")
    page.reload()
    expect(page.locator("#files [open] summary .path")).to_have_text([SHOWN_NAME])
    page.set_viewport_size(PHONE)
    assert fits_width(page)
    expect(page.locator("img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_nothing_to_port(page, report, tmp_path):
    page.goto(report(tmp_path / "empty", {"plain.cpp": b"int n;\n"}))
    expect(page.locator("h1")).to_have_text("Nothing to port in 1 file")
    expect(page.locator("h2:visible")).to_have_count(0)
