from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.markup.unknowns import has_unknown, may_equal
from audits.engine.rules.case import ELSEWHERE, Case, Doubt


def about_skip_link(case: Case) -> Doubt | None:
    scene, related = case.scene, case.related
    if not case.seen.decided:
        return Doubt("A link that says skip leads to a route. Does a script move focus to the content?")
    if target := case.seen.detail("target"):
        if has_unknown(target):
            return ELSEWHERE
        if scene.opaque_elements:
            # A layout counts on each page for the target, and a value or a macro seldom holds it.
            fills_layout = bool(related) and scene.span_of(related[0]).path != scene.path
            if fills_layout and all(it.tag == UNKNOWN_TAG for it in scene.opaque_elements):
                return Doubt(f"Does {scene.path} get the target from markup that is made at run time?")
            return ELSEWHERE
        ids = (it.attributes["id"] for it in scene.elements if case.is_dynamic("id", on=it))
        may_match = any(may_equal(it, target.removeprefix("#")) for it in ids)
        return Doubt("Is an id that is known only at run time its target?") if may_match else None
    if case.seen.detail("isTrail"):
        return Doubt("These links are a breadcrumb trail. Is it long enough to need skipping?")
    if case.seen.detail("isInMenus") and not case.styles_complete:
        return Doubt("CSS that is not among the files may close its menus, which would leave few links to skip.")
    has_main = any(it.attributes.get("role", it.tag) == "main" for it in scene.elements)
    if scene.is_template and related and related[0].tag == "a" and not has_main:
        return Doubt("No landmark sets these links apart from the content. Do other pages repeat them?")
    before = (it for it in scene.opaque_elements if related and it.start < related[0].start)
    if any(ancestor.tag == "body" for it in before for ancestor in it.ancestors()):
        return Doubt("The skip link may be in markup that comes from elsewhere.")
    return None
