"""Audits one file: every variant, as it loads and with its hidden parts shown."""

from collections import Counter, defaultdict

from audits.engine.browser.network import path_of
from audits.engine.browser.pool import Stage
from audits.engine.browser.tab import Tab
from audits.engine.config import Config
from audits.engine.edits.writer import Writer
from audits.engine.findings import SOME_COLOURS, WITHOUT_PROBES, WITHOUT_STYLES, Confidence, NotChecked
from audits.engine.limits import MAX_THEMED_VARIANTS, MAX_VARIANTS
from audits.engine.markup.blank_files import has_mount_point, shows_nothing
from audits.engine.markup.branches import circumstances_of
from audits.engine.markup.dialects.base import Dialect
from audits.engine.markup.pieces import Call, Template, Unreadable, every_piece
from audits.engine.markup.scene import Scene
from audits.engine.markup.staging import scenes_of
from audits.engine.markup.stylesheets import unread_styles
from audits.engine.markup.suppressions import find_suppressions
from audits.engine.markup.tree import UNKNOWN_TAG
from audits.engine.markup.unknowns import has_unknown
from audits.engine.options import AuditOptions
from audits.engine.pipeline.photographer import Photographer
from audits.engine.probes.probing import Probing
from audits.engine.rules.case import Case
from audits.engine.rules.fixing import fixes_for
from audits.engine.rules.judgement import Judged, as_question, judge
from audits.engine.rules.schedule import checks_that_apply, confirm_revealed, run_each, run_probes
from audits.engine.rules.site import Site
from audits.engine.sightings import Dropped, Examination, Gap, Key, Place, Sighting
from audits.engine.source import Span
from audits.engine.workspace import ProjectFiles

WHEN_REVEALED = {
    "dialog": "the dialog is open",
    "details": "the details are open",
    "hidden": "the hidden part is shown",
}
LOOKS = ("contrast", "target size")
PROBED_LOOKS = ("focus", "reflow")
NAMES_LISTED = 5
UNUSED_POLICY = "only the root's validationRules count: move those of {} under its modules"
NOT_FOLLOWED = "these could not be followed, and a11y-studio.yaml does not say what they render: {}"


class Examiner:
    def __init__(
        self, examination: Examination, project: ProjectFiles, photographer: Photographer, options: AuditOptions
    ) -> None:
        self.options = options
        self.examination = examination
        self.project = project
        self.photographer = photographer
        self._scenes: list[Scene] = []
        self._seen: dict[Key, list[Judged]] = defaultdict(list)
        self._dropped: dict[Key, Dropped] = {}
        self._is_app_shell = False
        self._ids: dict[tuple[str, int], str] = {}
        self._opaque: dict[Place, str] = {}
        self._unchecked: dict[tuple[str, str], set[str]] = defaultdict(set)  # check and sentence: the names for it

    async def examine(self, template: Template, dialect: Dialect, config: Config, stage: Stage) -> None:
        path = self.examination.path
        counts: Counter[bool] = Counter()
        for scene in scenes_of(path, template, dialect, config, self.project):
            counts[scene.is_other_theme] += 1
            if counts[False] > MAX_VARIANTS or counts[True] > MAX_THEMED_VARIANTS:
                self._add_gap(Span(path, 0, 0), f"Only the first {len(self._scenes)} renderings were audited.")
                break
            self._is_app_shell = template.has_app_source and scene.is_page and has_mount_point(scene)
            async with stage.showing(scene, self.project) as tab:
                await self.examine_scene(scene, tab)
        for view in template.views:
            for piece in every_piece(view.pieces):
                if isinstance(piece, Unreadable) and not self._is_for_the_bundler(piece.span):
                    self._add_gap(piece.span, piece.reason)
        self.examination.not_checked = list(template.not_checked)
        self.finish(config)

    async def examine_scene(self, scene: Scene, tab: Tab, can_reload: bool = True) -> None:
        self._scenes.append(scene)
        if any(scene.variant.calls):
            self.examination.used |= {place for route in scene.routes for place in route[1:]}
        probing = await self._inspect(tab, scene, revealing=False)
        if probing.inspection.has_hidden_ui:
            if probing.changed_page and can_reload:
                await tab.show(scene, self.project, self.options.file_deadline)
            await self._inspect(tab, scene, revealing=True)
        if (at := scene.document.cut_off_at) is not None:
            self._add_gap(scene.variant.origin(at, at + 1), "This is never closed, so the rest was not read.")

    def finish(self, config: Config) -> None:
        self.examination.sightings = [self._conclude(judged, config) for judged in self._seen.values()]
        self.examination.dropped = [it for key, it in self._dropped.items() if key not in self._seen]
        for name in config.unused_policies:
            self._unchecked["policy", UNUSED_POLICY].add(name)
        self.examination.not_checked += self._not_checked()
        self.examination.whole_page = any(scene.is_page for scene in self._scenes)
        self.examination.rendered = True

    async def _inspect(self, tab: Tab, scene: Scene, revealing: bool) -> Probing:
        listeners = await tab.note_listeners() if scene.runs_scripts else set()
        inspection = await tab.inspect(scene, revealing, self.options.standard == "wcag22aaa")
        missing_scripts = tab.missing_scripts
        has_all_images = not self._missing(inspection.images, tab)
        missing_sheets = scene.missing_sheets + self._missing(inspection.stylesheets, tab)
        linked = [path for url in inspection.stylesheets if url not in tab.gateway.built and (path := path_of(url))]
        missing_styles = unread_styles(missing_sheets, linked, missing_scripts, self.project)
        # A template or a fragment that links no CSS gets it from somewhere that the files do not show.
        brings_styles = (
            bool(linked or scene.styles.served)
            or scene.styles.has_app_styles
            or (scene.is_page and not scene.is_template)
        )
        complete = brings_styles and not missing_styles
        has_idle_scripts = bool(missing_scripts) or scene.is_template or (self._is_app_shell and inspection.is_blank)

        probing = Probing(tab, inspection, listeners, complete, has_all_images, scene, self.project, self.options.quick)
        has_view = not revealing and await self.photographer.take_view(scene.path, tab, inspection.size)
        await (confirm_revealed(probing) if revealing else self._probe(probing, scene))
        cases = [
            Case(seen, scene, complete, inspection.has_styles, has_idle_scripts) for seen in inspection.observations
        ]
        found, dropped = judge(cases, self.project, self.options.show_dropped)
        self._dropped |= {it.key: it for it in dropped}
        if complete and (inspection.has_unknown_colours or any(map(_has_unknown_colour, cases))):
            self._unchecked[SOME_COLOURS, "some text gets its colour or background as the app runs{}"].update(())
        if scene.styles.lacks_layout and "reflow" in checks_that_apply(inspection.probes):
            self._unchecked["reflow", "of a library's stylesheet, only the colours are known{}"].update(())
        if has_view:
            await self.photographer.mark_in_view(
                scene.path, {it.sighting.key: it.case.seen.handle for it in found}, tab
            )
        for judged in found:
            self._seen[judged.sighting.key].append(judged)
            await self.photographer.take_finding(judged.sighting.key, judged.case.seen.handle, tab)
        await self.photographer.take_portraits(scene, tab)
        self.examination.controls |= {
            scene.route_of(scene.elements[number])[0][:2]
            for number in inspection.controls
            if 0 <= number < len(scene.elements)
        }
        self.examination.used_on_other_ground |= _definitions_within(scene, inspection.other_grounds)
        if not revealing:
            probed = checks_that_apply(inspection.probes) if missing_styles and not self.options.quick else []
            looks = [*LOOKS, *(check for check in probed if check in PROBED_LOOKS)]
            self._note_unchecked(scene, [] if complete else looks, missing_styles, missing_scripts)
            if self._is_app_shell and (inspection.is_blank or missing_scripts):
                self._unchecked["markup", "the app that fills this page is audited in its source files{}"].update(())
            elif inspection.is_blank and missing_scripts:
                self._add_gap(
                    Span(scene.path, 0, 0), f"The page is blank without {missing_scripts[0]}, which is missing."
                )
        for rule in inspection.broken_rules:
            self._add_gap(Span(scene.path, 0, 0), f"The rule {rule} could not run on this page.")
        return probing

    async def _probe(self, probing: Probing, scene: Scene) -> None:
        if self.options.quick:
            for check in checks_that_apply(probing.inspection.probes):
                self._unchecked[check, WITHOUT_PROBES].update(())
            await run_each(probing, quick=True)
        elif skipped := await run_probes(probing):
            reason = f"The page is too large for the probes of {', '.join(skipped)}."
            self._add_gap(Span(scene.path, 0, 0), reason)
        for check, how_far in sorted(probing.cut_short.items()):
            self._unchecked[check, how_far].update(())

    def _is_for_the_bundler(self, span: Span) -> bool:
        """An app's shell may use the bundler's template syntax for its title, links and scripts."""
        text = self.project.required_source(span.path).text[span.start : span.end]
        return self._is_app_shell and text.startswith("<%") and shows_nothing(text)

    def _missing(self, urls: list[str], tab: Tab) -> list[str]:
        """Asking the project also tells the cache that the result depends on these."""
        paths = {url: path_of(url) for url in urls if not url.startswith(("data:", "blob:")) and url not in tab.fetched}
        return [path or url for url, path in paths.items() if not (path and self.project.is_readable(path))]

    def _conclude(self, seen: list[Judged], config: Config) -> Sighting:
        """One sighting for a fault, however many variants showed it."""
        seen = sorted(seen, key=lambda it: it.sighting.rank)
        case, sighting = seen[0].case, seen[0].sighting
        finding = sighting.finding
        conditions: list[str] = []
        passing: list[Scene] = []
        if len(self._scenes) > 1 and case.anchor:
            failing = [it.case.scene for it in seen]
            route = tuple(it[:2] for it in case.scene.route_of(case.anchor))
            passing = [it for it in self._scenes if it not in failing and route in it.routes]
            conditions, confidence, question = circumstances_of(case.anchor, failing, passing)
            finding.confidence = max(finding.confidence, confidence, key=list(Confidence).index)
            if question and sighting.decided and not case.rule.about_a_state:
                sighting.decided, finding.confidence = False, Confidence.LOW
                finding.message = as_question(finding.message, question)
        if all(it.case.seen.state for it in seen):
            conditions = [*conditions, case.seen.state or ""]
        if case.seen.hidden_in:
            conditions = [*conditions, WHEN_REVEALED[case.seen.hidden_in]]
        finding.when = f"when {' and '.join(conditions)}" if conditions else None
        self._apply_suppression(sighting)
        if sighting.decided:
            site = Site(case, finding, Writer(case.scene, self.project, self.examination.ui_type), config, self._ids)
            if case.rule.name_cause:
                case.rule.load(case.rule.name_cause)(site)
            # One name for all variants would replace the words that some of them have.
            is_named_elsewhere = bool(passing) and finding.rule_id.endswith("-name")
            sighting.fixes = [] if is_named_elsewhere else fixes_for(site)
            finding.fix = sighting.fixes[0].grade if sighting.fixes else "plan"
        return sighting

    def _apply_suppression(self, sighting: Sighting) -> None:
        finding = sighting.finding
        for path, offset in sighting.route:
            for comment in self.project.scan(self.project.required_source(path), find_suppressions):
                if comment.start <= offset <= comment.next_tag and comment.rule_id == finding.rule_id:
                    finding.suppressed_because = comment.reason or finding.suppressed_because
                    if not comment.reason:
                        finding.suggestion += " The a11y-ignore comment above it counts only with a reason."

    def _add_gap(self, span: Span, reason: str) -> None:
        line, _ = self.project.required_source(span.path).position(span.start)
        gap = Gap(holder=span.path, reason=f"Line {line}: {reason}" if span.end else reason)
        if gap not in self.examination.gaps:
            self.examination.gaps.append(gap)

    def _note_unchecked(self, scene: Scene, looks: list[str], styles: list[str], scripts: list[str]) -> None:
        for check in looks:
            sentence = "{} was not among the files as CSS" if styles else "no stylesheet is linked or configured{}"
            self._unchecked[check, f"{sentence}, {WITHOUT_STYLES}"].update(styles)
        if scripts:
            self._unchecked["scripts", "{} was not among the files"].update(scripts)
        for element in scene.opaque_elements:
            # One inside a followed component is listed with that component's file.
            if element.tag != UNKNOWN_TAG and not has_unknown(element.tag) and not scene.call_of(element):
                self._opaque[scene.span_of(element)[:2]] = element.tag
                self._unchecked["components", NOT_FOLLOWED].add(element.tag)

    def _not_checked(self) -> list[NotChecked]:
        entries = []
        for (check, sentence), names in self._unchecked.items():
            more = f" and {len(names) - NAMES_LISTED} more" if len(names) > NAMES_LISTED else ""
            sentence = sentence.replace(" was not", " were not") if len(names) > 1 else sentence
            reason = sentence.format(", ".join(sorted(names)[:NAMES_LISTED]) + more)
            unread = sorted(names) if check in (*LOOKS, *PROBED_LOOKS) else []
            opaque = dict(Counter(sorted(self._opaque.values()))) if check == "components" else {}
            entries.append(NotChecked(check=check, reason=reason, unread_styles=unread, opaque_components=opaque))
        return entries


def _has_unknown_colour(case: Case) -> bool:
    return case.rule.family == "contrast" and bool(case.seen.declared and case.seen.declared.unknown_colours)


def _definitions_within(scene: Scene, grounds: list[int]) -> set[tuple[str, int, int]]:
    """The definitions of the components that are used inside the elements with these numbers."""
    found: set[Call] = set()
    for ground in (scene.elements[number] for number in grounds):
        calls = {call for it in ground.descendants() if (call := scene.call_of(it))}
        around = own.chain() if (own := scene.call_of(ground)) else []
        found |= {step for call in calls for step in call.chain() if step not in around}
    return {it.definition for it in found}
