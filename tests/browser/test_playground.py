import csv
import re

from playwright.sync_api import expect

from benchmarks.live_app import PHONE, scored, settle

AWKWARD = "<b>big</b> ![x](x.png) $5 *sale* :smile: is a good movie"


def sentences(page):
    """The candidates as a reader would copy them."""
    return page.locator(".candidates:not(.rejected *) .sentence").evaluate_all(
        """lines => lines.map(line => {
            const copy = line.cloneNode(true)
            copy.querySelectorAll("del, small").forEach(mark => mark.remove())
            return copy.textContent.trim()
        })"""
    )


def scores(page, name):
    return [float(text) for text in page.locator(f"[data-score={name}]").all_inner_texts()]


def type_text(page, text):
    page.locator("textarea").fill(text)
    page.keyboard.press("Control+Enter")


def shared_link(page):
    return page.locator("code", has_text="http://").inner_text()


def test_the_example_is_scored_sorted_filtered_charted_and_downloaded(visit):
    page = visit("/", wait=False)
    scored(page)
    made, fluency = sentences(page), scores(page, "fluency")
    assert len(set(made)) == 5
    assert all(0.5 < similarity <= 1 for similarity in scores(page, "similarity"))
    expect(page.locator(".legend li")).to_have_count(3)

    page.get_by_text("Chart: similarity against change").click()
    expect(page.get_by_test_id("stVegaLiteChart").locator("[aria-roledescription=point]")).to_have_count(5)

    page.get_by_role("button", name="Sort and filter").click()
    page.get_by_role("radio", name="Fluency").click()
    page.wait_for_url(re.compile("sort=fluency"))
    settle(page)
    assert scores(page, "fluency") == sorted(fluency, reverse=True)
    assert sorted(sentences(page)) == sorted(made)

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [row["text"] for row in rows] == sentences(page)

    page.goto(page.url + "&min_changed=1&rejected=1")
    expect(page.get_by_text("Hidden by your filter: 5")).to_be_visible()
    expect(page.locator(".rejected").get_by_text("Changed is under your minimum")).to_have_count(5)


def test_a_word_picked_by_keyboard_is_masked_and_the_link_repeats_it_in_english(visit):
    page = visit("/?method=mlm", language="ja", theme="dark", wait=False)
    scored(page)
    page.get_by_role("toolbar", name="マスクする単語").get_by_role("button").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    page.wait_for_url(re.compile("pick="))
    scored(page)
    expect(page.locator(".bars caption")).to_have_text("「友達」の位置に入る語")
    assert set(page.locator(".candidates del").all_inner_texts()) == {"友達"}
    expect(page.get_by_role("button", name="友達", pressed=True)).to_be_focused()
    expect(page.get_by_text(re.compile("マスク言語モデル：.+/.+"))).to_be_visible()

    other = visit("/?" + page.url.partition("?")[2], language="en")
    expect(other.locator(".bars caption")).to_have_text("In place of “友達”")
    assert sentences(other) == sentences(page)


def test_own_text_stays_text_and_enters_a_link_only_when_asked(visit):
    page = visit("/?method=synonym", size=PHONE)
    type_text(page, AWKWARD)
    expect(page.locator(".source")).to_have_text(AWKWARD)
    scored(page)
    assert all("![x](x.png) $5" in text for text in sentences(page))
    expect(page.locator(".sentence :is(b, img)")).to_have_count(0)

    page.get_by_role("button", name="Share").click()
    assert "sale" not in shared_link(page)
    page.get_by_text("Put my own text in the link").click()
    expect(page.locator("code", has_text="http://")).to_contain_text("sale")
    assert "sale" not in page.url

    other = visit("/?" + shared_link(page).partition("?")[2], language="ja")
    expect(other.locator(".source")).to_have_text(AWKWARD)
    assert sentences(other) == sentences(page)


def test_the_label_steers_the_fills_of_typed_gaps(visit):
    page = visit("/?example=gap_en&method=guided", wait=False)
    page.locator(".bars").nth(1).wait_for()
    positive = page.locator(".bars th").all_inner_texts()
    page.get_by_role("radio", name="Negative").click()
    expect(page.locator(".bars th")).not_to_have_text(positive)
    assert not any("[MASK]" in text for text in sentences(page))


def test_entities_are_shown_and_swapped_whole(visit):
    page = visit("/?method=mention")
    page.get_by_role("button", name="Use a tagged example").click()
    expect(page.locator(".source .entity")).to_have_count(6)
    settle(page)
    replaced = page.locator(".candidates .entity:has(ins)", has_text="Person").locator("ins")
    assert set(replaced.all_inner_texts()) == {"Marie Curie", "Charlie Chaplin", "Jane Austen"}


def test_the_page_says_why_there_is_nothing_to_show(visit):
    page = visit("/?view=side&methods=synonym,swap")
    expect(page.get_by_role("heading", level=3)).to_have_text(["Synonym", "Swap"])
    type_text(page, "😀")
    expect(page.locator(".candidates li")).to_have_count(0)
    expect(page.locator(".aside")).to_have_count(2)
    type_text(page, "word " * 5_000)
    expect(page.get_by_role("alert")).to_contain_text("25,000 characters")
    type_text(page, " ")
    expect(page.get_by_text("Type a sentence")).to_be_visible()


def test_settings_and_text_survive_the_language_switch_and_another_page(visit):
    page = visit("/?method=swap&n=2")
    type_text(page, "The small, quiet room was clean and bright.")
    expect(page.locator(".source")).to_contain_text("quiet room")
    settle(page)
    before = sentences(page)
    page.get_by_role("radio", name="日本語").click()
    page.get_by_role("link", name="学ぶ").click()
    page.locator(".pictures").wait_for()
    page.get_by_role("link", name="プレイグラウンド").click()
    expect(page.get_by_role("radio", name="入れ替え")).to_be_checked()
    settle(page)
    assert sentences(page) == before
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page).to_have_url(re.compile("method=swap.*lang=ja"))
