"""The list of files: scrolling, focus, diffs, and the view in the address."""

import pytest
from playwright.sync_api import expect
from trees import GONE, LARGE_FILES, PHONE, fits_width, is_uncovered, paths

SIZES = pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, PHONE], ids=str)


def open_file(page, path):
    page.get_by_label("Search paths").fill(path)
    paths(page).first.click()


@SIZES
def test_the_focused_row_is_never_covered(large, size):
    large.set_viewport_size(size)
    large.locator("#files summary").nth(60).focus()
    for _ in range(30):
        large.keyboard.press("Shift+Tab")
        assert is_uncovered(large.locator(":focus"))


@pytest.mark.parametrize("width", [1280, 760])
def test_filtering_from_far_down_shows_the_first_result(large, width):
    large.set_viewport_size({"width": width, "height": 720})
    for change in [
        lambda: large.get_by_label("State").select_option("manual"),
        lambda: large.get_by_role("button", name="Clear").click(),
        lambda: large.get_by_label("Search paths").press_sequentially("easy/1"),
    ]:
        paths(large).last.scroll_into_view_if_needed()
        change()
        assert is_uncovered(paths(large).first)


@SIZES
def test_focus_follows_a_rule_and_show_more(large, size):
    large.set_viewport_size(size)
    large.get_by_role("button", name="Show more").press("Enter")
    expect(large.locator("#files summary").nth(200)).to_be_focused()
    assert is_uncovered(large.locator(":focus"))
    large.get_by_role("link", name="inline-ptx").press("Enter")
    expect(large.get_by_role("heading", name="Files", exact=True)).to_be_focused()
    assert is_uncovered(paths(large).first)


@SIZES
def test_a_diff_marks_words_wraps_and_keeps_its_name(large, size):
    large.set_viewport_size(size)
    open_file(large, "long.cu")
    expect(large.locator(".removed", has_text="void g").locator("del")).to_have_text(
        ["cudaSuccess", "cudaErrorNotReady"]
    )
    expect(large.locator(".added", has_text="void g").locator("ins")).to_have_text(
        ["hipSuccess", "hipErrorNotReady"]
    )
    diff = large.get_by_role("region", name="Diff of long.cu")
    assert fits_width(large) and diff.evaluate("it => it.scrollWidth <= it.clientWidth")

    large.keyboard.press("Tab")
    expect(diff).to_be_focused()
    start = large.evaluate("scrollY")
    large.keyboard.press("End")
    expect(diff.locator("tr").last).to_be_in_viewport()
    assert large.evaluate("scrollY") > start + 1000 and is_uncovered(paths(large))


def test_closing_a_long_file_keeps_its_row_in_view(large):
    paths(large).first.click()
    large.locator(".finding").nth(20).scroll_into_view_if_needed()
    large.keyboard.press("Enter")
    expect(large.locator("#files [open]")).to_have_count(0)
    assert is_uncovered(paths(large).first)


def test_paths_and_findings_are_searched_apart(large):
    large.get_by_label("Search paths").fill("PTX")
    expect(paths(large)).to_have_text(["ptx.cu"])
    large.get_by_label("Search paths").fill("stuck/3")
    large.get_by_label("Search findings").fill(GONE)
    expect(paths(large)).to_have_count(11)
    large.get_by_label("Search findings").fill("stuck")
    expect(paths(large)).to_have_count(0)


def test_a_file_leads_to_the_headers_that_hold_it_back(large):
    open_file(large, "one/7.cu")
    large.locator("#files").get_by_role("link", name="common.h").click()
    expect(large.locator(".finding")).to_contain_text("__NVCC__")


def test_back_and_reload_keep_the_view(large):
    count = large.locator("#count")
    large.get_by_label("State").select_option("manual")
    large.get_by_label("Search paths").press_sequentially("stuck/1")
    paths(large).first.click()
    for leave in [large.reload, lambda: (large.goto("about:blank"), large.go_back())]:
        leave()
        expect(count).to_have_text(f"11 of {LARGE_FILES} files")
        expect(large.get_by_label("Search paths")).to_have_value("stuck/1")
        expect(large.locator(".finding")).to_be_visible()
    large.go_back()
    expect(large.get_by_label("Search paths")).to_have_value("")
    expect(large.get_by_label("State")).to_have_value("manual")
    large.go_back()
    expect(count).to_have_text(f"{LARGE_FILES} of {LARGE_FILES} files")
    large.go_forward()
    expect(large.get_by_label("State")).to_have_value("manual")


def test_back_from_a_link_returns_to_it(large):
    link = large.get_by_role("link", name="41 files")
    link.click()
    expect(link).not_to_be_in_viewport()
    large.go_back()
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize("is_new_tab", [True, False])
def test_a_view_can_be_linked_to(large, large_url, is_new_tab):
    large.get_by_label("State").select_option("automatic")
    large.get_by_role("button", name="Show more").click()
    wanted = paths(large).nth(250).inner_text()
    paths(large).nth(250).click()
    link = large.evaluate("location.href")
    large.goto("about:blank" if is_new_tab else large_url)
    large.goto(link)
    expect(large.get_by_label("State")).to_have_value("automatic")
    expect(large.locator(":focus .path")).to_have_text(wanted)
    assert is_uncovered(large.locator(":focus")) and is_uncovered(large.locator(".diff"))


def test_a_stale_link_shows_every_file(page, large_url):
    page.goto(large_url + "#rule=gone&order=odd&rules=-odd&shown=x&open=%")
    expect(page.locator("#count")).to_have_text(f"{LARGE_FILES} of {LARGE_FILES} files")
