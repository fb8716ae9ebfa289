"""The whole analysis, as `audit` reports it and the Insights page shows it."""

import msgspec

from audits.analysis.insights.fix_first import FixFirst, fix_first
from audits.analysis.insights.groups import Group, folder_namer, groups_in, producer_of
from audits.analysis.insights.inventory import Coverage, DocumentMetadata, coverage_of, metadata_of
from audits.analysis.insights.library import Library
from audits.analysis.insights.patterns import Pattern, Theme, patterns_in, themes_in
from audits.analysis.insights.templates import TemplateAnalysis, templates_in
from audits.engine.findings import Record


class Insights(Record, kw_only=True):
    coverage: Coverage = msgspec.field(default_factory=Coverage)
    fix_first: FixFirst = msgspec.field(default_factory=FixFirst)
    themes: list[Theme] = []
    folders: list[Group] = []
    producers: list[Group] = []
    problems: list[str] = []  # with the settings


class Analysis(Record, kw_only=True):
    insights: Insights
    patterns: list[Pattern]
    templates: list[TemplateAnalysis]
    documents: DocumentMetadata


def analyse(library: Library) -> Analysis:
    return Analysis(
        insights=Insights(
            coverage=coverage_of(library.files),
            fix_first=fix_first(library),
            themes=themes_in(library),
            folders=groups_in(library, folder_namer(library.files)),
            producers=groups_in(library, producer_of),
            problems=library.settings.problems,
        ),
        patterns=patterns_in(library),
        templates=templates_in(library),
        documents=metadata_of(library.audited),
    )
