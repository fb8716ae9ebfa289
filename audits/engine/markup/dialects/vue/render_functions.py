"""A component with a render function that only stands for something else: its slot, a box around it, or an icon."""

import re

from audits.engine.markup.dialects.javascript.evaluation import OBJECTS, key_text, record_of, resolve
from audits.engine.markup.dialects.javascript.statements import returns_of
from audits.engine.markup.dialects.javascript.syntax import FUNCTIONS, Node

ITS_SLOT = "vue:Fragment"
GIVEN_COMPONENT = "given"
SHOWS_SLOT = re.compile(
    r"(?:\{\s*default:\s*)?(?:\(\)\s*=>)?[\s\[]*(?:this\.\$|\w+\.)?slots\??\.default(?:\?\.)?(?:\(\))?[\s\],}]*"
)
IN_FRAGMENT = re.compile(r"<(?:Fragment)?>\s*\{(.*)\}\s*</(?:Fragment)?>", re.DOTALL)
A_PROP = re.compile(r"(?:this|props)\.\w+")
CHANGES_VERDICT = re.compile(r"on[A-Z].*|role|id|title|alt|tabindex|aria-label.*|innerHTML|class")


def stands_for(component: Node) -> str | None:
    """As `package:Export`, which the descriptions of libraries go by."""
    if component.kind == "call_expression" and component["function"].code == "defineComponent" and component.arguments:
        component = resolve(component.arguments[0])
    options = record_of(component).entries if component.kind in OBJECTS else {}
    made = _results(options["setup"]) if "setup" in options else []
    render = options.get("render") or (made[0] if len(made) == 1 else None)
    origins = {_origin_of(it) for it in _results(render)} if render else set()
    # `h(this.icon)` beside `h(Icon, {icon: this.icon})` is the same thing in another form.
    origins -= {GIVEN_COMPONENT}
    return origins.pop() if len(origins) == 1 else None


def _results(function: Node) -> list[Node]:
    function = resolve(function)
    returned = returns_of(function) if function.kind in FUNCTIONS else ()
    return [result for it in returned if it.value for result in _outcomes(it.value)]


def _outcomes(value: Node) -> list[Node]:
    value = resolve(value, through_calls=True)
    if value.kind == "ternary_expression":
        return [*_outcomes(value["consequence"]), *_outcomes(value["alternative"])]
    if value.kind == "call_expression" and value["function"].code == "withDirectives" and value.arguments:
        return _outcomes(value.arguments[0])
    return [] if value.kind in ("null", "undefined") else [value]


def _origin_of(result: Node) -> str | None:
    inner = IN_FRAGMENT.fullmatch(result.code)
    if SHOWS_SLOT.fullmatch(inner[1] if inner else result.code):
        return ITS_SLOT
    if result.kind != "call_expression" or result["function"].code != "h" or not result.arguments:
        return None
    tag, *rest = result.arguments
    props = record_of(rest[0]).entries if rest and rest[0].kind == "object" else {}
    if any(map(CHANGES_VERDICT.fullmatch, props)):
        return None
    if key_text(tag) in ("div", "span"):
        return (
            f"vue:h.{key_text(tag)}" if rest and "style" not in props and SHOWS_SLOT.fullmatch(rest[-1].code) else None
        )
    if "icon" in props and resolve(tag).kind == "package":
        return resolve(tag).code
    return GIVEN_COMPONENT if A_PROP.fullmatch(tag.code) and "slots" not in result.code else None
