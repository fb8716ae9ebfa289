"""What the source says about a page's behaviour, which its rendered markup does not show. The rules read it."""

from audits.engine.findings import Record


class Written(Record, kw_only=True, omit_defaults=True):
    """How a template writes one element."""

    shown_if: list[str] = []  # the conditions on which it, but not its parent, is there
    values: list[str] = []  # the code that gives its own text
    bound: dict[str, str] = {}  # the source of each class and ARIA attribute that is worked out at run time
    handlers: dict[str, str] = {}  # by event: the attribute's name and code, and the function that it names
    component: str = ""  # its tag as written, if it stands for another
    props: list[str] = []  # the attributes of an opaque component
    file: str | None = None  # an image's address, which the page does not get
    file_code: str = ""  # the code that gives that address
    fixed: list[str] = []  # which of `for` and `alt` the source spells out
    has_slide_timer: bool = False  # a loop repeats it, and a timer in its file turns slides
    repeats: bool = False  # a loop's body opens with it


class Scripted(Record, kw_only=True):
    """What a script does to the elements that a selector finds."""

    selector: str
    event: str  # that it listens for, or "" where it shows them or sets their text
    code: str = ""  # of the listener


class Evidence(Record, kw_only=True):
    name: str = ""  # of the audited file, which often says what a form is for
    written: dict[int, Written] = {}  # by the element's number
    scripted: list[Scripted] = []
    exports_title: bool = False  # the file gives its framework a title to write, as a layout of Next does
    shared_title: bool = False  # a layout or an include spells out the title, so no page can change it
    updates_in_place: bool = False  # when a condition changes, the page is not loaded again
