"""The service's page and the written pages, in real Chromium."""

import os
import shutil

import pytest
from helpers import FIGURE_2A
from playwright.sync_api import expect, sync_playwright

import hybrid
from hybrid.graph import FLAVORS
from hybrid.server import views

CHROMIUM = os.environ.get("HYBRID_CHROMIUM") or shutil.which("chromium")
OFFLINE = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH, and HYBRID_CHROMIUM is not set")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE.split())


@pytest.fixture
def page(browser, served):
    """No script may fail, and nothing may be fetched from elsewhere."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith((served, "file:")) or faults.append(request.url))
    page.goto(served)
    yield page
    page.close()
    assert faults == []


def type_in(page, sentence):
    page.get_by_label("English text").fill(sentence)
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text(sentence)


def test_a_sentence_gets_every_graph_and_a_node_lights_its_words(page):
    type_in(page, "The 🐕 and the dog chased a cat.")
    frameworks = [name.upper() for name in FLAVORS if name in hybrid.load().frameworks]
    expect(page.locator("figcaption .title")).to_have_text(frameworks)
    expect(page.locator("svg:visible")).to_have_count(len(frameworks))
    page.locator("[data-framework=eds] .node:visible", has_text="_chase_v").hover()
    expect(page.locator("h2 .lit")).to_have_text(["chased"])
    expect(page.locator("svg .word.lit:visible")).to_have_text(["chased"] * len(frameworks))
    page.locator("h1").hover()
    expect(page.locator(".lit")).to_have_count(0)


def test_stepping_through_the_actions_builds_the_graph(page):
    type_in(page, "Dogs bark.")
    card = page.locator("[data-framework=dm]")
    card.get_by_role("button", name="Step through").click()
    states = []
    for _ in range(len(hybrid.derive("Dogs bark.", "dm").actions)):
        card.get_by_role("button", name="Next").click()
        lists = (" ".join(card.locator(f".{name} li").all_inner_texts()) for name in ("stack", "queue"))
        counts = (card.locator(f".{name}:visible").count() for name in ("node", "label"))
        states.append((card.locator(".action").inner_text(), *lists, *counts))
    assert states[:3] == [
        ("SHIFT", "Dogs", "bark .", 1, 0),
        ("RESOLVE(1)", "Dogs", "bark .", 1, 0),
        ("SHIFT", "Dogs bark", ".", 2, 0),
    ]
    assert states[-1][1:] == ("bark", "", 2, 1)
    expect(card.get_by_role("button", name="Next")).to_be_disabled()
    card.get_by_label("Step").fill("0")
    expect(card.locator(".node:visible")).to_have_count(0)


def test_a_graph_without_actions_says_so(page, monkeypatch):
    view = views.parse_view
    monkeypatch.setattr(views, "parse_view", lambda parse: view(parse._replace(derivations={})))
    type_in(page, "Dogs bark.")
    expect(page.locator("[data-framework=dm] figcaption")).to_contain_text("no actions")
    expect(page.get_by_role("button", name="Step through")).to_have_count(0)


def test_a_drs_shows_each_step_and_a_bad_one_its_cause(page):
    page.get_by_role("button", name="Convert a DRS").click()
    page.get_by_role("textbox", name="DRS").fill("cat.n.01 NEGATION <1 sleep.v.01 Agent -1")
    page.get_by_role("button", name="Convert", exact=True).click()
    titles = ["DRS", "adaptation", "translation", "inversion", "Relabelling", "Wikification", "AMR"]
    expect(page.locator("#convert .title")).to_contain_text(titles)
    expect(page.locator("#convert pre").last).to_contain_text("(s / sleep-01 :polarity -")
    page.get_by_role("textbox", name="DRS").fill("Just prose.")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#convert .status")).to_contain_text("not a DRS")
    expect(page.locator("#convert figure")).to_have_count(0)


def test_markup_in_a_sentence_stays_text(page):
    type_in(page, "<img src=x onerror=alert(1)> likes </svg><b>cats</b>")
    expect(page.locator(".results img, .results b:not(.action)")).to_have_count(0)


def test_a_written_page_lights_words_and_no_rendered_labels_overlap(page, write):
    graphs = [FIGURE_2A, hybrid.parse(FIGURE_2A.input, "eds")]
    page.goto(write("graphs.html", hybrid.to_html(graphs)).as_uri())
    page.locator(".node", has_text="color").first.hover()
    expect(page.locator(".word.lit")).to_have_text(["four-color"])
    overlaps = """texts => texts.map(text => text.getBoundingClientRect()).flatMap((a, index, all) =>
        all.slice(0, index).filter(b => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2)).length"""
    assert page.locator("svg text").evaluate_all(overlaps) == 0


def test_a_page_from_elsewhere_cannot_call_the_service(page, served, write):
    page.goto(write("other.html", "<p>Another site").as_uri())
    call = """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"text": "dog.n.01"}'}).catch(() => {})"""
    with page.expect_response(f"{served}/convert") as response:
        page.evaluate(call, f"{served}/convert")
    assert response.value.status == 403
