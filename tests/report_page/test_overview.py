"""What the page says before any file is opened."""

from playwright.sync_api import expect
from trees import EASY, GONE, LARGE, LARGE_FILES, NVCC_TEST, PHONE, calls, fits_width, paths


def test_hidden_findings_and_options_are_named(page, report, tmp_path):
    sources = {"a.cu": EASY, "b.cu": calls(3), "c.cu": EASY + b'#include "d.h"\n', "d.h": NVCC_TEST}
    sources["hipify.toml"] = b"warp = 32\n"
    page.goto(report(tmp_path, sources, "--allow", "error"))
    expect(page.locator("h1")).to_contain_text("(100%), with 3 errors and 1 warning hidden")
    expect(page.locator("#notice")).to_contain_text("Counting them, 1 of 4 files")
    expect(page.locator("#options")).to_have_text(
        "Options: --allow=error; hipify.toml sets warp = 32"
    )
    assert "left" not in page.locator("header").inner_text()
    page.get_by_text("Hidden findings by rule").click()
    expect(page.locator("#hidden-rules li:visible")).to_have_text(
        ["unsupported-name: 3 errors", "nvcc-test: 1 warning"]
    )


def test_nothing_hidden(large):
    expect(large.locator("#hidden")).to_be_hidden()
    expect(large.locator("#options")).to_have_text("Options: the defaults")


def test_the_first_screen_names_causes_and_headers(large):
    causes, repairs = large.locator("#causes li"), large.locator("#repairs li")
    expect(causes).to_contain_text(
        [f"{GONE} has no twin in HIP", "__NVCC__ is not defined", "The PTX instruction"]
    )
    expect(causes).to_have_count(3)
    expect(repairs.locator(".lead")).to_have_text(
        ["Frees 21 files", "Then frees 12 files together"]
    )
    expect(repairs.get_by_role("link")).to_have_text(["common.h", "left.h", "right.h"])
    for item in [*causes.all(), *repairs.all()]:
        expect(item).to_be_in_viewport(ratio=1)
    large.get_by_role("link", name="41 files").click()
    expect(paths(large)).to_have_count(41)
    large.locator("#repairs").get_by_text("left.h").click()
    expect(large.locator(".finding")).to_be_in_viewport()


def test_a_repair_frees_as_many_files_as_it_promised(large, report, tmp_path):
    expect(large.locator("h1")).to_contain_text(f"401 of {LARGE_FILES} files")
    large.goto(report(tmp_path, {**LARGE, "common.h": EASY}))
    expect(large.locator("h1")).to_contain_text(f"{401 + 21} of {LARGE_FILES} files")


def test_tables_are_sorted(large):
    table, names = large.locator("#rules-section"), large.locator("#rules .name")
    expect(names.first).to_have_text("unsupported-name")
    by_name = ["inline-ptx", "nvcc-test", "unsupported-header", "unsupported-name"]
    for wanted, order in [(by_name, "ascending"), (by_name[::-1], "descending")]:
        table.get_by_role("button", name="Rule").press("Enter")
        expect(names).to_have_text(wanted)
        expect(table.locator("th").first).to_have_attribute("aria-sort", order)
    table.get_by_role("button", name="Files").click()
    large.reload()
    expect(large.locator("#rules td:nth-child(3)")).to_have_text(["41", "3", "2", "1"])
    for _ in range(2):
        large.get_by_role("button", name="Ported").click()
    expect(large.locator("#libraries .name").last).to_have_text("runtime")
    large.get_by_label("Order").select_option("Most ported")
    expect(paths(large).first).to_have_text("long.cu")


def test_a_long_table_starts_short(page, report, tmp_path):
    maps = {f"{n}.toml": f"[names]\nown{n} = {{ unsupported = true }}".encode() for n in range(12)}
    source = "void f() {" + "".join(f"own{n}();" for n in range(12)) + "}"
    page.goto(report(tmp_path, {"a.cu": source.encode(), **maps}, *(f"--map={it}" for it in maps)))
    links = page.locator("#libraries a")
    expect(links).to_have_count(10)
    page.get_by_role("button", name="Show all 12 libraries").press("Enter")
    expect(links).to_have_count(12)
    expect(links.nth(10)).to_be_focused()


def test_no_number_is_cut_on_a_phone(large):
    large.set_viewport_size(PHONE)
    expect(large.locator("#rules .number").nth(1)).to_have_text("321")
    faults = large.locator(".number").evaluate_all(
        """cells => cells.filter((cell) => {
            const text = document.createRange();
            text.selectNodeContents(cell);
            const { right, height } = text.getBoundingClientRect();
            return right > Math.min(innerWidth, cell.getBoundingClientRect().right) || height > 30;
        }).map((cell) => cell.textContent)"""
    )
    assert not faults and fits_width(large)


def test_a_mistyped_folder_leaves_the_last_page(page, report, tmp_path):
    report(tmp_path, {"src/a.cu": EASY}, "scr", status=2)
    assert not (tmp_path / "report.html").exists()
    report(tmp_path, {}, "src")
    page.goto(report(tmp_path, {}, "scr", status=2))
    expect(page.locator("h1")).to_have_text("1 of 1 file with CUDA ports by itself (100%)")
