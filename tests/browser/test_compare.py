import csv

from playwright.sync_api import expect

from augment.data.catalogue import load
from benchmarks.live_app import PHONE, settle

CHARTS = '[data-testid="stVegaLiteChart"]'


def press(page, name):
    page.get_by_role("button", name=name).click()


def upload(page, tmp_path, rows):
    path = tmp_path / "my *reviews*.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("text", "label"), *rows])
    page.locator('input[type="file"]').set_input_files(path)


def test_it_opens_on_a_recorded_example_that_fits_a_phone(visit):
    page = visit("/compare", language="ja", theme="dark", size=PHONE)
    expect(page.get_by_text("記録済み")).to_be_visible()
    expect(page.locator(CHARTS)).to_have_count(2)
    assert page.evaluate("(main => main.scrollWidth <= main.clientWidth)(document.querySelector('.stMain'))")


def test_an_uploaded_file_is_compared_and_its_results_download(visit, tmp_path):
    data = load("starter_en")
    labels = [f"<b>{label}</b>" for label in data.labels[:100]]
    page = visit("/compare?data=file&methods=eda,mlm&sizes=10,300&seeds=2")
    upload(page, tmp_path, zip(data.texts[:100], labels, strict=True))
    expect(page.get_by_text("larger sizes are cut to 80")).to_be_visible()
    press(page, "Run the comparison")
    expect(page.get_by_text("points against")).to_have_count(2, timeout=90_000)
    expect(page.get_by_text("my *reviews*.csv").last).to_be_visible()

    with page.expect_download() as download:
        press(page, "Download the table")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert {(row["arm"], row["size"]) for row in rows} == {
        (arm, size) for arm in ("none", "copies", "eda", "mlm") for size in ("10", "80")
    }

    page.locator(CHARTS).first.hover()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as PNG").first.click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    page.get_by_text("By class, and the sentences").click()
    expect(page.locator("td", has_text="<b>positive</b>").first).to_be_attached()


def test_a_run_survives_other_widgets_and_pages_and_keeps_what_it_finished(visit):
    page = visit("/compare?methods=eda,punctuation&sizes=10,30,100,300,500,all&seeds=20")
    press(page, "Run the comparison")
    expect(page.get_by_text("Your run")).to_be_visible()
    page.get_by_text("Punctuation").first.click()
    page.get_by_role("link", name="Experiments").click()
    expect(page.get_by_role("button", name="Run it yourself")).to_be_visible()
    page.get_by_role("link", name="Compare").click()
    page.locator(".stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_text("points against")).to_have_count(2)


def test_a_file_that_cannot_be_compared_says_why(visit, tmp_path):
    page = visit("/compare?data=file")
    upload(page, tmp_path, [(f"text {row}", "only") for row in range(30)])
    expect(page.get_by_text("Every row has the label “only”")).to_be_visible()
    settle(page)
    expect(page.get_by_role("button", name="Run the comparison")).to_be_disabled()


def test_one_button_gives_advice(visit, tmp_path):
    page = visit("/compare?data=file")
    upload(
        page, tmp_path, [(f"a {label} film {row}", label) for label in ("good", "bad") for row in range(10)]
    )
    expect(page.get_by_text("Takes about")).to_be_visible()
    page.get_by_role("button", name="What should I do with my data?").first.click()
    expect(page.get_by_role("heading", name="Skip augmentation.")).to_be_visible(timeout=90_000)
