"""Code actions: a verified fix, and a comment that suppresses a finding."""

import re
from collections.abc import Mapping
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from audits.engine.findings import Finding
from audits.engine.markup.dialects.spelling import Spelling
from audits.engine.source import LINE_END
from audits.lsp.diagnostics import offset_of
from audits.lsp.documents import Document
from audits.lsp.positions import Positions
from audits.lsp.project import VerifiedFix

TAG_NAME = re.compile(r"<[\w.:$-]+")


def fix_action(
    fix: VerifiedFix, diagnostic: types.Diagnostic, documents: Mapping[str, Document], root: Path, codec: PositionCodec
) -> types.CodeAction:
    changes = {
        documents[path].uri if path in documents else (root / path).as_uri(): [Positions(before, codec).edit_to(after)]
        for path, (before, after) in fix.changes.items()
    }
    return types.CodeAction(
        title=fix.proposal.reason.rstrip("."),
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[diagnostic],
        is_preferred=fix.proposal.grade == "safe",
        edit=types.WorkspaceEdit(changes=dict(changes)),
    )


def suppression_action(
    finding: Finding, diagnostic: types.Diagnostic, uri: str, spelling: Spelling, positions: Positions
) -> types.CodeAction | None:
    """The finding stays until a person has typed the reason."""
    text, at = positions.source.text, offset_of(finding, positions)
    if not spelling.allows_comment_at(text, at):
        return None
    comment = spelling.comment.format(f"a11y-ignore {finding.rule_id}: ")
    before = positions.source.lines[(finding.line or 1) - 1][: (finding.column or 1) - 1]
    if spelling.comments_among_attributes and (name := TAG_NAME.match(text, at)):
        at, comment = name.end(), f" {comment}"
    elif not before.strip():
        comment += (found[0] if (found := LINE_END.search(text)) else "\n") + before
    return types.CodeAction(
        title=f"Ignore {finding.rule_id} here, and type the reason",
        kind=types.CodeActionKind.QuickFix,
        diagnostics=[diagnostic],
        edit=types.WorkspaceEdit(changes={uri: [types.TextEdit(positions.between(at, at), comment)]}),
    )
