import re

from playwright.sync_api import expect

from benchmarks.live_app import PHONE, settle

SENTENCE = "The <i>old</i> bus was not very comfortable on that long, slow trip."


def test_every_step_runs_on_the_readers_sentence(visit):
    page = visit("/learn")
    page.get_by_role("textbox").fill(SENTENCE)
    page.keyboard.press("Enter")
    expect(page.locator(".pictures .sentence").nth(1)).to_have_text(SENTENCE[::-1])

    def next_step(name):
        page.get_by_role("button", name="Next").press("Enter")
        return page.locator(f".st-key-step_{name}")

    step = next_step("operations")
    expect(step.locator(".candidates li")).to_have_count(4)
    step.get_by_role("slider").press("End")
    expect(step).to_contain_text(re.compile(r"⌊0.5 × 1\d⌋\) = [5-9]"))

    step = next_step("gaps")
    step.get_by_role("button", name="bus").click()
    expect(step.locator(".bars caption")).to_have_text("In place of “bus”")

    step = next_step("flips")
    expect(step).to_contain_text("The judge reads your sentence as Negative")
    expect(step.get_by_text(re.compile(r"\d+ of \d+ flipped"))).to_have_count(2)

    step = next_step("illusion")
    chances = step.locator(".bars td:last-child")
    expect(chances).to_have_count(3)
    _, repeated, larger_c = chances.all_inner_texts()
    assert repeated == larger_c
    lead = step.get_by_text("the masked LM gains")
    at_default = float(lead.locator("strong").first.inner_text())
    step.get_by_role("slider").press("End")
    expect(lead).to_contain_text("C = 300")
    assert float(lead.locator("strong").first.inner_text()) < at_default

    step = next_step("gains")
    expect(step.locator(".bars")).to_have_count(2)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_on_a_phone_next_leads_to_the_top_of_the_next_step(visit):
    page = visit("/learn", language="ja", theme="dark", size=PHONE)
    page.locator(".pictures figure").last.scroll_into_view_if_needed()
    page.get_by_role("button", name="次へ").click()
    settle(page)
    expect(page.get_by_role("heading", name="4 つの簡単な操作")).to_be_in_viewport()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
