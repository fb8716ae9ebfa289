"""The pieces that a JSX expression renders."""

from collections.abc import Callable, Sequence

from audits.engine.markup.dialects.javascript.constants import NULLS
from audits.engine.markup.dialects.javascript.evaluation import enter, follow, record_of, resolve
from audits.engine.markup.dialects.javascript.scopes import declaration_of
from audits.engine.markup.dialects.javascript.statements import assignments_to, returns_of
from audits.engine.markup.dialects.javascript.syntax import ELEMENTS, FUNCTIONS, Node
from audits.engine.markup.dialects.javascript.synthetic import constant
from audits.engine.markup.dialects.javascript.values import condition_of, may_be_blank, only_if, ternary, text_of
from audits.engine.markup.dialects.javascript.values import unknown as unknown_value
from audits.engine.markup.dialects.jsx.elements import Element
from audits.engine.markup.dialects.jsx.errors import BROKEN, has_own_error, is_broken
from audits.engine.markup.dialects.jsx.flow import choice_among, has_tags, never_empty, set_apart
from audits.engine.markup.dialects.jsx.guesses import last_name, may_be_markup
from audits.engine.markup.dialects.jsx.props import CONTENT, first_child, props_of, written_children
from audits.engine.markup.dialects.jsx.rendering import ChangeProps, Render, Rendering
from audits.engine.markup.pieces import Arm, Choice, Piece, Unreadable, Value, every_piece, markup


class Renderer(Rendering):
    def render(self, written: Node, change: ChangeProps | None = None) -> list[Piece]:
        node = resolve(written, through_calls=True)
        if node.kind == "given":
            return self.render(node["value"], change)
        return self._by_its_author(node, written, lambda: self._render(node, written.bare, change))

    def result_of(self, function: Node, is_component: bool = False) -> list[Piece]:
        self._note(function)
        if not self.can_afford(function):
            return [unknown_value(function, may_be_markup=True)]
        return choice_among(returns_of(function), self._returned if is_component else self.render, function.span)

    def element(self, node: Node, change: ChangeProps | None = None) -> list[Piece]:
        self._note(node)
        if is_broken(node):
            return [self._unreadable(node)]
        name, props = (node.get("open_tag") or node).get("name"), props_of(node)
        return Element(self, node, name).render(change(props) if change else props) if name else self.children(node)

    def _by_its_author(self, node: Node, written: Node, render: Callable[[], list[Piece]]) -> list[Piece]:
        call, path = node.frame.call if node.frame else None, node.script.source.path
        if call or path == self.path:
            return self.written_by(call, render)
        if (self.writer and self.writer.definition.path == path) or "<" not in node.code:
            return render()
        # A constant or a helper of another file is followed as a component is.
        call = self.budget.follow(last_name(written) or "{…}", written.span, node.span, self.writer)
        return self.written_by(call, render) if call else [unknown_value(written, may_be_markup=True)]

    def _note(self, node: Node) -> None:
        if node.frame is None:
            self.rendered.add(node.id)
        elif node.frame.call is None:
            self.rendered |= {node.id, node.frame.function}

    def _unreadable(self, node: Node) -> Piece:
        """Only the audit of its own file is partial for it."""
        is_own = node.script.source.path == self.path
        return Unreadable(BROKEN, node.span) if is_own else unknown_value(node, may_be_markup=True)

    def _returned(self, value: Node) -> list[Piece]:
        """What a component returns as a whole is seldom text, whatever it is called."""
        pieces = self.render(value)
        return [unknown_value(value, True)] if len(pieces) == 1 and isinstance(pieces[0], Value) else pieces

    def _render(self, node: Node, written: Node, change: ChangeProps | None) -> list[Piece]:
        kind = node.kind
        if kind in ELEMENTS:
            self.placed[node.id] += 1
            return self.element(node, change)
        if kind in ("children", "text"):
            self.placed[first_child(node).id] += 1
            return self.children(node["element"])
        if kind in (*NULLS, "true", "false", "jsx_expression"):
            return []
        if kind in FUNCTIONS and (pieces := self.result_of(node)) and has_tags(pieces):
            return pieces
        if kind == "ternary_expression":
            choice = ternary(node, self.render)
            return [choice] if has_tags([choice]) or may_be_blank(node) else [self._unknown(written, [choice])]
        if kind == "binary_expression" and node.operator in ("&&", "||", "??"):
            return self._logical(node)
        if kind == "array" and node.parts:
            return [piece for part in node.parts for piece in self.render(part)]
        if kind == "call_expression":
            return self._call(node) or [self._unknown(written, is_markup=may_be_markup(node) or may_be_markup(written))]
        if kind == "identifier" and (assigned := self.variable(node, self.render)):
            return assigned
        if kind in ("string", "template_string", "number", "binary_expression"):
            return text_of(node)
        is_markup = kind in ("array", "spread_element", "markup", *FUNCTIONS)
        return [self._unknown(node, is_markup=is_markup or may_be_markup(written) or may_be_markup(node))]

    def children(self, node: Node) -> list[Piece]:
        source = node.script.source
        opening, *children = node.parts
        pieces: list[Piece] = []
        position = opening.end
        for child in children:
            if child.kind in ("jsx_text", "html_character_reference", "ERROR"):
                continue
            if child.start > position:
                pieces.append(markup(source, position, child.start))
            if child.kind == "jsx_expression" and has_own_error(child):
                pieces.append(self._unreadable(child))
            elif child.kind != "jsx_closing_element":
                pieces += self.render(child)
            position = child.end
        return pieces

    def _logical(self, node: Node) -> list[Piece]:
        left, right = node["left"], self.render(node["right"])
        if node.operator == "&&":
            return [only_if(left, right)]
        first = self.render(left)
        if not has_tags(first + right):
            return [self._unknown(node, first + right)]
        if len(first) == 1 and isinstance(first[0], Choice):
            arms = first[0].arms
            if arms[-1].condition is not None:  # (a && <A/>) || <B/>
                return [Choice([*arms, Arm(None, right)], node.span)]
            if not all(arm.body for arm in arms):  # (a ? <A/> : null) || <B/>
                return [Choice([Arm(arm.condition, arm.body or right) for arm in arms], node.span)]
        return [Choice([Arm(condition_of(left), first), Arm(None, right)], node.span)]

    def _call(self, call: Node) -> list[Piece] | None:
        """What a loop, a memo or a helper gives, if that has tags."""
        callee, arguments = call["function"], call.arguments
        name = last_name(callee)
        if name == "cloneElement" and len(arguments) == 2 and resolve(arguments[0]).kind in ELEMENTS:
            return self.render(arguments[0], lambda own: own.updated(record_of(arguments[1])))
        if name == "useRender" and arguments and resolve(callee).kind == "package":
            return Element(self, call, callee).from_hook(record_of(arguments[0]))
        if name == "createPortal" and arguments and self.writer:
            return set_apart(self.render(arguments[0]), call)
        if callee.code.endswith("Children.map") and len(arguments) == 2 and resolve(arguments[0]).kind in CONTENT:
            return self._each_child(resolve(arguments[0]), resolve(arguments[1]), call)
        is_loop = name in ("map", "flatMap", "from", "times")
        written = arguments[0] if arguments and name == "useMemo" else callee
        if is_loop:
            written = next((it for it in arguments if resolve(it).kind in FUNCTIONS), callee)
        function = resolve(written, through_calls=True)
        if function.kind not in FUNCTIONS:
            return None
        entered = function if is_loop else enter(function, arguments, call)
        pieces = self._by_its_author(function, written, lambda: self.result_of(entered))
        if not has_tags(pieces):
            return None
        return never_empty(pieces) if is_loop else pieces

    def _each_child(self, content: Node, function: Node, call: Node) -> list[Piece] | None:
        children = written_children(content["element"]) if content.kind == "children" else [content]
        if function.kind not in FUNCTIONS or any(it.kind not in ELEMENTS for it in children):
            return None
        calls = (enter(function, [it, constant(index, call)], call) for index, it in enumerate(children))
        return [piece for it in calls for piece in self.result_of(it)]

    def variable(self, name: Node, render: Render) -> list[Piece] | None:
        declaration = declaration_of(name)
        if not declaration or not declaration.declared.is_variable or declaration.declared.steps:
            return None
        if not self.can_afford(declaration.scope):
            return [unknown_value(name, may_be_markup=True)]

        def followed(value: Node) -> list[Piece]:
            target = follow(name, value)
            return render(target) if target else [unknown_value(name, may_be_markup=True)]

        pieces = choice_among(assignments_to(name.code, declaration, before=name.start), followed, name.span)
        return pieces if has_tags(pieces) else None

    def _unknown(self, node: Node, outcomes: Sequence[Piece] = (), is_markup: bool = False) -> Value:
        is_markup = is_markup or any(isinstance(it, Value) and it.may_be_markup for it in every_piece(outcomes))
        return unknown_value(node, is_markup)
