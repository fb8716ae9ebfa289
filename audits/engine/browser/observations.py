"""What the scripts in the page report."""

from typing import Any

from audits.engine.findings import Record


class Check(Record, kw_only=True):
    id: str
    message: str = ""
    data: Any = None
    related: list[int] = []


class Declared(Record, kw_only=True):
    """Which of the values behind a visual verdict the submitted styles really set."""

    colour: bool
    background: bool
    font_size: bool
    box: bool
    varies: bool  # an unknown class, style or component may change them


class Observation(Record, kw_only=True):
    """A rule failed on an element, or could not be decided there."""

    rule: str
    decided: bool
    handle: int  # names the element for a picture
    node: int | None  # the number of the element in the neutral tree, or of its nearest ancestor there
    made: bool  # by a script, by the parser or in a frame: `node` is an ancestor
    description: str  # of a made element: its tag and telling attributes
    selector: str
    role: str | None = None
    frame: str | None = None
    checks: list[Check] = []
    declared: Declared | None = None
    hidden_in: str | None = None  # for revealed UI: the kind of thing that hid it
    toggled: bool = False  # something on the page plainly shows it

    @property
    def data(self) -> Any:
        return next((check.data for check in self.checks if check.data is not None), None)

    def detail(self, key: str) -> Any:
        return self.data.get(key) if isinstance(self.data, dict) else None


class Inspection(Record, kw_only=True):
    observations: list[Observation]
    controls: list[int]
    stylesheets: list[str]  # URLs, of imports too
    images: list[str]
    has_hidden_ui: bool
    has_styles: bool
    is_blank: bool
    broken_rules: list[str]
