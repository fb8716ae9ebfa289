"""A person who has no pointer: every control is reached with real presses of Tab."""

from playwright.sync_api import expect

MOST_TABS = 120
# One question, since a live update could replace the control between two.
WHERE_IS_FOCUS = """target => {
  if (!target.isConnected) return "replaced";
  const isPast = target.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (target !== document.activeElement) return isPast ? "past" : "before";
  // A file field is hidden behind its label, which then wears the ring.
  return [target, ...target.labels ?? []].some((it) => {
    const box = it.getBoundingClientRect();
    return getComputedStyle(it).outlineStyle !== "none" && box.width > 1 && box.bottom > 0 && box.top < innerHeight;
  }) ? "here" : "unseen";
}"""


class Keyboard:
    def __init__(self, page):
        self.page = page
        # Playwright starts to intercept choosers without waiting, so a key press can overtake a late request.
        page.on("filechooser", lambda _: None)

    def reach(self, control):
        """Fails if Tab never gets there, or if the control does not show that it has focus."""
        element = control.element_handle()  # finding it by role before each press would cost more than the press
        for _ in range(MOST_TABS):
            where = element.evaluate(WHERE_IS_FOCUS)
            assert where != "unseen", f"{control} does not show its focus"
            if where == "here":
                return
            if where == "replaced":
                element = control.element_handle()
                continue
            self.page.keyboard.press("Tab" if where == "before" else "Shift+Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, control, key="Enter"):
        self.reach(control)
        self.page.keyboard.press(key)

    def leave_by(self, control):
        """Presses Enter on what leads to another page, and waits for that page."""
        self.reach(control)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def follow(self, name, **options):
        self.leave_by(self.page.get_by_role("link", name=name, **options).first)

    def submit(self, name):
        self.leave_by(self.page.get_by_role("button", name=name, exact=True))

    def type(self, label, text):
        """In place of what the field holds."""
        self.press(self.page.get_by_label(label, exact=True), "ControlOrMeta+a")
        self.page.keyboard.type(text)

    def tick(self, label):
        box = self.page.get_by_label(label).first
        self.press(box, "Space")
        expect(box).to_be_checked()

    def open(self, summary):
        self.press(self.page.locator("summary", has_text=summary).first)

    def choose_files(self, label, files):
        self.reach(self.page.get_by_label(label))
        with self.page.expect_file_chooser() as chooser:
            self.page.keyboard.press("Space")
        chooser.value.set_files(files)

    def download(self, name):
        self.reach(self.page.get_by_role("link", name=name))
        with self.page.expect_download() as download:
            self.page.keyboard.press("Enter")
        return download.value.path()
