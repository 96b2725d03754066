"""A linguist builds a wordnet from nothing, in the browser alone."""

import os
from pathlib import Path

import wn.lmf as independent_reader
from playwright.sync_api import expect

from tests.formats.support import assert_valid_lmf


def add_entry(bench, word, pos, gloss, hypernym=None):
    bench.follow("New entry")
    bench.fill({"Words": word, "Part of speech": pos, "Gloss": gloss})
    if hypernym:
        bench.pick("Hypernym", hypernym)
    bench.submit("Create entry", f"Added {word}.")
    expect(bench.page.locator("h1")).to_have_text(word)
    return bench.page.url


def path_score(bench):
    return bench.page.get_by_role("row", name="How few links").locator(".score")


def test_from_an_empty_lexicon_to_valid_wn_lmf(bench, wn, new_id, tmp_path):
    page, name = bench.page, new_id()
    bench.expect_refusals()
    bench.open("/lexicons")
    bench.click("New lexicon")
    bench.fill({"Name": "የሙከራ መዝገብ", "Short id": name, "Language": "am"})
    bench.submit("Create lexicon", "Created the lexicon")
    expect(bench.main).to_contain_text("This lexicon is empty.")

    animal = add_entry(bench, "እንስሳ", "noun", "የሚንቀሳቀስ ሕያው ፍጡር")
    add_entry(bench, "ድመት", "noun", "አይጥ የሚይዝ እንስሳ", hypernym="እንስሳ")
    bench.follow("New entry")
    bench.fill({"Words": "ውሻ", "Gloss": "ቤት የሚጠብቅ እንስሳ"})
    page.keyboard.press("Tab")
    page.get_by_role("button", name="dog, domestic dog").click()  # Suggested by the word.
    bench.pick("Hypernym", "ensesa", "እንስሳ")
    bench.submit("Create entry", "Added ውሻ.n.01")
    expect(page.locator(".other")).to_contain_text("a member of the genus Canis")
    dog = page.url

    add_entry(bench, "ጅራት", "noun", "ከእንስሳ ኋላ ያለ የአካል ክፍል")
    bench.add_link("holo_part", "ውሻ")
    bench.saved("Added the holo_part ውሻ.n.01")
    add_entry(bench, "ሮጠ", "verb", "በፍጥነት ሄደ")
    add_entry(bench, "መጣ", "verb", "ወደዚህ ቀረበ")
    add_entry(bench, "ሄደ", "verb", "ከቦታ ወደ ቦታ ተንቀሳቀሰ")
    bench.add_link("troponym", "ሮጠ")
    bench.saved("Added the troponym ሮጠ.v.01")
    bench.add_link("antonym", "መጣ")
    bench.saved("Added the antonym መጣ.v.01")
    expect(bench.section("Links").locator("dt")).to_contain_text(["Troponym", "Antonym"])
    add_entry(bench, "ገና", "noun", "የልደት በዓል")
    add_entry(bench, "ገና", "adverb", "እስከ አሁን")
    bench.add_link("homonym", "ገና", "የልደት በዓል")
    bench.saved("Added the homonym ገና.n.01")

    bench.open(animal)
    bench.add_link("hypernym", "ውሻ")
    expect(bench.error_at("Target")).to_contain_text("loop")
    expect(bench.field("Target")).to_have_value("ውሻ")
    bench.click("Cancel")
    assert wn.related(f"{name}:እንስሳ.n.01", "hypernym") == []

    bench.follow("Compare")
    bench.fill({"First word": "ውሻ", "Second word": "ድመት"})
    page.keyboard.press("Enter")
    expect(path_score(bench)).to_have_text(f"{1 / 3:.3f}")
    expect(page.locator(".lcs")).to_contain_text("እንስሳ")
    comparison = page.url
    bench.open(dog)
    bench.add_link("hypernym", "ድመት")
    bench.saved("Added the hypernym ድመት.n.01")
    page.goto(comparison)
    expect(path_score(bench)).to_have_text(f"{1 / 2:.3f}")
    bench.follow("History")
    bench.submit("Undo: Added the hypernym ድመት.n.01 to ውሻ.n.01", "Undid change")
    page.go_back()
    expect(path_score(bench)).to_have_text(f"{1 / 3:.3f}")

    bench.open("/review/drafts")
    expect(bench.main).to_contain_text("1 of 9")
    first = wn.drafts(name).synsets[0]
    page.keyboard.press("a")
    bench.saved(f"Marked {first.name} as reviewed")
    expect(bench.main).to_contain_text("1 of 8")
    assert wn.synset(first.id).status == "reviewed"

    bench.follow("Import and export")
    path = bench.download("Export", tmp_path / "export.xml")
    (lexicon,) = independent_reader.load(path, progress_handler=None)["lexicons"]
    senses = [sense for entry in lexicon["entries"] for sense in entry["senses"]]
    links = {r["relType"] for x in senses + lexicon["synsets"] for r in x.get("relations", ())}
    assert (lexicon["label"], lexicon["language"]) == ("የሙከራ መዝገብ", "am")
    assert len(lexicon["synsets"]) == 9
    assert {"antonym", "holo_part", "hypernym", "hyponym"} <= links
    if Path(os.environ.get("HAREG_EVAL_DATA", "absent"), "lmf").exists():
        assert_valid_lmf(path)
    again = new_id()
    wn.import_file(path, again)
    counts = {"hypernym": 2, "troponym": 1, "antonym": 1, "holo_part": 1, "homonym": 1}
    assert wn.dashboard(again).links == counts
