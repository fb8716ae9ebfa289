"""What the functions of PHP and WordPress write."""

from dataclasses import replace

from audits.engine.markup.dialects.django.code import literal, quoted
from audits.engine.markup.dialects.django.elements import attribute_list, first_argument, nothing, text
from audits.engine.markup.dialects.django.expressions import HelperCall, Helpers
from audits.engine.markup.dialects.django.truth import is_nothing
from audits.engine.markup.pieces import Generated, Piece, Value
from audits.engine.markup.vocabulary import words

PARTS = {"get_header": "header", "get_footer": "footer", "get_sidebar": "sidebar"}
KEEPS_TEXT = words(
    """esc_html esc_attr esc_url esc_url_raw esc_textarea htmlspecialchars htmlentities e h trim absint intval
    __ _e _x _ex esc_html__ esc_html_e esc_html_x esc_attr__ esc_attr_e esc_attr_x"""
)
GIVES_TEXT = words(
    """the_permalink get_permalink get_the_permalink the_title_attribute the_time the_date get_the_date the_author
    bloginfo get_bloginfo get_search_query the_search_query home_url number_format_i18n count date _n"""
)


def template_named(function: str, given: list[str]) -> tuple[str, str] | None:
    """For a function that loads a theme's file: the code for the names to try, and for the `$args` that it gets."""
    if function != "get_template_part" and function not in PARTS:
        return None
    slug, kind, passed, *_ = [*([quoted(PARTS[function])] if function in PARTS else []), *given, *["None"] * 3]
    stem, variant = literal(slug), "" if is_nothing(kind) else literal(kind)
    if stem is None or variant is None:
        return slug if is_nothing(kind) else f"{slug} ~ '-' ~ {kind}", passed
    names = [f"{stem}-{variant}.php"] * bool(variant) + [f"{stem}.php"]
    return f"[{', '.join(map(quoted, names))}]", passed


def _title(call: HelperCall) -> list[Piece]:
    raw = replace(call.printer, is_safe=True)
    return [*raw.print(call.given(0)), Value("get_the_title()", call.printer.span), *raw.print(call.given(1))]


def _attribute(name: str, call: HelperCall) -> list[Piece]:
    return [*attribute_list(call.printer, {name: f"{name}_of_post"}), Generated(" ", call.printer.span)]


HELPERS: Helpers = {
    **dict.fromkeys(KEEPS_TEXT, first_argument),
    **dict.fromkeys(GIVES_TEXT, text),
    **dict.fromkeys(("checked", "selected", "disabled", "wp_nonce_field", "settings_fields"), nothing),
    **dict.fromkeys(("the_ID", "get_the_ID"), lambda call: [Value("get_the_ID()", call.printer.span)]),
    **dict.fromkeys(("body_class", "post_class", "comment_class"), lambda call: _attribute("class", call)),
    "language_attributes": lambda call: _attribute("lang", call),
    "the_title": _title,
    "the_archive_title": _title,
}
