"""Reading the default lexicons: search, addresses, the graph, and every screen at phone width."""

import re

from playwright.sync_api import expect

SCREENS = [
    *(
        "/?lexicon=amwn",
        "/search?q=wusha",
        "/word/ገና",
        "/synset/amwn:dog.n.01",
        "/synset/run.v.01",
        "/new",
    ),
    *(f"/review/{tab}" for tab in ("progress", "entries", "drafts", "proposals", "sentences")),
    *("/compare?a=ውሻ&b=horse", "/compare?a=think&b=swim", "/compare?a=good&b=zzzz"),
    *("/disambiguate", "/history?all=1", "/lexicons", "/files", "/cypher"),
]
UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea, button")]
  .filter((e) => !e.labels.length && !e.ariaLabel && !(e.matches("button") && e.textContent))
  .map((e) => e.outerHTML)"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
CLICKABLE_NODE = """(container, word) => container._cyreg?.cy.nodes()
  .filter((node) => node.data("label").startsWith(word))[0].renderedPosition()"""


def test_every_screen_fits_a_phone_and_labels_its_controls(bench):
    bench.page.set_viewport_size({"width": 340, "height": 700})
    for address in SCREENS:
        bench.open(address)
        assert bench.page.locator(".problem").all_inner_texts() == [], address
        assert bench.page.evaluate(OVERFLOW) <= 0, address
        assert bench.page.evaluate(UNLABELLED) == [], address


def test_search_by_keyboard_in_any_script(bench):
    page = bench.page
    bench.open("/?lexicon=amwn")
    for typed in ("ውሻ", "wusha", "dog"):
        page.keyboard.press("/")
        page.keyboard.type(typed)
        expect(page.locator("[role=option]", has_text="ውሻ").first).to_contain_text("dog")
        page.keyboard.press("Escape")
        bench.main.focus()
    page.keyboard.press("/")
    page.keyboard.type("wusha")
    expect(page.locator("[role=option]").first).to_contain_text("ውሻ")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_title("ውሻ · Hareg")
    page.reload()
    expect(bench.main).to_contain_text("not yet reviewed by a native speaker")
    expect(bench.main).to_contain_text("a member of the genus Canis")
    assert page.evaluate("document.fonts.load(`1em 'Noto Sans Ethiopic'`, 'ሀ').then(f => f.length)")


def test_a_synset_has_its_address_its_way_up_and_a_clickable_graph(bench, zoo):
    page = bench.page
    bench.open(f"/synset/{zoo}:ውሻ.n.01")
    expect(page).to_have_url(re.compile(f"/synset/{zoo}-dog$"))
    expect(page.locator(".way li")).to_contain_text(
        ["entity", "እንስሳ animal", "አጥቢ mammal", "ውሻ dog"]
    )
    graph = page.locator(".graph", has=page.locator("canvas"))
    graph.click(position=graph.evaluate(CLICKABLE_NODE, "አጥቢ"))
    expect(page.locator("h1")).to_have_text("አጥቢ")
    page.go_back()
    expect(page.locator("h1")).to_have_text("ውሻ፣ ከልብ")


def test_a_locked_lexicon_offers_no_edit_and_a_wrong_name_is_explained(bench):
    bench.expect_refusals()
    bench.open("/synset/dog.n.01")
    expect(bench.main).to_contain_text("Read-only")
    expect(bench.button("Add a link")).to_have_count(0)
    bench.open("/synset/dog.n.99")
    expect(bench.main).to_contain_text("Did you mean dog.n.01")


def test_the_console_runs_the_cookbook_and_refuses_a_write(bench, zoo):
    bench.expect_refusals()
    bench.open("/cypher")
    bench.click("The lowest common subsumer")
    expect(bench.page.get_by_role("table")).to_contain_text("carnivore.n.01")
    bench.fill({"Query": f"MATCH (s:Synset {{id: '{zoo}-cat'}}) SET s.gloss = ''"})
    bench.page.keyboard.press("Control+Enter")
    expect(bench.error_at("Query")).to_contain_text("Only queries that read")


def test_the_api_pages_need_no_other_site(bench):
    bench.page.goto("/docs")
    bench.page.locator(".opblock-summary", has_text="/api/health").click()
    bench.click("Try it out")
    bench.click("Execute")
    expect(bench.page.locator(".live-responses-table")).to_contain_text("revision")


def test_pages_forbid_outside_sources(client):
    for address in ("/", "/word/dog", "/docs"):
        policy = client.get(address).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert not re.search(r"unsafe|https?:|\*", policy)


def test_find_leaves_unknown_names_out(client):
    found = client.post("/api/find", json={"names": ["pwn:i46360", "nothing"]}).json()["synsets"]
    assert {name: synset["name"] for name, synset in found.items()} == {"pwn:i46360": "dog.n.01"}
