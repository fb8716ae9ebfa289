"""Compares two snapshots of a page, and names each change that no fix declared."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from audits.engine.edits.model import Aspect
from audits.engine.fixes.proof import sight
from audits.engine.fixes.proof.selectors import Rule, RuleIndex, is_generic, probe_for
from audits.engine.fixes.proof.snapshot import Key, Node, Snapshot
from audits.engine.markup.unknowns import UNKNOWN, for_people
from audits.engine.markup.vocabulary import FIELDS, words

PIXELS_TOLERATED = 2
TEXT_LOOK = ("color", "font-family", "font-size", "font-weight", "font-style", "text-transform", "visibility")
CONTROL_ROLES = words("button link checkbox radio switch tab menuitem option")
# These directives write the element's content, or take it as the key to its translation.
OWNS_CONTENT = re.compile(
    r"(?:data-)?\[?(?:\w*translate|transloco|i18n|l10n|localize|inner(?:html|text)|textcontent)]?|v-t|[vx]-(?:text|html)",
    re.IGNORECASE,
)
ONE_CLASS = re.compile(r"\.(?:\\.|[\w-])+")
AROUND_MAIN = words("banner navigation contentinfo complementary link")
LEAST_IN_MAIN = 1 / 3
HALF_THE_WINDOW = sight.WINDOW_WIDTH * sight.WINDOW_HEIGHT / 2


class Difference(NamedTuple):
    about: tuple[Key, Hashable]  # the element, and what changes on it
    description: str
    unmatched: Key | None = None  # an element that a selector has lost
    is_lasting: bool = True  # it would come up whatever else were fixed first


class Differences:
    def __init__(
        self,
        before: Snapshot,
        after: Snapshot,
        declared: Mapping[Key, set[Aspect]],
        anywhere: set[Aspect],
        indexes: list[RuleIndex],
        rendered: set[str],
    ) -> None:
        """`declared` is what may change on each element, and `anywhere` all that the fixes declare."""
        self.before, self.after, self.declared, self.anywhere = before, after, declared, anywhere
        self.indexes, self.rendered = indexes, rendered
        self.kept = [key for key in before.nodes if key in after.nodes]
        self.added = [key for key in after.nodes if key not in before.nodes]

    def __iter__(self) -> Iterator[Difference]:
        """The likeliest causes come before their effects."""
        yield from self._selectors()
        yield from self._structure()
        yield from self._new_buttons()
        yield from self._new_main()
        yield from self._link_targets()
        yield from self._inline_styles()
        yield from self._looks()
        yield from self._texts()
        yield from self._reactions()
        yield from self._boxes()
        yield from self._accessibility()

    def _may(self, aspect: Aspect, key: Key) -> bool:
        return aspect in self.declared.get(key, ())

    def _may_inside(self, aspect: Aspect, key: Key) -> bool:
        return aspect in self.anywhere and any(self._may(aspect, it) for it in self.before.lineage(key))

    def _at(self, key: Key, change: Hashable, sentence: str) -> Difference:
        snapshot = self.before if key in self.before.nodes else self.after
        element = snapshot.element(key)
        classes = [it for it in element.classes if not UNKNOWN.search(it)][:1] if element else []
        name = "<" + " ".join([snapshot.nodes[key].tag, *(f'class="{it}"' for it in classes)]) + ">"
        return Difference((key, change), for_people(sentence.replace("<>", name, 1)))

    def _rules(self, probe: str) -> Iterator[tuple[Rule, str]]:
        for index in self.indexes:
            yield from index.rules.get(probe, ())

    def _selectors(self) -> Iterator[Difference]:
        before, after = self.before.matches, self.after.matches
        for probe in sorted(before.keys() | after.keys()):
            old, new = before.get(probe, set()), after.get(probe, set())
            for rule, selector in self._rules(probe) if old != new else ():
                if rule.kind == "style" and self.anywhere & {"colour", "background"} and ONE_CLASS.fullmatch(selector):
                    continue  # one colour's class takes the place of another's
                probes, quoted = list(map(probe_for, rule.selectors)), f"`{selector}` in {rule.path}"
                for key in old - new:
                    is_there = key in self.after.nodes
                    if (is_there or rule.kind == "script") and not any(key in after.get(it, ()) for it in probes):
                        yield self._at(key, probe, f"{quoted} would no longer match <>")._replace(unmatched=key)
                for key in new - old if rule.kind != "hook" else ():
                    if selector.startswith(">") and self.after.nodes[self.after.parents.get(key, key)].tag == "body":
                        continue  # a widget's query for its own children
                    # The project's rules for every button are meant for a new button too.
                    is_plain = is_generic(selector) and ":hover" not in selector  # a snapshot shows only some of it
                    is_meant = key not in self.before.nodes or (self._may("tag", key) and is_plain)
                    if not (rule.kind == "style" and is_meant) and not any(key in before.get(it, ()) for it in probes):
                        yield self._at(key, probe, f"{quoted} would also match <>")

    def _structure(self) -> Iterator[Difference]:
        for key in self.before.nodes.keys() - self.after.nodes.keys():
            if not self._may("tag", key):
                yield self._at(key, "gone", "<> would be gone")
        for key in self.kept:
            if self.before.nodes[key].tag != self.after.nodes[key].tag and not self._may("tag", key):
                yield self._at(key, "tag", "<> would become another element")
        for key in self.added:
            for holder in self.after.lineage(key)[1:]:
                element = self.after.element(holder)
                written = element.start_tag.attributes if element and element.start_tag else ()
                for name in (it.name for it in written if it.value not in ("yes", "no")):
                    if OWNS_CONTENT.fullmatch(name):
                        yield self._at(holder, "content", f"the content of <> belongs to its {name} directive")
        for name, key in _repeated_ids(self.after).items():
            if name not in self._ids_repeated_before:
                yield self._at(key, "id", f"<> would share the id “{name}” with another element")
        for key in _nested_controls(self.after) - _nested_controls(self.before):
            yield self._at(key, "nested", "<> would be a control inside a link or a button")

    @cached_property
    def _ids_repeated_before(self) -> dict[str, Key]:
        return _repeated_ids(self.before)

    def _given_role(self, role: str) -> list[Key]:
        had = {key for key, it in self.before.nodes.items() if it.role == role}
        return [key for key, it in self.after.nodes.items() if it.role == role and key not in had]

    def _new_buttons(self) -> Iterator[Difference]:
        """A button is read as one name, and takes the keys of all that it holds."""
        after, buttons = self.after, set(self._given_role("button"))
        for key in buttons:
            if after.nodes[key].box[2] * after.nodes[key].box[3] >= HALF_THE_WINDOW:
                yield self._at(key, "button", "<> covers half the window, so it is a backdrop or a panel, not a button")
        for key, node in after.nodes.items() if buttons else ():
            element = after.element(key)
            if node.role == "heading" or (element and "click" in element.listeners):
                for holder in buttons.intersection(after.lineage(key)[1:]):
                    yield self._at(key, holder, "<> would be lost inside a button")

    def _new_main(self) -> Iterator[Difference]:
        """It must hold a fair share of the words that people see outside the page's other landmarks."""
        after = self.after
        for key in self._given_role("main"):
            seen = Counter[bool]()
            for text, holder in after.texts:
                lineage = after.lineage(holder)
                is_shown = sight.is_displayed(after, holder) and not sight.is_off_page(after, holder)
                if is_shown and (key in lineage or AROUND_MAIN.isdisjoint(after.nodes[it].role for it in lineage)):
                    seen[key in lineage] += len(text)
            is_hidden = not sight.is_displayed(after, key) or sight.is_off_page(after, key)
            if is_hidden or not seen[True] or seen[True] < LEAST_IN_MAIN * seen.total():
                yield self._at(key, "main", "<> would hold little of what the page shows")

    def _link_targets(self) -> Iterator[Difference]:
        """A link within the page that a fix writes must lead to something that people see."""
        after = self.after
        for key in (it for it in after.nodes if after.nodes[it].tag == "a"):
            address = after.attribute(key, "href")
            is_new = key not in self.before.nodes or address != self.before.attribute(key, "href")
            if not (is_new and address.startswith("#")):
                continue
            target = next((it for it in after.nodes if after.attribute(it, "id") == address[1:]), None)
            if target is None:
                yield self._at(key, "target", f"the link to {address} would lead nowhere in {after.scene.path}")
            elif sight.is_off_page(after, target) or not sight.is_displayed(after, target):
                yield self._at(target, "target", f"the link to {address} would lead to <>, which is out of sight")

    def _inline_styles(self) -> Iterator[Difference]:
        """A rule that the browser did not get would lose to a new inline style, and no look would show it."""
        restyled = {key for key in self.kept if {*self.after.nodes[key].inline} - {*self.before.nodes[key].inline}}
        for probe, matched in self.after.matches.items() if restyled else ():
            for key in matched & restyled:
                for rule, selector in self._rules(probe):
                    if rule.kind != "script" and rule.path not in self.rendered and not is_generic(selector):
                        yield self._at(
                            key, "inline", f"an inline style on <> would override `{selector}` in {rule.path}"
                        )

    def _looks(self) -> Iterator[Difference]:
        for key in self.kept:
            old, new = self.before.look(key), self.after.look(key)
            for name in self._undeclared(key, old, new):
                yield self._at(key, name, f"the {name} of <> would change from {old[name]} to {new[name]}")

    def _reactions(self) -> Iterator[Difference]:
        before, after = self.before, self.after
        for state in before.reactions:
            keys = [it for it in self.kept if it in before.reactions[state] or it in after.reactions[state]]
            if self.anywhere & {"colour", "background"}:
                from audits.engine.fixes.proof.feedback import harms

                yield from (self._at(key, state, sentence) for key, sentence in harms(before, after, state, keys))
                continue
            for key in keys:
                old, new = before.look_in(state, key), after.look_in(state, key)
                for name in self._undeclared(key, old, new):
                    yield self._at(key, state, f"the {name} of <> on {state} would change to {new[name]}")

    def _undeclared(self, key: Key, old: dict[str, str], new: dict[str, str]) -> list[str]:
        """The properties in which two of its looks differ, though no fix says that they may."""
        return [it for it in old if old[it] != new[it] and not self._may_look_different(key, it)] if old != new else []

    def _may_look_different(self, key: Key, name: str) -> bool:
        if name == "color" and "colour" in self.anywhere:
            return True
        if name == "text-align" and self._is_inline_and_replaced(key):
            return True
        if name == "border-color" and self.anywhere & {"colour", "background"}:
            from audits.engine.colours.css import SAME_COLOUR, distance

            old, new = self.before.look(key)[name], self.after.look(key)[name]
            return not (old and new) or distance(old, new) <= SAME_COLOUR
        if name == "background-color" and "background" in self.anywhere:
            node = self.before.nodes[key]
            return node.tag not in ("html", "body") and node.box[2] * node.box[3] < HALF_THE_WINDOW
        return name not in ("display", "visibility", "opacity") and self._may_inside("look", key)

    def _is_inline_and_replaced(self, key: Key) -> bool:
        """Its text fills its box, so it has no alignment."""
        return any(self._may("tag", it) and self.before.nodes[it].is_inline for it in self.before.lineage(key))

    def _texts(self) -> Iterator[Difference]:
        before, after = self.before, self.after
        old, new = ([text for text, _ in it.texts] for it in (before, after))
        steps = [("equal", 0, len(old), 0, len(new))] if old == new else SequenceMatcher(None, old, new).get_opcodes()
        for step, start, end, new_start, new_end in steps:
            was, now = "".join(old[start:end]).replace(" ", ""), "".join(new[new_start:new_end]).replace(" ", "")
            if step == "equal":
                for (text, holder), (_, new_holder) in zip(
                    before.texts[start:end], after.texts[new_start:new_end], strict=True
                ):
                    yield from self._text_look(text, holder, new_holder)
            elif was != now and not ("text" in self.anywhere and _holds_in_order(now, was)):
                holder = before.texts[start][1] if start < end else after.texts[new_start][1]
                yield self._at(holder, "text", "the text of <> would change")

    def _text_look(self, text: str, holder: Key, new_holder: Key) -> Iterator[Difference]:
        old, new = self.before.look(holder), self.after.look(new_holder)
        if holder != new_holder and not self._may_inside("look", holder):
            for name in (name for name in TEXT_LOOK if old[name] != new[name]):
                yield self._at(holder, name, f"the {name} of “{text[:40]}” would change to {new[name]}")
        colours = (
            (old["color"], self.before.nodes[holder].backdrop),
            (new["color"], self.after.nodes[new_holder].backdrop),
        )
        if colours[0] != colours[1] and self.anywhere & {"colour", "background"}:
            from audits.engine.colours.css import is_fainter, stops_passing  # coloraide is slow to import

            # The audit that follows measures the failing text against its picture, but no other text.
            is_measured = self._may("colour", holder) or self._may("background", holder)
            if not is_measured and sight.is_over_picture(self.after, new_holder, self._pictures):
                yield self._at(holder, "contrast", f"“{text[:40]}” would change colour too, and lies over a picture")
            elif is_fainter(*colours):
                fainter = self._at(holder, "contrast", f"the text “{text[:40]}” would get fainter")
                yield fainter._replace(is_lasting=False)  # that text may get a colour fix of its own
            for fill in self.after.nodes[new_holder].later_backdrops:
                if stops_passing(old["color"], new["color"], fill):
                    yield self._at(holder, fill, f"“{text[:40]}” would be too faint once its background turns {fill}")

    @cached_property
    def _pictures(self) -> set[Key]:
        return sight.pictures_in(self.after)

    def _boxes(self) -> Iterator[Difference]:
        # A label grows by what is moved into it. That must itself stay where it was.
        parents = self.after.parents
        widened = {parents.get(it) for it in self.kept if parents.get(it) != self.before.parents.get(it)}
        # Inner elements first, as the outer ones only follow them.
        for key in reversed(self.kept):
            old, new = self.before.nodes[key], self.after.nodes[key]
            if old.box == new.box or self._may_inside("look", key) or key in widened:
                continue
            if "layout" in self.anywhere:
                # Things make room for a label, but its field keeps its width.
                if key in self.declared and old.tag in FIELDS and abs(old.box[2] - new.box[2]) > PIXELS_TOLERATED:
                    yield self._at(key, "box", "<> would change its width")
                elif key in self.declared and self._is_pushed_out(key):
                    yield self._at(key, "box", "<> would no longer fit in the element around it")
            elif _has_moved(old, new, is_replaced=self._may("tag", key)):
                yield self._at(key, "box", "<> would move or change its size")

    def _is_pushed_out(self, key: Key) -> bool:
        holder = self.before.parents.get(key)
        if holder not in self.after.nodes:
            return False
        before, after = (_lies_within(it.nodes[key], it.nodes[holder]) for it in (self.before, self.after))
        return before and not after

    def _accessibility(self) -> Iterator[Difference]:
        around = {it for key in self.declared if self._may("name", key) for it in self.before.lineage(key)}
        for key in self.kept:
            old, new = self.before.nodes[key], self.after.nodes[key]
            if old.role != new.role and not self._may("role", key):
                yield self._at(key, "role", f"the role of <> would change to {new.role or 'none'}")
            if old.states != new.states and not self._may("state", key):
                yield self._at(key, "state", "the state of <> would change")
            if old.takes_focus != new.takes_focus and not self._may("focus", key):
                yield self._at(key, "focus", "<> would enter or leave the tab order")
            if old.is_exposed != new.is_exposed and not self._may_inside("exposure", key):
                yield self._at(key, "exposure", "<> would be hidden from or shown to assistive technology")
            if (
                new.is_exposed
                and not old.is_exposed
                and key in self.declared
                and sight.is_out_of_sight(self.after, key)
            ):
                yield self._at(key, "exposure", "<> is out of sight, and would be read out all the same")
            if new.takes_focus and not new.is_exposed and not old.takes_focus:
                yield self._at(key, "focus", "<> would take focus while it is hidden from assistive technology")
            if new.takes_focus and new.is_exposed and not old.is_exposed and re.fullmatch(r"\W+", new.name):
                yield self._at(key, "name", f"<> would be read out as “{new.name[:40]}”")
            if new.labels > max(old.labels, 1):
                yield self._at(key, "labels", f"<> would be named by {new.labels} labels: “{new.name[:40]}”")
            loses_stray_label = old.labels > new.labels > 0 and "name" in self.anywhere
            if old.name != new.name and not loses_stray_label:
                if key not in around and not self._may_inside("name", key):
                    yield self._at(key, "name", f"the name of <> would change to “{new.name[:40]}”")
                elif old.name and self._is_less_telling(key):
                    yield self._at(key, "name", f"<> would lose the name “{old.name[:40]}”, which tells it from others")

    def _is_less_telling(self, key: Key) -> bool:
        old, new = self.before.nodes[key], self.after.nodes[key]
        if old.role not in CONTROL_ROLES or not old.label:
            return False
        others = (it for it in self.before.nodes.values() if it.role == old.role and it.name != old.name)
        return bool({*UNKNOWN.findall(old.name)} - {*UNKNOWN.findall(new.name)}) or any(
            new.name in (it.name, it.label) for it in others
        )


def _repeated_ids(snapshot: Snapshot) -> dict[str, Key]:
    named = [
        (name, key) for key in snapshot.nodes if (name := snapshot.attribute(key, "id")) and not UNKNOWN.search(name)
    ]
    counts = Counter(name for name, _ in named)
    return {name: key for name, key in named if counts[name] > 1}


def _nested_controls(snapshot: Snapshot) -> set[Key]:
    controls = {key for key, it in snapshot.nodes.items() if it.tag in ("a", "button") or it.role in ("button", "link")}
    inner = controls | {key for key, it in snapshot.nodes.items() if it.takes_focus}
    return {key for key in inner if not controls.isdisjoint(snapshot.lineage(key)[1:])}


def _lies_within(inner: Node, outer: Node) -> bool:
    left, top, width, height = inner.box
    outer_left, outer_top, outer_width, outer_height = outer.box
    return max(left + width - outer_left - outer_width, top + height - outer_top - outer_height) <= PIXELS_TOLERATED


def _has_moved(old: Node, new: Node, is_replaced: bool) -> bool:
    """A button's box is as high as its line, where a span's is as high as its letters."""

    def measures(node: Node) -> tuple[float, ...]:
        left, top, width, height = node.box
        return (left, width, top + height / 2) if is_replaced else node.box

    return any(abs(one - other) > PIXELS_TOLERATED for one, other in zip(measures(old), measures(new), strict=True))


def _holds_in_order(text: str, characters: str) -> bool:
    rest = iter(text)
    return all(character in rest for character in characters)
