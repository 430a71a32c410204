from pathlib import Path

from playwright.sync_api import expect

from augment.data.catalogue import load_labelled
from augment.data.files import augment_file
from augment.data.reading import read_file
from augment.data.recipe import Recipe
from benchmarks.live_app import PHONE, settle

TALL = (1280, 2000)
MARKUP = "<b>big</b> ![x](x.png) $5 *sale*"
ROWS = [
    ("1", f"The food was very good {MARKUP}", "![y](y.png)"),
    ("2", "この映画はとても面白かった。", "良い"),
    ("3", "=1+1", "良い"),
]
CSV = "\r\n".join(map(",".join, [("番号", "本文", "ラベル"), *ROWS]))


def upload(page, name, content, within=None):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    (within or page).locator("input[type=file]").first.set_input_files(file)


def click(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def choose(page, box, option):
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def download(page, name, path):
    with page.expect_download() as caught:
        page.get_by_test_id("stDownloadButton").filter(has_text=name).get_by_role("button").click()
    caught.value.save_as(path)
    return Path(path)


def run(page, button="Augment all", heading="3. Review"):
    click(page, button)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    settle(page)


def figure(page, label):
    return page.get_by_test_id("stMetric").filter(has_text=label).first.get_by_test_id("stMetricValue")


def click_cell(page, x, row):
    """The table is a canvas, so a cell is reached by its place."""
    table = page.get_by_test_id("stDataFrame").last
    table.click(position={"x": x, "y": 52 + 35 * row}, delay=50)


def test_a_file_is_read_augmented_reviewed_and_downloaded(visit, tmp_path):
    page = visit("/dataset?n=2&seed=4", size=TALL)
    upload(page, "*my* file.csv", CSV.encode("cp932"))
    expect(page.get_by_text("Read 3 rows as CSV, CP932")).to_be_visible()
    expect(page.get_by_role("strong").get_by_text("*my* file.csv")).to_be_visible()
    expect(page.locator(".sentence").first).to_contain_text("![x](x.png)")
    choose(page, "Label column", "番号")
    expect(page.get_by_text('Label column: "番号"')).to_be_visible()
    choose(page, "Encoding", "UTF-8")
    expect(page.get_by_text("Line 1 is not valid")).to_be_visible()
    choose(page, "Encoding", "CP932")
    choose(page, "Label column", "ラベル")
    run(page)
    expect(page.get_by_text("would run as a formula")).to_be_visible()
    assert page.locator("img[src$='x.png'], img[src$='y.png']").count() == 0
    unreviewed = download(page, "Download", tmp_path / "page.csv")

    click(page, "Recipe")
    recipe = Recipe.from_json(download(page, "Save the recipe", tmp_path / "recipe.json").read_bytes())
    page.keyboard.press("Escape")
    (tmp_path / "in.csv").write_bytes(CSV.encode("cp932"))
    made = augment_file(tmp_path / "in.csv", tmp_path / "library.csv", recipe).new
    assert (recipe.n, recipe.seed, recipe.reading.encoding) == (2, 4, "cp932")
    assert unreviewed.read_bytes() == (tmp_path / "library.csv").read_bytes()

    click_cell(page, 40, row=0)
    expect(figure(page, "Dropped")).to_have_text("1")
    settle(page)
    click_cell(page, 200, row=1)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("A corrected text")
    page.keyboard.press("Enter")
    expect(page.get_by_text("(corrected by you)")).to_be_attached()
    settle(page)
    rows = read_file(download(page, "Download", tmp_path / "reviewed.csv")).table.rows
    assert [row[:3] for row in rows if row[4] == "original"] == ROWS
    assert [row[1] for row in rows if row[4] == "eda+corrected"] == ["A corrected text"]
    assert len(rows) == len(ROWS) + made - 1


def test_a_balanced_example_goes_to_compare_and_is_still_there_afterwards(visit):
    page = visit("/dataset?balance=1", size=TALL)
    run(page)
    expect(figure(page, "New rows")).to_have_text("20")
    click(page, "Drop these 2")
    click(page, "Send to Compare")
    expect(page.get_by_role("heading", name="Compare", exact=True)).to_be_visible()
    expect(page.get_by_text("48 training rows")).to_be_visible()
    page.get_by_role("link", name="Dataset").click()
    expect(figure(page, "New rows")).to_have_text("18")
    page.get_by_role("radio", name="日本語").click()
    expect(figure(page, "新しい行")).to_have_text("18")
    settle(page)
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_an_unreadable_file_and_a_foreign_model_are_explained_in_japanese(visit):
    page = visit("/dataset", language="ja", theme="dark", size=PHONE)
    click(page, "レシピ")
    popover = page.get_by_test_id("stPopoverBody")
    upload(page, "recipe.json", Recipe(("mlm",), model="someone/other-model").to_json().encode(), popover)
    expect(page.get_by_text("このアプリでは使えません")).to_be_attached()
    upload(page, "recipe.json", Recipe(("swap",), n=7).to_json().encode(), popover)
    expect(page.get_by_role("spinbutton", name="1 行あたり")).to_have_value("7")
    page.keyboard.press("Escape")
    upload(page, "a.csv", b"text,label\nfine,1\ngood, really,1\n")
    expect(page.get_by_test_id("stAlert")).to_contain_text("3 行目のセルは 3 個")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]


def test_unlabelled_text_comes_back_with_labels_and_confidences(visit, tmp_path):
    page = visit("/dataset?methods=", size=TALL)
    page.get_by_text("Add unlabelled text").click()
    texts = ["A wonderful, delightful evening.", "Lovely staff and superb food."]
    upload(page, "more.txt", "\n".join(texts).encode(), page.get_by_test_id("stExpander"))
    run(page)
    table = read_file(download(page, "Download", tmp_path / "out.csv")).table
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    taught = [row for row in rows if row["method"] == "teacher"]
    assert [(row["text"], row["label"]) for row in taught] == [(text, "positive") for text in texts]
    assert all(0.5 < float(row["score_confidence"]) <= 1 for row in taught)


def test_a_stopped_run_keeps_its_rows_and_every_original(visit):
    page = visit("/dataset", size=TALL)
    texts = load_labelled("starter_en").texts * 50
    upload(page, "long.txt", "\n".join(texts).encode())
    page.get_by_role("button", name="Augment all 40,000 rows").click()
    expect(page.get_by_text("Making new rows")).not_to_contain_text(" 0%")
    page.get_by_role("button", name="Stop").click()
    expect(figure(page, "Originals")).to_have_text("40,000")
    assert 0 < int(figure(page, "Originals with no new row").inner_text().replace(",", "")) < 40_000
