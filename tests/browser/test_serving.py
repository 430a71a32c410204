import random
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from augment.messages import message
from benchmarks.classroom import Step, replay
from benchmarks.live_app import PRIVATE, serve, streamlit_run
from benchmarks.visitor import visiting

APP = Path(__file__).parents[2] / "app.py"
PARAMETERS = {
    "": "example method methods view alpha masks n each seed pick text protect published label language"
    " model_en model_ja sort rejected min_fluency min_changed lang",
    "learn": "step example text amount alpha published method c lang",
    "compare": "data methods sizes seeds classifier n",
    "experiments": "experiment data",
    "dataset": "example methods n balance pool",
}
VALUES = [
    *("", "0", "1", "-1", "5", "0.5", "1e309", "nan", "9" * 30, "１", ",", "1,1", "0.4,0.4,9.99999", "\0"),
    *("ja", "side", "mlm", "mention", "swap,mlm", "operations", "flips", "gap_ja", "entities_en", "fluency"),
    *("../../app.py", "<script>", "{0}", "[MASK]", "[a](B) 😀\n\n[MASK][MASK]", "あ" * 400),
]


ENDLESS_JOB = """
import pathlib, time
from augment.ui import jobs

def work(job):
    try:
        while True:
            job.progress(0.5)
            time.sleep(0.01)
    finally:
        pathlib.Path(__file__).with_name("ended").touch()

jobs.ABSENCE_SECONDS = 0.3
if not jobs.current_job("endless"):
    jobs.start_job("endless", work)
jobs.watch_job("endless")
"""


def listening(server):
    connections = psutil.Process(server.pid).net_connections()
    return {one.laddr.ip for one in connections if one.status == psutil.CONN_LISTEN}


def test_streamlit_run_serves_a_link_as_its_first_request_to_this_machine_only():
    with streamlit_run(APP) as server, visiting(server.url, "learn", "step=operations&lang=ja") as visitor:
        visitor.answer()
        assert [heading.body for heading in visitor.shown("heading")] == ["学ぶ", "4 つの簡単な操作"]
        assert visitor.candidates()
        assert listening(server) <= {"127.0.0.1", "::1"}


def test_a_long_run_survives_reruns_and_ends_with_its_tab(tmp_path):
    script, ended = tmp_path / "page.py", tmp_path / "ended"
    script.write_text(ENDLESS_JOB, encoding="utf-8")
    with streamlit_run(script, *PRIVATE) as server:
        with visiting(server.url) as visitor:
            for _ in range(3):
                time.sleep(0.2)
                visitor.send()
            assert visitor.shown("progress") and not ended.exists()
        deadline = time.monotonic() + 30
        while not ended.exists():
            assert time.monotonic() < deadline
            time.sleep(0.02)


def test_a_class_is_served_at_the_named_address_and_under_no_other_name(classroom):
    address = urlsplit(classroom.url)
    assert listening(classroom) == {address.hostname}
    with socket.create_connection((address.hostname, address.port)) as own, pytest.raises(InvalidStatus):
        connect(f"ws://elsewhere.test:{address.port}/_stcore/stream", sock=own, proxy=None)


def test_without_models_eda_works_and_the_page_says_what_is_missing(visit, classroom):
    page = visit("/", at=classroom)
    expect(page.locator(".candidates li")).to_have_count(5)
    expect(page.get_by_role("alert")).to_contain_text(message("app.missing_scores"))
    if sys.platform == "linux":
        assert not any("torch" in region.path for region in psutil.Process(classroom.pid).memory_maps())

    page.get_by_role("radio", name="Masked LM").click()
    expect(page.get_by_role("alert")).to_contain_text(message("app.missing_method"))
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("alert")).to_contain_text("distilroberta-base")


def test_a_cut_off_download_is_told_on_the_page_and_the_next_try_works(visit, loopback_hub, tmp_path):
    loopback_hub.cut_off = True
    environment = {"HF_ENDPOINT": loopback_hub.address, "HF_HUB_CACHE": str(tmp_path)}
    with serve("--model-ja", "test/second", environment=environment) as server:
        link = {"method": "mlm", "model_ja": "test/second", "text": "駅前の[MASK]で昼食を食べた。"}
        page = visit(f"/?{urlencode(link)}", at=server, wait=False)
        expect(page.get_by_role("alert")).to_contain_text("could not be downloaded", timeout=90_000)
        loopback_hub.cut_off = False
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".candidates li")).to_have_count(5, timeout=90_000)
        assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("linked", "loaded"), [("teachers/own-model",) * 2, ("visitors/model", "distilroberta")]
)
def test_a_link_chooses_only_among_the_offered_models(classroom, linked, loaded):
    with visiting(classroom.url, query=f"method=mlm&model_en={linked}") as visitor:
        visitor.answer()
        [missing] = visitor.problems()
        assert loaded in missing.replace("\\", "")


@pytest.mark.parametrize("page", PARAMETERS)
def test_any_link_opens_the_page(classroom, page):
    chance = random.Random(page)
    for _ in range(25 if page in ("", "learn") else 4):
        query = {name: chance.choice(VALUES) for name in PARAMETERS[page].split() if chance.random() < 0.8}
        with visiting(classroom.url, page, urlencode(query)) as visitor:
            visitor.send()
            assert visitor.shown("heading") and not visitor.shown("exception"), query
        assert "Traceback" not in classroom.log.read_text(encoding="utf-8"), query


def test_visitors_at_once_get_what_each_gets_alone(server):
    names = ["cat", "dog", "horse", "rabbit"]
    steps = [
        [Step(f"My old {name} found a quiet place.", method) for method in ("mlm", "eda")] for name in names
    ]
    with ThreadPoolExecutor(len(names)) as pool:
        together = list(pool.map(lambda own: replay(server.url, own), steps))
    for name, own, answers in zip(names, steps, together, strict=True):
        assert all(name in answer.candidates[0] and not answer.problems for answer in answers)
        assert [one.candidates for one in answers] == [one.candidates for one in replay(server.url, own)]
