"""What the scripts in the page report."""

from typing import Any, Literal

import msgspec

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
    resolved: bool = False  # each class on it and around it has a rule
    settled: bool = False  # the files have the page's base styles, and no class without a rule could set its colours
    inactive: bool = False  # the pointer shows that it cannot be used
    icon: bool = False  # its text is cut off, and a glyph shows instead
    layered: bool = False  # in a template, it lies over something painted that is not its ancestor
    decorated: bool = False  # a pseudo-element, a shadow or a filter may paint behind it
    # What is behind it: painted in the files, by a component that cannot be seen into, or assumed to be the page
    ground: Literal["painted", "component", "page"] = "painted"
    neighbours: Literal["fits", "another"] | None = None  # the background that other text there was made for
    inherits_colour: bool = False  # from the page, though the place where it is used may set another
    varies: bool  # an unknown class, style or component may change them
    colours_vary: bool = False  # an unknown class or style may set a colour
    unknown_colours: bool = False  # the colour of the text or its background is itself an unknown value


class Declaration(Record, kw_only=True):
    name: str
    value: str
    selector: str | None = None  # None for an inline style
    built_rule: str = ""  # by which `PageStyles` knows where it came from
    sheet: str | None = None  # the URL of a linked stylesheet
    node: int | None = None  # the element that has it


class Remedy(Record, kw_only=True):
    """What the fixes need to know of the styles around a failure."""

    colour: list[Declaration] = []  # the one that wins, then that of each custom property that it leads to
    background: list[Declaration] = []
    variables: dict[str, str] = {}  # the custom properties that hold a colour here
    is_styled: bool = False  # a rule selects the element by its role
    resets: list[str] | None = None  # by which a button would look like this element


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
    remedy: Remedy = msgspec.field(default_factory=Remedy)
    in_furniture: bool = False  # in a header, navigation or footer, which a site's pages share
    state: str | None = None  # that a probe put it in, such as "it has focus"
    hidden_in: str | None = None  # for revealed UI: the kind of thing that hid it
    may_be_named: bool = False  # it lacks a name, but CSS or a script could give one that only Chromium knows
    toggled: bool = False  # something on the page plainly shows it

    @property
    def data(self) -> Any:
        return next((check.data for check in self.checks if check.data is not None), None)

    def detail(self, key: str) -> Any:
        return self.data.get(key) if isinstance(self.data, dict) else None


class Passage(Record, kw_only=True):
    """The text that one lang attribute governs."""

    handle: int
    language: str
    is_page: bool
    text: str


class Inspection(Record, kw_only=True):
    observations: list[Observation]
    controls: list[int]
    stylesheets: list[str]  # URLs, of imports too
    images: list[str]
    probes: list[str]  # those that can apply
    passages: list[Passage]
    size: int  # elements
    has_hidden_ui: bool
    has_styles: bool
    has_unknown_colours: bool = False  # a library colours some text in a way that the files do not show
    other_grounds: list[int] = []  # the elements of a template that paint a background unlike the page's
    is_blank: bool
    broken_rules: list[str]
