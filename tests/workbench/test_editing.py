"""Each kind of edit, and what becomes of typed text when saving goes wrong."""

import re

from playwright.sync_api import expect

MARKUP = '<script>window.ran = 1</script><img src=x onerror="window.ran = 1">'


def test_words_are_added_ordered_respelt_moved_and_removed(bench, wn, zoo):
    bench.open(f"/synset/{zoo}-dog")
    bench.click("Add a word")
    bench.fill({"Word": "ቡቺ፣ ውሮ"})
    bench.submit("Add word", "Added the word ቡቺ")
    bench.submit("Move ከልብ up", "Reordered the words")
    bench.click("Edit ቡቺ")
    bench.fill({"Spelling": "ቡቼ", "Times met in a corpus": "3"})
    bench.submit("Save", "Changed ቡቺ to ቡቼ")
    bench.click("Move ውሮ to another entry")
    bench.pick("Move to the entry", "ድመት")
    bench.submit("Move the word", "Moved ውሮ")
    bench.submit("Remove ውሻ", "Removed the word ውሻ")
    assert [(s.lemma, s.count) for s in wn.detail(f"{zoo}-dog").senses] == [("ከልብ", 0), ("ቡቼ", 3)]
    assert wn.synset(f"{zoo}-cat").lemmas == ["ድመት", "ውሮ"]


def test_a_words_page_orders_its_senses_and_respells_it(bench, wn, zoo):
    wn.change([{"op": "add_sense", "synset": f"{zoo}-cat", "word": "ውሻ"}])
    bench.open(f"/word/ውሻ?lang=am&lexicon={zoo}")
    own = bench.section(zoo)
    own.get_by_role("button", name="Move sense 2 up").click()
    bench.saved("Reordered the senses")
    own.get_by_role("button", name="Edit the word").click()
    bench.fill({"Spelling": "ውሻሻ", "Other forms": "ውሾሾ"})
    bench.submit("Save", "Respelt")
    expect(bench.page.locator("h1")).to_have_text("ውሻሻ")
    assert [s.synset.id for s in wn.lookup("ውሾሾ", lexicon=zoo)] == [f"{zoo}-cat", f"{zoo}-dog"]
    own.get_by_role("button", name="Delete the word").click()
    bench.submit("Delete the word", "Deleted the word")
    assert wn.lookup("ውሻሻ", lexicon=zoo) == []


def test_an_entry_is_split_merged_relinked_and_deleted(bench, wn, zoo):
    dog = f"{zoo}-dog"
    bench.open(f"/synset/{dog}")
    bench.click("Split")
    bench.fill({"ከልብ": "moves", "Gloss of the new entry": "የግእዝ ቃል"})
    bench.submit("Split entry", "Split ከልብ.n.01")
    expect(bench.page.locator("h1")).to_have_text("ከልብ")
    bench.click("Merge")
    bench.pick("Merge into", "ውሻ")
    bench.submit("Merge entries", "Merged")
    expect(bench.page.locator("h1")).to_have_text("ውሻ፣ ከልብ")
    bench.click("Change the English equivalent")
    bench.pick("English equivalent", "hound", "used for hunting")
    bench.submit("Save", "English link")
    bench.submit("Remove the hypernym አጥቢ", "Removed the hypernym")
    bench.click("Edit gloss and examples")
    bench.fill({"Examples": "ውሻው ተኛ።"})
    bench.submit("Save", "Removed an example")
    before = wn.synset(dog)
    assert (before.ili, before.examples) == (wn.synset("hound.n.01").ili, ["ውሻው ተኛ።"])
    assert wn.relations(dog) == {}
    bench.click("Delete")
    bench.submit("Delete entry", "Deleted")
    assert wn.find_synsets([dog]) == {}
    bench.submit("Undo", "Undid")
    assert wn.synset(dog) == before


def test_a_colleagues_edit_is_shown_and_nothing_typed_is_lost(bench, wn, zoo):
    dog = f"{zoo}-dog"
    bench.expect_refusals()
    bench.open(f"/synset/{dog}")
    bench.click("Add a comment")
    bench.fill({"Comment": "unfinished"})
    bench.click("Edit gloss and examples")
    bench.fill({"Gloss": "የእኔ ፍቺ"})
    wn.change([{"op": "update_synset", "synset": dog, "gloss": "የባልደረባ ፍቺ"}], author="colleague")
    bench.click("Save")
    expect(bench.page.locator(".editor").first).to_contain_text("has changed since you saw it")
    expect(bench.page.locator(".definition").first).to_have_text("የባልደረባ ፍቺ")
    expect(bench.field("Gloss")).to_have_value("የእኔ ፍቺ")
    assert wn.synset(dog).gloss == "የባልደረባ ፍቺ"
    bench.submit("Save", "Changed the gloss")
    assert wn.synset(dog).gloss == "የእኔ ፍቺ"

    expect(bench.field("Comment")).to_have_value("unfinished")
    bench.page.once("dialog", lambda question: question.dismiss())
    bench.follow("History")
    expect(bench.field("Comment")).to_have_value("unfinished")


def test_a_save_whose_answer_was_lost_applies_once(bench, wn, zoo):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    bench.tolerated = re.compile(".*ERR_FAILED")
    bench.open(f"/synset/{zoo}-dog")
    bench.page.route("**/api/changes", lose_the_answer, times=1)
    bench.click("Add a comment")
    bench.fill({"Comment": "once"})
    bench.click("Add comment")
    expect(bench.page.locator(".editor")).to_contain_text("Hareg does not answer")
    bench.submit("Add comment", "Commented")
    assert [comment.text for comment in wn.detail(f"{zoo}-dog").comments] == ["once"]


def test_errors_show_at_their_fields(bench, zoo):
    bench.expect_refusals()
    bench.open(f"/new?lexicon={zoo}")
    bench.click("Create entry")
    expect(bench.error_at("Words")).to_have_text("This is needed.")
    bench.fill({"Words": "ላም", "Hypernym": "typed but not chosen"})
    bench.click("Create entry")
    expect(bench.error_at("Hypernym")).to_have_text("Choose a sense from the list.")
    bench.fill({"Hypernym": "", "Gloss": "ሀ" * 20_001})
    bench.click("Create entry")
    expect(bench.error_at("Gloss")).to_contain_text("at most 20000")
    expect(bench.field("Gloss")).to_be_focused()


def test_markup_stays_text(bench, wn, zoo):
    word = "<b>ሀ</b>/?#%"
    wn.change(
        [
            {"op": "update_lexicon", "lexicon": zoo, "label": MARKUP, "note": MARKUP},
            {"op": "add_sense", "synset": f"{zoo}-dog", "word": word},
            {"op": "comment", "synset": f"{zoo}-dog", "text": MARKUP},
        ],
        note=MARKUP,
    )
    bench.open(f"/synset/{zoo}-dog?lexicon={zoo}")
    bench.click("Edit gloss and examples")
    bench.fill({"Gloss": MARKUP})
    bench.submit("Save", "Changed the gloss")
    expect(bench.page.locator(".definition").first).to_have_text(MARKUP)
    bench.follow(word)
    bench.page.reload()
    expect(bench.page.locator("h1")).to_have_text(word)
    for screen in ("Review", "History", "Lexicons"):
        bench.follow(screen)
        expect(bench.main).to_contain_text(MARKUP)
        assert bench.page.locator("body script, body img").count() == 0
    assert bench.page.evaluate("window.ran") is None
