"""Practice in the web UI."""

import json

import pytest
from playwright.sync_api import expect

from podfit.practice import progress
from tests.web.page_driver import Tab

PROGRESS_KEY = "podfit.progress"


@pytest.fixture
def practice(tab):
    tab.page.evaluate("localStorage.clear()")
    tab.open_practice_topics()
    yield tab
    tab.page.evaluate("localStorage.clear()")  # Other test files share the tab.


def read_saved_progress(tab):
    return tab.page.evaluate("key => localStorage.getItem(key)", PROGRESS_KEY)


def test_solution_is_shown_only_after_answer(practice):
    page = practice.page
    practice.click_button("Practise Taints and tolerations")
    expect(page.get_by_role("radio")).to_have_count(4)
    expect(page.get_by_text("Why it tempts")).to_have_count(0)
    page.get_by_role("radio").nth(1).check()
    practice.click_button("Check answer")
    expect(page.get_by_text("Why it tempts")).to_have_count(4)
    expect(page.get_by_role("heading", name="The common trap")).to_be_visible()
    expect(page.get_by_text("Goal:")).to_be_visible()
    is_correct = page.get_by_role("heading", name="is best").inner_text().startswith("Right")
    [[answer]] = progress.loads(read_saved_progress(practice)).answers.values()
    assert answer.correct == is_correct

    practice.click_button("Open in the tester")
    expect(practice.answer.get_by_text("Show JSON")).to_be_visible()
    expect(practice.complete).to_be_checked()
    practice.cluster.fill("mine: a=b\n")
    expect(practice.complete).not_to_be_checked()

    practice.click_link("Practice")
    practice.click_button("Next exercise")
    expect(page.get_by_text("Exercise 2 of 5")).to_be_visible()
    practice.click_button("Back to topics")
    topic = page.get_by_role("listitem").filter(has_text="Taints and tolerations")
    expect(topic).to_contain_text("1 of" if is_correct else "1 missed")


def test_exam_is_graded_only_at_timeout(practice):
    page = practice.page
    practice.click_button("Start a timed mock exam")
    expect(page.get_by_role("timer")).to_contain_text("left")
    page.get_by_role("radio").first.check()
    practice.click_button("Next")
    practice.click_button("Previous")
    expect(page.get_by_role("radio").first).to_be_checked()
    assert read_saved_progress(practice) is None
    page.evaluate("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")
    expect(page.get_by_role("heading", name="Not passed")).to_be_visible(timeout=120_000)
    assert len(progress.loads(read_saved_progress(practice)).answers) == 1
    page.get_by_role("rowheader").first.get_by_role("button").click()
    expect(page.get_by_text("your answer", exact=True)).to_be_visible()


def test_exam_persists_across_reload_and_early_exit_needs_confirmation(new_tab):
    tab, page = new_tab.open(), new_tab.page

    def reload_page():
        page.reload()
        tab.wait_for_engine()
        tab.wait_until_idle()

    tab.click_link("Practice")
    tab.click_button("Start a timed mock exam")
    tab.click_button("Next")
    page.get_by_role("radio").nth(2).check()
    title = page.get_by_role("heading", level=2).inner_text()
    tab.click_button("Abandon")
    tab.click_button("Go on")
    reload_page()
    expect(page.get_by_role("heading", level=2)).to_have_text(title)
    expect(page.get_by_role("radio").nth(2)).to_be_checked()
    expect(page.get_by_role("timer")).not_to_have_text("28:00 left")

    tab.click_button("Hand in now")
    expect(page.get_by_role("alert")).to_contain_text("13 questions not answered")
    assert read_saved_progress(tab) is None
    tab.click_button("Hand in")
    tab.click_button(title)
    reload_page()
    expect(page.get_by_text("your answer", exact=True)).to_be_visible()
    tab.click_button("Back to results")
    tab.click_button("Back to topics")
    tab.click_button("Review your last exam")
    expect(page.get_by_role("heading", name="Not passed")).to_be_visible()
    assert [
        len(history) for history in progress.loads(read_saved_progress(tab)).answers.values()
    ] == [1]
    assert not tab.errors


def test_progress_import_is_idempotent_and_rejects_invalid_file(practice):
    def import_file(text):
        with practice.page.expect_file_chooser() as chooser:
            practice.get_button("Load a copy").click()
        chooser.value.set_files({"name": "a.json", "mimeType": "", "buffer": text.encode("utf-16")})
        practice.wait_until_idle()

    existing = '{"version": 1, "answers": {"cordon": [{"when": 5, "correct": false}]}}'
    practice.page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [PROGRESS_KEY, existing]
    )
    for _ in range(2):
        import_file('{"version": 1, "answers": {"gpu": [{"when": 1767312060, "correct": true}]}}')
    topic = practice.page.get_by_role("listitem").filter(has_text="1 of 6 right")
    expect(topic).to_have_count(1)
    import_file('{"kind": "Pod"}')
    expect(practice.page.get_by_text("Nothing was loaded. a.json")).to_be_visible()
    answers = progress.loads(read_saved_progress(practice)).answers
    assert {name: len(history) for name, history in answers.items()} == {"cordon": 1, "gpu": 1}


def test_unreadable_progress_is_preserved_until_erased(practice):
    practice.click_button("Practise all topics")
    practice.page.evaluate("key => localStorage.setItem(key, '{\"version\": 99}')", PROGRESS_KEY)
    practice.click_button("Back to topics")
    expect(practice.page.get_by_text("version 99")).to_be_visible()
    assert read_saved_progress(practice) == '{"version": 99}'
    practice.click_button("Erase progress")
    practice.click_button("Erase")
    expect(practice.get_button("Practise all topics")).to_be_visible()
    assert read_saved_progress(practice) is None


def test_two_tabs_share_one_exam_and_neither_overwrites_its_result(new_tab):
    first, second = new_tab.open(), Tab(new_tab.page.context.new_page(), new_tab.url)

    def get_exam():
        return json.loads(first.page.evaluate("localStorage.getItem('podfit.exam')"))

    # Without its timer, the second tab stays stale until it is used, like a suspended tab.
    second.page.add_init_script("window.setInterval = () => 0")
    second.open()
    for tab in (first, second):
        tab.click_link("Practice")
        tab.wait_until_idle()
    first.click_button("Start a timed mock exam")
    first.page.get_by_role("radio").nth(0).check()
    second.click_button("Start a timed mock exam")
    expect(second.page.get_by_role("radio").nth(0)).to_be_checked()
    second.click_button("Next")
    second.page.get_by_role("radio").nth(1).check()
    second.click_button("Abandon")
    first.click_button("Hand in now")
    first.click_button("Hand in")
    finished_exam = get_exam()
    assert (finished_exam["answers"][:3], finished_exam["isHandedIn"]) == (["A", "B", None], True)

    second.click_button("Throw it away")

    expect(second.page.get_by_role("heading", name="Not passed")).to_be_visible()
    assert get_exam() == finished_exam

    first.click_button("Back to topics")
    first.click_button("Start a timed mock exam")
    second.click_button("Back to topics")
    second.click_button("Review your last exam")
    first.click_button("Hand in now")
    first.click_button("Hand in")
    finished_exam = get_exam()

    second.page.get_by_role("radio").nth(2).click()

    expect(second.page.get_by_role("heading", name="Not passed")).to_be_visible()
    assert get_exam() == finished_exam
    assert [
        len(answers) for answers in progress.loads(read_saved_progress(first)).answers.values()
    ] == [1, 1]
    assert not first.errors + second.errors


def test_progress_update_keeps_a_concurrent_write(practice):
    script = """async (key) => {
        const { progressStore } = await import("./js/practice/store.js");
        await progressStore.update(async (text) => {
            if (!text) localStorage.setItem(key, "other tab");
            return `${text}, this tab`;
        });
    }"""
    practice.page.evaluate(script, PROGRESS_KEY)

    assert read_saved_progress(practice) == "other tab, this tab"
