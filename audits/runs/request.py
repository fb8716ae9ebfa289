"""What a sender asks of a run. The command line encodes it and the API decodes it, so it needs no Django."""

from typing import Annotated, Literal

from msgspec import Meta

from audits.analysis.report import TRACE_ID_PATTERN
from audits.engine.findings import Record
from audits.engine.markup import dialects
from audits.engine.sites.request import SiteRequest

DIALECTS = {name: it.long_title or it.title for name, it in dialects.DIALECTS.items()}
ONE_LINE = r"^[^\x00-\x1f]*\Z"
COMMIT_PATTERN = r"^[0-9A-Za-z._-]{0,64}\Z"


class RunRequest(Record, kw_only=True):
    trace_id: Annotated[str, Meta(pattern=rf"^{TRACE_ID_PATTERN}\Z")] | None = None
    title: Annotated[str, Meta(max_length=200, pattern=ONE_LINE)] = ""
    paths: list[str] | None = None  # the files to audit; without it, all that can be
    folders: list[str] | None = None  # those sent whole. Without it: the root, unless `paths` is given
    unreadable: dict[str, Annotated[str, Meta(min_length=1, max_length=300, pattern=ONE_LINE)]] = {}  # path: cause
    remove: list[str] = []  # files, folders or pages of the version before, which would otherwise carry over
    mode: Literal["verifier", "implementer"] = "verifier"
    fix_mode: Literal["", "auto", "suggest-only", "fe-support"] = ""  # in implementer mode; auto by default
    profile: Literal["strict", "moderate", "minimal"] = "moderate"
    dialect: str = ""
    quick: bool = False
    environment: Annotated[str, Meta(max_length=100, pattern=ONE_LINE)] = ""
    branch: Annotated[str, Meta(max_length=255, pattern=ONE_LINE)] = ""
    commit: Annotated[str, Meta(pattern=COMMIT_PATTERN)] = ""
    folder: Annotated[str, Meta(max_length=200, pattern=ONE_LINE)] = ""  # without a branch: what this is an audit of
    site: SiteRequest | None = None  # URLs to audit, in place of files

    def __post_init__(self) -> None:
        if self.site and (self.paths or self.folders or self.unreadable or self.mode == "implementer"):
            raise ValueError("A site has no files to name or to fix")
        if self.dialect and self.dialect not in DIALECTS:
            raise ValueError(f"The dialect must be one of {', '.join(DIALECTS)}")
