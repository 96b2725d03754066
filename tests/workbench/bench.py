"""The workbench as a user meets it: by labels, roles and visible text."""

import re

from playwright.sync_api import expect

# Chromium logs every refusal of the API, also those that the page then explains.
_REFUSAL = re.compile(r"Failed to load resource: .* status of 4\d\d")


class Bench:
    def __init__(self, page, url):
        self.page, self.main, self.faults = page, page.locator("main"), []
        self.toast = page.locator("#toast")
        self.tolerated = None
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._logged)
        own = (f"{url}/", f"blob:{url}/", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))

    def _logged(self, message):
        explained = self.tolerated and self.tolerated.match(message.text)
        if message.type in ("error", "warning") and not explained:
            self.faults.append(f"{message.text} {message.location['url']}")

    def expect_refusals(self):
        self.tolerated = _REFUSAL

    def open(self, address):
        self.page.goto(address)
        self.settle()

    def settle(self):
        expect(self.page.locator("h1")).to_be_visible()
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        """By key, since suggestions that arrive late may move a button from under the mouse."""
        expect(self.button(name)).to_be_visible()
        expect(self.button(name)).to_be_enabled()
        self.button(name).press("Enter")

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()
        self.settle()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("[name]"))

    def fill(self, values):
        for label, value in values.items():
            control = self.field(label)
            is_select = control.evaluate("control => control.matches('select')")
            (control.select_option if is_select else control.fill)(value)

    def pick(self, label, typed, shown=None):
        self.field(label).fill(typed)
        self.page.locator("[role=option]", has_text=shown or typed).first.click()

    def error_at(self, label):
        return self.page.locator(f"#{self.field(label).get_attribute('id')}-error")

    def saved(self, summary):
        expect(self.toast).to_contain_text(summary)
        self.settle()

    def submit(self, name, summary):
        self.click(name)
        self.saved(summary)

    def section(self, title):
        return self.page.locator("section", has=self.page.locator(f"h2:text-is('{title}')"))

    def add_link(self, relation, word, shown=None):
        self.click("Add a link")
        self.fill({"Relation": relation})
        self.pick("Target", word, shown)
        self.click("Add link")

    def download(self, name, path):
        with self.page.expect_download() as arriving:
            self.click(name)
        arriving.value.save_as(path)
        return path
