"""axe-core's checks in both themes and at both widths, and keyboard-only use."""

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.page_driver import make_large_cluster

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_VIOLATIONS_SCRIPT = """async () => (await axe.run({ preload: false })).violations
    .map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(", ")}`)"""
_OVERFLOW_SCRIPT = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
_WIDE_TABLES_SCRIPT = """[...document.querySelectorAll(".scroller")]
    .filter((frame) => frame.scrollWidth > frame.clientWidth + 1)
    .map((frame) => frame.querySelector("caption").textContent)"""


def iter_ui_states(tab):
    yield "empty"
    for example in ("Hidden reasons", "GPU node, no GPU", "Stuck rollout", "Only an event"):
        tab.click_button(example)
        yield example
    for example in ("Four ideas", "Relabelled node", "Empty, yet full", "Stuck upgrade"):
        tab.click_button(example)
        yield example
    tab.select_query("Capacity")
    tab.drop_files({"many.json": make_large_cluster(70)})
    yield "squares"
    tab.click_link("Reference")
    yield "reference"
    tab.open_practice_topics()
    yield "topics"
    tab.click_button("Practise all topics")
    tab.page.get_by_role("radio").first.check()
    yield "exercise"
    tab.click_button("Check answer")
    yield "judgement"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1360), ("dark", 360)])
def test_no_axe_violation_or_horizontal_overflow(tab, scheme, width):
    if not AXE.exists():
        pytest.skip("needs axe-core: run npm ci")
    tab.page.evaluate(f"{AXE.read_text()}; null")
    tab.page.emulate_media(color_scheme=scheme)
    tab.page.set_viewport_size({"width": width, "height": 800})
    for state in iter_ui_states(tab):
        assert tab.page.evaluate(_VIOLATIONS_SCRIPT) == [], state
        assert tab.page.evaluate(_OVERFLOW_SCRIPT) == 0, state
        assert tab.page.evaluate(_WIDE_TABLES_SCRIPT) == [], state


def test_input_apply_and_undo_work_with_keyboard_only(tab):
    keyboard = tab.page.keyboard

    def move_focus(control, key="Tab"):
        for _ in range(20):
            keyboard.press(key)
            if control.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("the control was not focused after 20 key presses")

    move_focus(tab.cluster, "Shift+Tab" if tab.page.locator(":focus").count() else "Tab")
    keyboard.insert_text("a: disk=ssd")
    move_focus(tab.pod)
    keyboard.insert_text("nodeSelector: {disk: sdd}")
    keyboard.press("Control+Enter")
    expect(tab.page.locator("#announcer")).to_contain_text("is Pending")
    move_focus(tab.get_button("Apply").first)
    keyboard.press("Enter")
    expect(tab.answer).to_be_focused()
    expect(tab.page.locator("#announcer")).to_contain_text("Applied")
    move_focus(tab.get_button("Undo"), "Shift+Tab")
    keyboard.press("Enter")
    expect(tab.pod).to_have_value("nodeSelector: {disk: sdd}")
