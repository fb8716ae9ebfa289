"""Libraries made by hand, under the real rules."""

from itertools import count

from msgspec.structs import replace

from audits.analysis.insights.analysis import analyse
from audits.analysis.insights.facts import facts_of
from audits.analysis.insights.library import Library
from audits.analysis.report import SEVERITIES_BY_PROFILE, Context, build_report
from audits.engine.findings import DocumentFacts
from audits.engine.fingerprint import fingerprint
from audits.engine.rules.catalog import RULES
from tests.support.results import file, finding


def fault(rule_id, **fields):
    rule = RULES[rule_id]
    usual = {"severity": rule.severity, "message": rule.title, "suggestion": rule.suggestion, "wcag": list(rule.wcag)}
    return finding(rule_id=rule_id, **usual | fields)


def markup(path, *faults, ui_type="html", whole_page=True, **fields):
    ranks = {it.rule_id: count() for it in faults}
    named = [replace(it, fingerprint=fingerprint(path, it.rule_id, "", next(ranks[it.rule_id]))) for it in faults]
    return replace(file(*named, path=path, whole_page=whole_page, **fields), ui_type=ui_type)


def document(path, *faults, name=None, digest=None, unreadable=None, **facts):
    about = DocumentFacts(template_name=name, template_digest=digest, **facts)
    kind = path.rpartition(".")[2]
    return markup(path, *faults, ui_type=kind, whole_page=False, document=about, unreadable=unreadable)


def reported(files, profile="moderate"):
    return build_report(files, "t", Context(profile=profile))


def facts(files, profile="moderate"):
    return [facts_of(it, SEVERITIES_BY_PROFILE[profile]) for it in reported(files, profile).files]


def analysed(files, **options):
    return analyse(Library(facts(files), **options))
