"""Imports, the review piles, corrections, and signing in."""

from playwright.sync_api import expect

from hareg.model import ReviewItem


def choose_file(bench, text):
    content = {"name": "words.csv", "mimeType": "text/csv", "buffer": text.encode()}
    bench.field("File").set_input_files(content)


def add_two_senses(wordnet):
    entry = {"op": "add_synset", "lexicon": "own", "pos": "n", "words": ["ገና"]}
    edits = [{"op": "create_lexicon", "lexicon": "own", "language": "am"}]
    return wordnet.change([*edits, entry | {"gloss": "በዓል"}, entry | {"gloss": "ጨዋታ"}]).created


def test_an_import_is_previewed_with_its_errors(bench, wn, new_id, tmp_path):
    name = new_id()
    bench.expect_refusals()
    bench.open("/files")
    bench.fill({"Short id": name})
    choose_file(bench, "word,pos,gloss,hypernym\nውሻ,noun,እንስሳ,የለም\n")
    bench.click("Check the file")
    expect(bench.section("Import")).to_contain_text("Correct 1 error")
    expect(bench.page.locator(".findings li").first).to_contain_text("Row 2")

    sample = bench.download("Download a sample sheet", tmp_path / "sample.csv")
    bench.field("File").set_input_files(sample)
    bench.click("Check the file")
    expect(bench.section("Import")).to_contain_text("Synsets 2")
    assert name not in [lexicon.id for lexicon in wn.lexicons()]
    bench.click("Import")
    expect(bench.section("Import")).to_contain_text("Imported.")
    assert [s.lemmas for s in wn.related(f"{name}:ውሻ.n.01", "hypernym")] == [["እንስሳ"]]


def test_drafts_are_skipped_rejected_and_taken_back_by_key(bench, wn, zoo):
    names = [f"{zoo}-cat", f"{zoo}-dog"]
    others = [f"{zoo}-animal", f"{zoo}-mammal"]
    wn.change([{"op": "update_synset", "synset": name, "status": "reviewed"} for name in others])
    bench.open(f"/review/drafts?lexicon={zoo}")
    bench.page.keyboard.press("j")
    expect(bench.main).to_contain_text("2 of 2")
    bench.page.keyboard.press("r")
    bench.saved("Marked ውሻ.n.01 as rejected")
    expect(bench.main).to_contain_text("1 of 1")
    assert [wn.detail(name).synset.status for name in names] == ["draft", "rejected"]
    bench.page.keyboard.press("u")
    expect(bench.main).to_contain_text("2 of 2")
    bench.page.keyboard.press("r")
    expect(bench.main).to_contain_text("1 of 1")

    bench.follow("All entries")
    bench.follow("Rejected")
    bench.follow("ውሻ፣ ከልብ")
    bench.submit("Mark as reviewed", "as reviewed")
    assert wn.synset(f"{zoo}-dog").status == "reviewed"


def test_a_proposal_gets_its_english_by_key(bench, wn, new_id, tmp_path):
    name, path = new_id(), tmp_path / "dictionary.csv"
    path.write_text("word,pos,english\nመስመር,noun,line\n", encoding="utf-8")
    wn.import_file(path, name, "am", "dictionary")
    (draft,) = wn.drafts(name, proposals=True).synsets
    second = wn.detail(draft).proposals[1]
    bench.open(f"/review/proposals?lexicon={name}")
    bench.page.keyboard.press("2")
    bench.page.keyboard.press("e")
    bench.fill({"Gloss": "ቀጥተኛ ምልክት"})
    bench.submit("Save", "Changed the gloss")
    expect(bench.main).to_contain_text("ቀጥተኛ ምልክት")
    bench.page.keyboard.press("a")
    expect(bench.main).to_contain_text("No proposals await review.")
    settled = wn.synset(draft.id)
    assert (settled.ili, settled.status) == (second["ili"], "reviewed")


def test_sentences_are_labelled_in_the_queue_and_in_a_text(bare_bench, empty):
    bench, (feast, game) = bare_bench, add_two_senses(empty)
    sentence = "🙂 ልጆቹ ገና ተጫወቱ።"
    empty.queue_for_review([ReviewItem("ገና", "am", sentence, 6, suggestion=feast, confidence=0.5)])
    bench.open("/review/sentences")
    expect(bench.page.locator("mark")).to_have_text("ገና")
    bench.page.keyboard.press("2")
    bench.page.keyboard.press("a")
    expect(bench.main).to_contain_text("No Amharic sentences await a label.")

    bench.follow("Disambiguate")
    bench.fill({"Text": "ሰላም 🙂 ነው። 🙂 ዛሬ ገና ነው። ደህና", "Method": "lesk"})
    bench.click("Find the senses")
    expect(bench.page.locator(".passage button > :first-child")).to_have_text(["ገና"])
    bench.page.get_by_text("Correct or confirm it").click()
    bench.page.get_by_role("radio", name="በዓል").check()
    bench.submit("Save as a training example", "Labelled ገና")
    expect(bench.main).to_contain_text("Labelled by you")
    labels = {(item.sentence, item.start, item.sense) for item in empty.labelled_examples("am")}
    assert labels == {(sentence, 6, game), ("🙂 ዛሬ ገና ነው።", 5, feast)}
    bench.submit("Undo", "Undid")
    expect(bench.main).not_to_contain_text("Labelled by you")


def test_a_trained_model_explains_itself_and_stays_chosen(bare_bench, empty):
    bench, senses = bare_bench, add_two_senses(empty)
    rows = [
        ("ገና", sense, f"{cue} ገና {n}")
        for sense, cue in zip(senses, "ሀለ", strict=True)
        for n in range(3)
    ]
    empty.train(rows, "naive-bayes", "am", name="gena", split="100/0")
    try:
        bench.open("/disambiguate")
        bench.fill({"Text": "ለ ገና", "Method": "lesk", "Trained model": "gena"})
        bench.click("Find the senses")
        expect(bench.main).to_contain_text("by naive-bayes")
        expect(bench.section("Why").locator("progress").first).to_be_attached()
        bench.follow("History")
        bench.follow("Disambiguate")
        expect(bench.field("Trained model")).to_have_value("gena")
    finally:
        empty.delete_model("gena")


def test_a_curator_signs_in_and_keeps_what_was_typed(bare_bench, empty):
    bench, (feast, _) = bare_bench, add_two_senses(empty)
    bench.expect_refusals()
    bench.open(f"/synset/{feast}")
    bench.click("Edit gloss and examples")
    bench.fill({"Gloss": "የልደት በዓል"})
    token = empty.add_curator("first curator")
    bench.click("Save")
    bench.fill({"Your token": "ስህተት"})
    bench.page.keyboard.press("Enter")
    expect(bench.error_at("Your token")).to_contain_text("not known")
    bench.fill({"Your token": token})
    bench.page.keyboard.press("Enter")
    expect(bench.button("Sign out first curator")).to_be_visible()
    bench.settle()
    bench.submit("Save", "Changed the gloss")
    assert (empty.history()[0].author, empty.synset(feast).gloss) == ("first curator", "የልደት በዓል")

    bench.page.reload()
    bench.click("Sign out first curator")
    expect(bench.main).to_contain_text("Sign in to edit.")
    expect(bench.button("Add a link")).to_have_count(0)


def test_a_lexicon_is_described_locked_and_deleted(bench, wn, zoo):
    bench.open("/lexicons")
    bench.click(f"Describe {zoo}")
    bench.fill({"Notice": "In progress."})
    bench.submit("Save", "Changed the description")
    bench.click(f"Lock {zoo}")
    expect(bench.button(f"Unlock {zoo}")).to_be_focused()
    assert (wn.lexicon(zoo).note, wn.lexicon(zoo).locked) == ("In progress.", True)
    bench.click(f"Unlock {zoo}")
    bench.page.once("dialog", lambda question: question.accept(zoo))
    bench.click(f"Delete {zoo}")
    expect(bench.main).not_to_contain_text(zoo)
    assert zoo not in [lexicon.id for lexicon in wn.lexicons()]


def test_an_empty_database_leads_to_a_first_lexicon(bare_bench):
    bare_bench.open("/")
    for screen in ("Compare", "Disambiguate", "History", "Import and export", "Review"):
        bare_bench.follow(screen)
    bare_bench.follow("Create one")
    expect(bare_bench.button("New lexicon")).to_be_visible()
