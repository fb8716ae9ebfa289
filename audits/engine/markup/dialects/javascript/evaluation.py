"""Works out as much of an expression as the source tells. What it cannot work out stays as it was written.

Nothing runs: a name is replaced by the syntax that it stands for, which keeps its own file and frame.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence

from audits.engine.markup.components.marks import module_class
from audits.engine.markup.dialects.javascript import constants
from audits.engine.markup.dialects.javascript.constants import NULLS, STRINGS, TYPES, is_present, plain_text
from audits.engine.markup.dialects.javascript.scopes import (
    Declaration,
    Step,
    changes_to,
    declaration_of,
    declared_in,
    key_of,
)
from audits.engine.markup.dialects.javascript.statements import Outcome, assignments_to, returns_of
from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, FUNCTIONS, HAS_JSX, NAMES, Frame, Node
from audits.engine.markup.dialects.javascript.synthetic import (
    Record,
    Synthetic,
    absent,
    constant,
    either,
    joined,
    property_of,
    unknown_named,
)
from audits.engine.markup.unknowns import GENERATED_ID
from audits.engine.markup.vocabulary import words

# Two calls with the same code, such as useId(), need not give the same value.
COMPUTED = words("call_expression new_expression await_expression")
REFERENCES = NAMES | words("member_expression subscript_expression unknown")
OBJECTS = ("object", "record")
COMPARISONS = words("=== !== == != < <= > >=")
GIVES_ITS_ARGUMENT = re.compile(
    r"(?:React\.)?(?:memo|forwardRef|useCallback|Children\.only)|observer|Object\.freeze|unref|useForwardProps(?:Emits)?"
)
CALLS_ITS_ARGUMENT = re.compile(r"(?:React\.)?useMemo|computed")
READS_CONTEXT = re.compile(r"(?:React\.)?(?:useContext|use)|inject")
MAKES_REF = words("computed ref shallowRef useForwardProps useForwardPropsEmits")
MAKES_STATE = words("ref shallowRef")
MAX_STEPS_TO_REF = 8
MAKES_AN_ID = re.compile(r"(?:React\.)?useId")
INHERITED = words("hasOwnProperty toString valueOf constructor")
MAX_FUNCTION_LENGTH = 3000  # of one whose result is worked out
COST_OF_A_NAME = 20


def resolve(node: Node, through_calls: bool = False) -> Node:
    """What the expression comes to. Unless `through_calls`, the result of an unknown call goes by its name."""
    node = node.bare
    if node.resolved is None:
        node.resolved = (node, node)
        step = STEPS.get(node.kind)
        if step and (target := step(node)):
            named = resolve(target)
            if node.kind == "call_expression":
                is_nameless = named.kind in REFERENCES | COMPUTED and named.frame is target.frame is not node.frame
            elif named.kind == "call_expression" and named["function"].code in MAKES_STATE:
                is_nameless = node.kind in REFERENCES
            elif node.frame is None and named.frame and node.kind in REFERENCES:
                is_nameless = named.kind in REFERENCES | COMPUTED  # fingerprints rest on the audited file's own names
            else:
                is_nameless = named.kind in COMPUTED and node.kind in REFERENCES and named.frame is node.frame
            node.resolved = (node if is_nameless else named, resolve(target, through_calls=True))
    return node.resolved[through_calls]


def truth_of(node: Node) -> bool | None:
    """None if only the running app knows."""
    node = resolve(node)
    if node.kind == "binary_expression" and node.operator in ("&&", "||"):
        deciding = node.operator == "||"  # the left side is unknown, or the operation would have been folded
        return deciding if truth_of(node["right"]) is deciding else None
    if node.kind == "ternary_expression":
        first = truth_of(node["consequence"])
        return first if first is not None and first == truth_of(node["alternative"]) else None
    return constants.plain_truth(node)


def key_text(node: Node) -> str | None:
    """The text of a known value that is used as a key or is compared."""
    node = resolve(node)
    if node.kind == "binary_expression" and node.operator == "+" and resolve(node["left"]).kind in STRINGS:
        first, second = key_text(node["left"]), key_text(node["right"])
        return None if first is None or second is None else first + second
    if node.kind != "template_string":
        return plain_text(node)
    is_code = "template_substitution"
    texts = [
        key_text(it.parts[0]) if it.kind == is_code and it.parts else constants.characters_of(it) for it in node.parts
    ]
    return None if None in texts else "".join(filter(None, texts))


def follow(origin: Node, target: Node) -> Node | None:
    """`target` as reached from `origin`. None in a cycle, or when names have multiplied beyond reason."""
    if target.id in origin.trail or not _can_spend(target):
        return None
    return Node(target.raw, target.script, target.parent, origin.trail | {target.id}, target.frame)


def _can_spend(value: Node) -> bool:
    is_looked_into = value.kind in FUNCTIONS or value.bare.kind in ("object", "record", "array", "call_expression")
    value.script.allowance -= COST_OF_A_NAME if is_looked_into else value.end - value.start
    return value.script.allowance >= 0


def record_of(node: Node) -> Record:
    """What spreading the value gives."""
    value = resolve(node)
    if isinstance(value, Record):
        return value
    if value.kind != "object":
        return Record(value, spreads=[] if truth_of(value) is False else [value])
    record = Record(value)
    for part in value.parts:
        if part.kind == "spread_element":
            record.update(record_of(part.parts[0]))
        elif entry := entry_of(part):
            record.put(*entry)
        else:
            record.update(Record(part, spreads=[Synthetic("unknown", part.code, part)]))
    return record


def properties_of(node: Node) -> dict[str, Node]:
    """Of an object, those that no later spread can replace."""
    record = record_of(node)
    return {name: value for name, value in record.entries.items() if name not in record.replaceable}


def entry_of(part: Node) -> tuple[str, Node] | None:
    if part.kind == "shorthand_property_identifier":
        return part.code, part
    if part.kind == "method_definition" and not part.code.startswith(("get ", "set ")):
        key, value = part["name"], part
    elif part.kind == "pair":
        key, value = part["key"], part["value"]
    else:
        return None
    name = key_of(key) if key.kind != "computed_property_name" else key_text(key.parts[0])
    return None if name is None else (name, value)


def member_of(owner: Node, name: str, at: Node) -> Node | None:
    """None if nothing is known of the owner."""
    owner = resolve(owner)
    kind = owner.kind
    if kind in OBJECTS:
        record = record_of(owner)
        value = record.entries.get(name)
        # An unknown spread seldom replaces a value that was given, but it may well fill an empty one.
        if value and not (name in record.replaceable and truth_of(value) is False):
            return value
        if record.spreads:
            return property_of(record.spreads[-1], name, at)
        return None if name in INHERITED else absent(at)
    if kind == "given":
        return member_of(owner["value"], name, at)
    if kind == "extended":
        return record_of(owner["members"]).entries.get(name) or member_of(owner["target"], name, at)
    if kind == "namespace" and owner.script.modules:
        return owner.script.modules.exported(owner.code, name)
    if kind == "package":
        return Synthetic(kind, owner.code[:-1] + name if owner.code.endswith("*") else f"{owner.code}.{name}", at)
    if kind == "css_module":
        return constant(module_class(owner.code, name), at)
    if kind == "array" and all(it.kind != "spread_element" for it in owner.parts):
        if name == "length":
            return constant(len(owner.parts), at)
        return owner.parts[int(name)] if name.isdecimal() and int(name[:9]) < len(owner.parts) else None
    return absent(at) if kind in NULLS else None


def enter(function: Node, arguments: Sequence[Node], at: Node) -> Node:
    """The function, as called at `at`."""
    closure, caller = function.frame or Frame(0), at.frame or Frame(0)
    mark = zlib.crc32(f"{caller.mark} {_signature(at)}".encode())
    if function.script is at.script and HAS_JSX.search(function.code):
        mark = closure.mark or caller.mark  # a helper's markup is part of the component that calls it
    return function.within(
        Frame(mark, closure.names, closure.outer, closure.call, caller.contexts, function.id, arguments)
    )


def _signature(call: Node) -> str:
    """Tells a call from the others of its file, and stays the same when lines move."""
    code = call.code
    return f"{''.join(code.split())} {call.script.source.text.count(code, 0, call.start)}"


def result_of(function: Node, arguments: Sequence[Node], at: Node) -> Node | None:
    """What a call gives, if the source tells which `return` it reaches."""
    if function.kind not in FUNCTIONS or function.end - function.start > MAX_FUNCTION_LENGTH:
        return None
    function.script.allowance -= (function.end - function.start) // 10
    if function.script.allowance < 0 or function.code.startswith("async") or "generator" in function.kind:
        return None
    first = next(possible(returns_of(enter(function, arguments, at))), None)
    return first.value if first and first.is_certain and not first.tests else None


def possible(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Those that can be the result, each with the tests that are still open."""
    for outcome in outcomes:
        truths = [(test, truth_of(test[0])) for test in outcome.tests]
        if all(truth is None or truth == test[1] for test, truth in truths):
            tests = tuple(test for test, truth in truths if truth is None)
            yield outcome._replace(tests=tests)
            if not tests:
                return


def value_of(name: str, declaration: Declaration, at: Node) -> Node | None:
    """What a declared name stands for where `at` uses it."""
    declared, scope = declaration
    if declared.imported:
        modules = scope.script.modules
        return modules.imported(scope.script.source.path, *declared.imported, at) if modules else None
    if not (declared.is_parameter or declared.value or declared.is_variable):
        return None
    frame = scope.frame
    if declared.is_parameter and not (frame and frame.function == scope.id):
        return None
    changes = changes_to(name, scope)
    if declared.is_parameter and at.script is scope.script:  # it is as it was given until it is first changed
        changes = changes if any(target.start_byte <= at.raw.start_byte for target, _ in changes) else []
    # A template can assign to its script's variables, though hardly to one that is named like a component.
    is_shared = declared.is_variable and scope.kind == "program" and not name[0].isupper()
    if is_shared or any(not it.is_inside for it in changes):
        return None if any(it.is_inside for it in changes) else _assigned(name, declaration, at)
    if frame and declared.is_parameter:
        value: Node | None = Synthetic("arguments", "", at, frame.arguments)
    else:
        value = follow(at, scope.child(declared.value)) if declared.value else None
    for step in declared.steps:
        value = value and _taken(value, step, scope, at)
    return _with_changes(value, name, scope, at) if value and changes else value


def _assigned(name: str, declaration: Declaration, at: Node) -> Node | None:
    """A variable's value, if every assignment is a plain statement before its use and the tests are settled."""
    declared, scope = declaration
    if declared.steps or scope.kind == "program" or at.script is not scope.script:
        return None
    outcomes = assignments_to(name, declaration, before=at.start)
    if len(outcomes) != len(changes_to(name, scope)) + 1:
        return None
    first = next(possible(outcomes))
    if first.tests or not first.is_certain:
        return None
    return follow(at, first.value) if first.value else absent(at)


def _with_changes(value: Node, name: str, scope: Node, at: Node) -> Node | None:
    """An object that is changed is unknown. A component only gains members, as by `Card.Header = Header`."""
    if resolve(value).kind in (*OBJECTS, "array"):
        return None
    members = Record(at)
    for target, _ in changes_to(name, scope):
        assignment, key = target.parent, target.child_by_field_name("property")
        given = assignment.child_by_field_name("right") if assignment else None
        if given and key and scope.child(target).code == f"{name}.{scope.child(key).code}":
            members.put(scope.child(key).code, follow(at, scope.child(given)) or at)
    is_component = name[0].isupper() and members.entries.keys() - {"displayName", "propTypes"}
    return Synthetic("extended", name, at, target=value, members=members) if is_component else value


def _taken(whole: Node, step: Step, scope: Node, at: Node) -> Node | None:
    value: Node | None
    if isinstance(step.key, int):
        if any(it.kind == "spread_element" for it in whole.parts[: step.key + 1]):
            return None
        if step.rest_of is not None:
            return Synthetic("array", at.code, at, whole.parts[step.key :])
        value = whole.parts[step.key] if step.key < len(whole.parts) else absent(at)
        if not isinstance(value, Synthetic):  # a copy, so that each use of a parameter is paid for
            value = Node(value.raw, value.script, value.parent, value.trail, value.frame)
    elif step.rest_of is not None:
        return record_of(whole).without(step.rest_of) if resolve(whole).kind in OBJECTS else None
    elif step.key is None:
        return None
    else:
        value = member_of(whole, step.key, at)
        if value is None and (owner := resolve(whole)).kind in REFERENCES and owner.frame is not at.frame:
            value = property_of(owner, step.key, at)
    if value is None or step.default is None:
        return value
    default = follow(at, scope.child(step.default))
    return default and with_default(value, default)


def as_given(prop: Node) -> Node:
    """An unknown value, taken to be neither absent nor empty."""
    value = resolve(prop, through_calls=True)
    is_unknown = value.kind in REFERENCES | COMPUTED or value.operator in ("||", "??", "+")
    return Synthetic("given", value.code, prop.bare, value=prop) if is_unknown else prop


def with_default(value: Node, default: Node) -> Node:
    known = resolve(value)
    if known.kind == "ternary_expression":
        outcomes = (with_default(known[it], default) for it in ("consequence", "alternative"))
        return either(known["condition"], next(outcomes), next(outcomes), known)
    return default if known.kind == "undefined" else value


def _name(node: Node) -> Node | None:
    if declaration := declaration_of(node):
        return value_of(node.code, declaration, node)
    return node.frame.names.get(node.code) if node.frame else None


def _member(node: Node) -> Node | None:
    owner, name = node["object"], node["property"].code
    if owner.kind != "this":
        return owner if name == "value" and _is_ref(owner) else member_of(owner, name, node)
    if node.frame and name in node.frame.names:
        return node.frame.names[name]
    body = next((it for it in node.ancestors() if it.kind == "class_body"), None)
    method = declared_in(body).get(name) if body else None
    return follow(node, body.child(method.value)) if body and method and method.value else None


def _is_ref(node: Node, steps_left: int = MAX_STEPS_TO_REF) -> bool:
    """Vue's refs stand for their values here, as they do in a template."""
    node = node.bare
    if node.kind == "ref" or (node.kind == "call_expression" and node["function"].code in MAKES_REF):
        return True
    target = STEPS[node.kind](node) if steps_left and node.kind in STEPS and not node.code.endswith(".value") else None
    return target is not None and _is_ref(target, steps_left - 1)


def _subscript(node: Node) -> Node | None:
    key = key_text(node["index"])
    return None if key is None else member_of(node["object"], key, node)


def _ternary(node: Node) -> Node | None:
    truth = truth_of(node["condition"])
    return None if truth is None else node["consequence" if truth else "alternative"]


def _unary(node: Node) -> Node | None:
    if node.operator == "!":
        truth = truth_of(node["argument"])
        return None if truth is None else constant(not truth, node)
    if node.operator == "typeof" and (name := TYPES.get(resolve(node["argument"]).kind)):
        return constant(name, node)
    return absent(node) if node.operator == "void" else None


def _binary(node: Node) -> Node | None:
    operator, left, right = node.operator, node["left"], node["right"]
    if operator in ("&&", "||"):
        truth = truth_of(left)
        return None if truth is None else right if truth == (operator == "&&") else left
    if operator == "??":
        return right if resolve(left).kind in NULLS else left if is_present(resolve(left)) else None
    result = None
    if operator in COMPARISONS:
        result = constants.compared(resolve(left), operator, resolve(right))
    elif operator == "in" and resolve(right).kind in OBJECTS and (key := key_text(left)) is not None:
        result = key in record_of(right).entries or (None if record_of(right).spreads else False)
    return None if result is None else constant(result, node)


def _call(node: Node) -> Node | None:
    callee, arguments = node["function"], node.arguments
    code = callee.code
    if node.frame and not arguments and (signal := node.frame.names.get(f"{code.removeprefix('this.')}()")):
        return signal
    if MAKES_AN_ID.fullmatch(code) and node.frame and node.frame.call:
        # Its known beginning says that it equals no other id.
        prefix = f"{GENERATED_ID}{zlib.crc32(f'{node.frame.mark} {_signature(node)}'.encode()):x}:"
        return joined([prefix, unknown_named(prefix, node)], node)
    if node.frame and (macro := node.frame.names.get(f"{code}(…)")):  # such as Vue's `defineProps`
        return macro
    if arguments and (known := _built_in(code, arguments, node)):
        return known
    function = resolve(arguments[0] if arguments and CALLS_ITS_ARGUMENT.fullmatch(code) else callee)
    return result_of(function, arguments, node) if node["arguments"].kind == "arguments" else None


def _built_in(name: str, arguments: Sequence[Node], call: Node) -> Node | None:
    first = arguments[0]
    if GIVES_ITS_ARGUMENT.fullmatch(name):
        return first
    if READS_CONTEXT.fullmatch(name) and call.frame:
        return call.frame.contexts.get(resolve(first, through_calls=True).id)
    if name == "Object.assign":
        members = Record(call)
        is_object = resolve(first).kind in OBJECTS
        for argument in arguments[not is_object :]:
            members.update(record_of(argument))
        return members if is_object else Synthetic("extended", first.code, call, target=first, members=members)
    if name == "mergeProps":
        return _merged([record_of(it) for it in arguments], call)
    if name.endswith(".includes") and (listed := resolve(call["function"]["object"])).kind == "array":
        found = {constants.compared(resolve(it), "===", resolve(first)) for it in listed.parts}
        return constant(True in found, call) if True in found or None not in found else None
    if name == "toRefs" and resolve(first).kind == "record":
        whole = record_of(first)
        return Record(call, {key: Synthetic("ref", key, it, [it]) for key, it in whole.entries.items()}, whole.spreads)
    if name == "reactiveOmit" and None not in (keys := [key_text(it) for it in arguments[1:]]):
        return record_of(first).without([*filter(None, keys)])
    if name == "Boolean" and (truth := truth_of(first)) is not None:
        return constant(truth, call)
    if name.endswith("isValidElement") and (kind := resolve(first).kind) in TYPES:
        return constant(kind in ELEMENTS, call)
    return first if name == "String" and resolve(first).kind in STRINGS else None


def _merged(records: Sequence[Record], call: Node) -> Record:
    """Classes add up. Otherwise the later value wins."""
    merged = Record(call)
    for record in records:
        merged.update(record)
    for name in ("class", "className"):
        if len(classes := [it.entries[name] for it in records if name in it.entries]) > 1:
            merged.put(name, Synthetic("array", "", classes[0], classes))
    return merged


STEPS: dict[str, Callable[[Node], Node | None]] = {
    **dict.fromkeys(NAMES, _name),
    "member_expression": _member,
    "subscript_expression": _subscript,
    "ternary_expression": _ternary,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "call_expression": _call,
    "ref": lambda node: node.parts[0],
}
