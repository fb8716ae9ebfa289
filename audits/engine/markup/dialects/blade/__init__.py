"""Laravel's Blade, with its components."""

from audits.engine.markup.dialects.base import Dialect, Patterns
from audits.engine.markup.dialects.spelling import Spelling


class BladeSpelling(Spelling):
    comment = "{{{{-- {} --}}}}"
    code_region = r"<\?.*?(?:\?>|\Z)|(?<![\w@])@php\b(?!\s*\().*?(?:@endphp|\Z)"
    translation_call = r"""(\{\{ ?__\()(["'])[^"']+\2(\) ?}})"""


DIALECT = Dialect(
    name="blade",
    title="Blade",
    endings=(".blade.php",),
    host_pages=("app.blade.php",),
    lexer_name="html+php",
    patterns=Patterns(
        comment_start=r"\{\{--",
        comment_end=r"--\}\}",
        element_call=r"@include\w*\s*\(",
        loop_start=r"@for(?:each|else)\s*\(\s*\$",
        loop_end=r"@endfor(?:each|else)\b",
    ),
    spelling=BladeSpelling(),
)
