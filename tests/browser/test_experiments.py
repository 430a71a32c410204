import re

from playwright.sync_api import expect

from augment.lab.experiments import EXPERIMENTS
from augment.lab.recorded import recorded_datasets
from augment.messages import message
from benchmarks.live_app import settle

MARKS = '[data-testid="stVegaLiteChart"] .mark-symbol.role-mark path'


def test_every_experiment_shows_its_recording_at_once(visit):
    page = visit("/experiments", language="ja")
    for name in filter(recorded_datasets, EXPERIMENTS.keys() - {"default"}):
        page.get_by_text(message(f"experiment.title_{name}", "ja"), exact=True).first.click()
        expect(page.get_by_text(message(f"experiment.about_{name}", "ja")[:15])).to_be_visible()
        settle(page)
        expect(page.get_by_text("記録済み")).to_be_visible()
        expect(page.locator(MARKS).first).to_be_attached()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_map_shows_a_sentence_under_the_pointer(visit):
    page = visit("/experiments?experiment=preservation", size=(1280, 1200))
    page.locator(MARKS).first.hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("Sentence")


def test_an_experiment_runs_from_a_link_and_gives_way_to_the_recording(visit):
    page = visit("/experiments?experiment=amount&data=starter_en&classifiers=tfidf_default&seeds=2")
    page.get_by_role("button", name="Run it yourself").click()
    expect(page.get_by_text("Your run")).to_be_visible()
    expect(page.get_by_text("Of 6 settings")).to_be_visible(timeout=90_000)
    page.get_by_role("button", name="Discard this run").click()
    expect(page.get_by_text(re.compile("Recorded"))).to_be_visible()
