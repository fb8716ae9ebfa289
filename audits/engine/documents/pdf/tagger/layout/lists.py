"""List items, how they nest, and the paragraphs that belong to them."""

from collections.abc import Sequence

from audits.engine.documents.pdf.tagger.layout.labels import Label, is_bare_number
from audits.engine.documents.pdf.tagger.layout.regions import Region
from audits.engine.documents.pdf.tagger.layout.wording import DASHES

LOOKED_AHEAD = 40  # labelled blocks, for the next number


def mark_lists(regions: Sequence[Region]) -> None:
    """`regions` are in reading order, and may run over many pages."""
    labelled = [(it, it.lines[0].labels) for it in regions if it.role == "paragraph" and it.lines[0].has_label]
    forms: dict[Region, str] = {}
    for at, (region, labels) in enumerate(labelled):
        for label in labels:
            wanted = Label(label.form, label.value and label.value + 1)
            if sibling := next((it for it, own in labelled[at + 1 : at + LOOKED_AHEAD] if wanted in own), None):
                forms.setdefault(region, label.form)
                forms[sibling] = label.form
    for region, labels in labelled:
        first = region.lines[0]
        is_bullet = labels[0].is_bullet and labels[0].form not in DASHES
        if region in forms or is_bullet or (first.is_tabbed and not is_bare_number(first.words[0].text)):
            region.role, region.label = "item", 1
            region.certainty = 0.95 if region in forms else 0.7
            forms.setdefault(region, labels[0].form)
    _nest(regions, forms)


def _nest(regions: Sequence[Region], forms: dict[Region, str]) -> None:
    above: list[Region] = []  # the last item at each level
    last: Region | None = None
    for region in regions:
        if region.role in ("artifact", "note"):
            continue
        if region.role == "item":
            is_moved = last is not None and region.top < last.top  # to a new column or page, with another margin
            same = [at for at, it in enumerate(above) if forms[it] == forms[region]]
            if same and is_moved and not any(abs(it.left - region.left) < 3 for it in above):
                del above[same[-1] :]
            else:
                while above and not _is_under(region, above[-1], forms):
                    above.pop()
            above.append(region)
            region.level = len(above)
        elif region.continues:
            region.role, region.level = (last.role, last.level) if last else (region.role, 0)
        elif region.role == "paragraph" and above:
            while above and not _hangs_under(region, above[-1]):
                above.pop()
            region.level = len(above)
            region.certainty = min(region.certainty, 0.7 if above else 1)
        else:
            above.clear()
        last = region


def _is_under(item: Region, other: Region, forms: dict[Region, str]) -> bool:
    shift = min(item.lines[0].left - other.lines[0].left, item.lines[0].indent - other.lines[0].indent)
    return shift > 0.5 * item.look.size or (shift > -2 and forms[item] != forms[other] and forms[other][-1] in ".)")


def _hangs_under(paragraph: Region, item: Region) -> bool:
    return abs(paragraph.left - item.lines[0].indent) < 2 and item.lines[0].is_tabbed
