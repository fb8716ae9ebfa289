"""What the studio needs of a forge, in words that suit each of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import IO, Annotated, ClassVar, Literal, NamedTuple, Self

from msgspec import Meta, Struct

GitId = Annotated[str, Meta(pattern=r"^(?:[0-9a-f]{40}|[0-9a-f]{64})\Z")]
BranchName = Annotated[str, Meta(min_length=1, max_length=255, pattern=r"^[^\x00-\x1f]*\Z")]
Number = Annotated[int, Meta(ge=1, le=2**31 - 1)]
Key = Annotated[int, Meta(ge=0, le=2**63 - 1)]
State = Literal["pending", "success", "failure", "error"]

MAX_TREE_ENTRIES = 200_000
MAX_COMMENT_PAGES = MAX_PROPOSAL_PAGES = 100


class Identified(Struct):
    id: Key


class Proposal(Struct, kw_only=True):
    """A pull request at one moment."""

    number: int
    title: str
    url: str
    is_open: bool
    commit: str
    branch: str
    base: str
    fork: int | None  # the id of the repository that it comes from, if that is another. 0 for one that is gone


class MergeGroup(Struct, kw_only=True):
    """The commit that a merge queue would merge for one pull request."""

    number: int
    commit: str
    parent: str  # the base branch with the pull requests that are ahead in the queue
    base: str


class Notice(Struct, kw_only=True):
    """What a webhook says. With no proposal, branch, commit or merge group, it is of no interest."""

    event: str
    repository: str = ""
    proposal: Proposal | None = None
    pushed_branch: str | None = None
    restarted_commit: str = ""  # it has a new pipeline, which lacks the status
    restarted_number: int | None = None  # the pipeline's merge request, whose head the commit may only contain
    merge_group: MergeGroup | None = None
    key: str = ""  # the same for all webhooks that say no more than this one


class Entry(NamedTuple):
    path: str
    mode: str
    git_id: str


class CommitStatus(Struct, kw_only=True):
    state: State
    name: str
    description: str
    url: str


class Comment(NamedTuple):
    id: int
    author: int
    body: str


class Forge(ABC):
    name: ClassVar[str]
    noun: ClassVar[str]
    sign: ClassVar[str]  # stands before a pull request's number
    public_api: ClassVar[str]

    def __init__(self, api_url: str, repository: str, token: str) -> None:
        from audits.integrations.forges.client import Client  # httpx is slow to import

        self.repository = repository
        self.client = Client(self.name, api_url, self.headers(token))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.client.close()

    def own_id(self) -> int:
        return self.client.ask("GET", "/user", Identified).id

    @staticmethod
    @abstractmethod
    def is_authentic(headers: Mapping[str, str], body: bytes, secret: str) -> bool: ...

    @staticmethod
    @abstractmethod
    def delivery_key(headers: Mapping[str, str]) -> str:
        """The same for a redelivery. Empty if there is none."""

    @staticmethod
    @abstractmethod
    def read_notice(headers: Mapping[str, str], body: bytes) -> Notice:
        """Raises ValueError for a payload that the forge would not send."""

    @abstractmethod
    def headers(self, token: str) -> dict[str, str]: ...

    @abstractmethod
    def try_reading_proposals(self) -> None: ...

    @abstractmethod
    def open_proposals(self) -> Iterator[Proposal]:
        """The most recently updated first."""

    @abstractmethod
    def waiting_commits(self) -> Iterator[Notice]:
        """What webhooks have said of the present merge groups, or of the latest pipelines."""

    @abstractmethod
    def proposal(self, number: int) -> Proposal: ...

    @abstractmethod
    def head_of(self, branch: str) -> str: ...

    @abstractmethod
    def merge_base(self, first: str, second: str) -> str: ...

    @abstractmethod
    def tree(self, commit: str) -> Iterator[Entry]:
        """Everything but folders, however long the list."""

    @abstractmethod
    def download_blob(self, git_id: str, into: IO[bytes], limit: int) -> None: ...

    @abstractmethod
    def download_archive(self, commit: str, into: IO[bytes], limit: int) -> None:
        """As .tar.gz."""

    @abstractmethod
    def post_status(self, proposal: Proposal, status: CommitStatus) -> None: ...

    @abstractmethod
    def comments(self, number: int) -> Iterator[Comment]: ...

    @abstractmethod
    def add_comment(self, number: int, body: str) -> int: ...

    @abstractmethod
    def edit_comment(self, number: int, comment_id: int, body: str) -> None: ...


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def branch_in(ref: str) -> str | None:
    """None for a tag, which may have a branch's name."""
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None
