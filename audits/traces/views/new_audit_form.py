import json
import posixpath
import re

import msgspec
from django import forms
from django.core.files.uploadedfile import UploadedFile

from audits.analysis.report import TRACE_ID_PATTERN
from audits.engine.markup.dialects import dialect_named
from audits.engine.upload_sizes import why_too_large
from audits.runs.folders import enclosing_folder
from audits.runs.request import COMMIT_PATTERN, DIALECTS, ONE_LINE, RunRequest
from audits.shared.forms import ProjectChoiceForm
from studio.files.errors import UploadRefused
from studio.files.incoming import Incoming, from_bytes, from_zip
from studio.files.paths import safe_path

MISMATCH = "The files and their paths do not match. Choose them again."
REPAIRED_DOWNLOAD = re.compile(r"-run-\d+-repaired")
PROFILES = [
    ("moderate", "Critical and moderate"),
    ("strict", "Every severity"),
    ("minimal", "Critical only"),
]
MODES = [
    ("", "Audit only"),
    ("auto", "Apply fixes to a copy"),
    ("suggest-only", "Suggest fixes"),
    ("fe-support", "Plan for the author"),
]


class NewAuditForm(ProjectChoiceForm):
    # A browser sends only each file's name, so the page's script sends their paths here, in the same order.
    paths = forms.CharField(required=False)
    # The script does not send a file that is too large to be kept, but names it here with its size.
    unsent = forms.CharField(required=False)
    markup = forms.CharField(
        required=False,
        strip=False,
        help_text="A whole page or a fragment. Put its CSS in a style element.",
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "class": "mono"}),
    )
    title = forms.CharField(required=False, max_length=200)
    dialect = forms.ChoiceField(
        label="Template language", required=False, choices=[("", "Detect it"), *DIALECTS.items()]
    )
    profile = forms.ChoiceField(label="Report", required=False, choices=PROFILES)
    fix_mode = forms.ChoiceField(label="Mode", required=False, choices=MODES)
    changed_only = forms.BooleanField(
        label="These are only the changed files", required=False, help_text="The other files stay as they are."
    )
    folder = forms.RegexField(
        ONE_LINE,
        label="Same files as",
        required=False,
        max_length=200,
        strip=True,
        help_text="A folder that was audited before, if these files come under another name.",
        widget=forms.TextInput({"list": "known-folders", "autocomplete": "off"}),
    )
    environment = forms.CharField(required=False, max_length=100)
    branch = forms.CharField(required=False, max_length=255)
    commit = forms.RegexField(
        COMMIT_PATTERN, required=False, strip=True, error_messages={"invalid": "Give the commit's id, such as 9fceb02."}
    )
    trace = forms.RegexField(rf"^{TRACE_ID_PATTERN}\Z", required=False, widget=forms.HiddenInput)

    def incoming_files(self, uploads: list[UploadedFile]) -> list[Incoming]:
        files = self._unsent()
        for path, upload in zip(self._paths(uploads), uploads, strict=True):
            # A ZIP inside a chosen folder is just one of its files.
            if path.lower().endswith(".zip") and "/" not in path:
                files += from_zip(path, upload.open())
            else:
                files.append(Incoming(safe_path(path), upload.size or 0, upload.chunks))
        if self.cleaned_data["markup"].strip():
            if uploads or files:
                raise UploadRefused("Send either files or pasted markup, not both.")
            dialect = dialect_named(self.cleaned_data["dialect"])
            ending = dialect.endings[0] if dialect.endings and ".html" not in dialect.shared_endings else ".html"
            return [from_bytes(f"pasted{ending}", self.cleaned_data["markup"].encode())]
        if not uploads and not files:
            raise UploadRefused("Choose files, a folder or a ZIP, or paste some markup.")
        return files

    def run_request(self, uploads: list[UploadedFile], files: list[Incoming]) -> RunRequest:
        data = self.cleaned_data
        return RunRequest(
            trace_id=data["trace"] or None,
            title=data["title"] or ("" if data["trace"] else self._default_title(uploads)),
            folder=data["folder"] or self._archive_name(uploads, files),
            profile=data["profile"] or "moderate",
            mode="implementer" if data["fix_mode"] else "verifier",
            folders=[] if data["changed_only"] or (data["branch"] and not uploads) else None,
            **{name: data[name] for name in ("fix_mode", "dialect", "environment", "branch", "commit")},
        )

    def _archive_name(self, uploads: list[UploadedFile], files: list[Incoming]) -> str:
        """A ZIP stands for a folder, unless it holds one, or is the studio's own download of repaired files."""
        paths = self._paths(uploads)
        if len(paths) != 1 or "/" in paths[0] or enclosing_folder([file.path for file in files]):
            return ""
        stem, ending = posixpath.splitext(paths[0])
        return stem[:200] if ending.lower() == ".zip" and not REPAIRED_DOWNLOAD.search(stem) else ""

    def _unsent(self) -> list[Incoming]:
        try:
            sizes = msgspec.json.decode(self.cleaned_data["unsent"] or "{}", type=dict[str, int])
        except msgspec.DecodeError:
            raise UploadRefused(MISMATCH) from None
        if not all(why_too_large(safe_path(path), size) for path, size in sizes.items()):
            raise UploadRefused(MISMATCH)
        return [Incoming(safe_path(path), size, list) for path, size in sizes.items()]

    def _paths(self, uploads: list[UploadedFile]) -> list[str]:
        if not self.cleaned_data["paths"]:
            return [upload.name or "" for upload in uploads]
        try:
            paths = json.loads(self.cleaned_data["paths"])
        except (ValueError, RecursionError):
            paths = None
        if not isinstance(paths, list) or len(paths) != len(uploads) or not all(isinstance(it, str) for it in paths):
            raise UploadRefused(MISMATCH)
        return paths

    def _default_title(self, uploads: list[UploadedFile]) -> str:
        names = sorted({path.split("/")[0] for path in [*self._paths(uploads), *(it.path for it in self._unsent())]})
        if not names:
            return "Pasted markup"
        return names[0][:150] + (f" and {len(names) - 1} more" if len(names) > 1 else "")
