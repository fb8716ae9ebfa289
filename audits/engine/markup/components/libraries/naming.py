"""Gives a described component the name that its library would: from a prop, a title inside it, or its form field."""

from collections.abc import Sequence

from audits.engine.markup.components.libraries.uses import Use
from audits.engine.markup.components.marks import SLOT
from audits.engine.markup.tree import Element
from audits.engine.markup.unknowns import unknown_text
from audits.engine.markup.vocabulary import words

NAME_ATTRIBUTES = {"img": "alt", "area": "alt", "iframe": "title"}
HOLDS_NO_TITLE = words("a button label table select")


def give_name(use: Use, uses: Sequence[Use], page: Element) -> None:
    entry, attributes = use.entry, use.control.attributes
    source = _from_props(use, entry.name) or (_title_of(use, uses) if "role" in attributes else None)
    if entry.field and not source:
        around = set(use.element.ancestors())
        fields = [it for it in reversed(uses) if it.element in around and it.is_one_of(entry.field)]
        # A component that is nothing but this control is made to be put in its caller's form field.
        use.control.open_attributes |= not fields and page.text.split() == use.element.text.split()
        source = next(filter(None, (_from_props(it, it.entry.text) or _title_of(it, uses) for it in fields)), None)
    use.control.naming_advice = _advice(use)
    if isinstance(source, Element):
        if source.tag == SLOT:
            source.tag, source.attributes = "span", {}
        # A title takes the id that its dialog refers to.
        if entry.title or not attributes.get("aria-labelledby"):
            attributes["aria-labelledby"] = source.attributes.setdefault("id", f"a11y-label-{source.start}")
    elif source or (source := use.prop(*entry.name)) is not None:
        attribute = NAME_ATTRIBUTES.get(use.control.tag, "aria-label")
        attributes[attribute] = attributes.get(attribute) or source


def _advice(use: Use) -> str:
    entry = use.entry
    ways = [f"set `{name}`" for name in entry.name[:1] if use.control.tag != "svg"]
    ways += [f"put {_spelt(entry.title)} {'beside' if entry.title_beside else 'in'} it"] if entry.title else []
    ways += [f"label the {_spelt(entry.field)} around it"] if entry.field else []
    ways += ["write its label inside it"] if entry.content == "label" else []
    if not ways and "aria-label" not in entry.ignores:
        return ""
    holder = f" in `{entry.spreads[0]}`" if entry.spreads and "aria-label" in entry.ignores else ""
    return f"To name <{use.written_as}>, {', or '.join([*ways, f'give it an aria-label{holder}'])}."


def _spelt(names: str) -> str:
    first = names.split()[0]
    return f"an element with {first.strip('[]')}" if first.startswith("[") else f"<{first}>"


def _from_props(use: Use, names: Sequence[str]) -> Element | str | None:
    return use.slot(*names) or next(filter(None, map(use.prop, names)), None)


def _title_of(use: Use, uses: Sequence[Use]) -> Element | str | None:
    """A stand-in if the title may be in a part that was not seen."""
    entry, holder = use.entry, use.element
    if not entry.title:
        return None
    if entry.title_beside:
        outermost = [holder, *holder.ancestors()][-1]
        assert outermost.parent is not None
        inside = set(outermost.parent.descendants())
        unseen = inside - set(holder.descendants())
    else:
        nested = [it.element for it in uses if it.entry.title == entry.title and holder in it.element.ancestors()]
        inside = unseen = set(holder.descendants()).difference(*(it.descendants() for it in nested))
    if title := next((it for it in uses if it.element in inside and it.is_one_of(entry.title)), None):
        return title.control
    closed = {it for it in unseen if it.tag in HOLDS_NO_TITLE}  # not those around the dialog, such as its table
    may_hold_it = any(it.opaque and closed.isdisjoint(it.ancestors()) for it in unseen)
    return unknown_text(f"title of {use.match.name}") if may_hold_it else None
