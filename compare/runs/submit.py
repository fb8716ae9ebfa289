"""Starting, cancelling, retrying and saving comparisons."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from django.db.models.functions import Now
from django.http import Http404
from msgspec.structs import replace

from compare.engine.manifest import MAX_TARGETS
from compare.engine.options import Options
from compare.engine.phrases import quoted
from compare.models import UNDER_WAY, Comparison, FileVersion, TargetJob
from compare.runs import library
from compare.runs.choices import Choices, carried, choices_of, described, settled_claims, with_choices
from compare.runs.errors import NotYet, Refused
from compare.runs.glossary import glossary_of
from studio.files.incoming import Incoming
from studio.jobs.dispatch import dispatch
from studio.jobs.models import JobState
from studio.phrases import counted
from studio.projects.access import Actor, Operator, require_role
from studio.projects.models import Project, Role, Token, User
from studio.timeline.models import Timeline

CANCELLED = "The comparison was cancelled."

Chosen = str | Incoming  # a reference to one of the project's files, or an upload that becomes one


def submit(
    actor: Actor,
    project: Project,
    source: Chosen,
    targets: Sequence[Chosen],
    options: Options,
    title: str = "",
    earlier: Comparison | None = None,
) -> Comparison:
    """With `earlier`, what was chosen on its targets' pages is kept."""
    require_role(actor, project, Role.DEVELOPER)
    if not 0 < len(targets) <= MAX_TARGETS:
        raise Refused(f"A comparison needs at least one target, and can have up to {MAX_TARGETS}.")
    chosen = [source, *targets]
    picked = [_pick(project, it) for it in chosen if isinstance(it, str)]
    if twice := [it for it in picked if picked.count(it) > 1]:
        raise Refused(f"“{twice[0]}” is chosen twice. A file can be the source or one target.")
    uploaded = library.add_files(actor, project, [it for it in chosen if not isinstance(it, str)])
    first, *others = [(picked if isinstance(it, str) else uploaded).pop(0) for it in chosen]
    with transaction.atomic():
        comparison = project.comparisons.create(
            timeline=Timeline.objects.create(project=project),
            source=first,
            options=msgspec.to_builtins(options),
            title=title,
        )
        for position, version in enumerate(others, 1):
            own = carried(earlier, version, options) if earlier else options
            _queue(
                actor, comparison, position, version, own, settled_claims(earlier, first, version) if earlier else {}
            )
        comparison.record(
            "ComparisonRequested", f"Asked to compare {first} with {counted(len(others), 'target')}.", actor
        )
    return comparison


def run_again(
    actor: Actor, earlier: Comparison, source: Chosen | None = None, targets: Sequence[Chosen] | None = None
) -> Comparison:
    """With the same options, on other files or else on the latest versions of the same ones."""
    same_source, *same_targets = references_of(earlier)
    chosen = same_targets if targets is None else targets
    return submit(
        actor,
        earlier.project,
        source or same_source,
        chosen,
        options_of(earlier),
        earlier.title or earlier.saved_as,
        earlier,
    )


def references_of(comparison: Comparison) -> list[str]:
    """The source and the targets, by their latest versions. Two versions of one file move on together."""
    versions = [comparison.source, *(job.version for job in comparison.jobs.filter(is_current=True))]
    references = []
    for version in versions:
        newest_used = max(it.number for it in versions if it.file_id == version.file_id)
        latest = version.file.latest or version
        references.append(f"f{version.file_id}v{version.number + latest.number - newest_used}")
    return references


def options_of(record: Comparison | TargetJob) -> Options:
    return msgspec.convert(record.options, Options)


def cancel(actor: Actor, comparison: Comparison) -> None:
    """Ends the jobs that are under way. A worker finds its lease gone within a second, and stops its engine."""
    require_role(actor, comparison.project, Role.DEVELOPER)
    with transaction.atomic():
        under_way = comparison.jobs.filter(state__in=UNDER_WAY)
        if count := under_way.update(state=JobState.FAILED, cancelled=True, error=CANCELLED, finished_at=Now()):
            comparison.record("ComparisonCancelled", f"Cancelled {counted(count, 'target')}.", actor)


def retry(actor: Actor, job: TargetJob, key: list[str] | None = None, choices: Choices | None = None) -> TargetJob:
    """Compares one target again, with today's glossary and perhaps other choices. An empty key is inferred."""
    comparison = job.comparison
    require_role(actor, comparison.project, Role.DEVELOPER)
    chosen = choices_of(job) | ({} if key is None else {"key": key, "sheetKeys": {}}) | dict(choices or {})
    options = with_choices(options_of(comparison), chosen)
    with transaction.atomic():
        if not comparison.jobs.filter(pk=job.pk, is_current=True).exclude(state__in=UNDER_WAY).update(is_current=False):
            raise NotYet(f"{job.version} is being compared already.")
        how = f" with {words}" if (words := described(chosen)) else ""
        comparison.record("ComparisonTargetRetried", f"{job.label} is to be compared again{how}.", actor)
        return _queue(actor, comparison, job.position, job.version, options, TargetJob.objects.get(pk=job.pk).choices)


def save_as(actor: Actor, comparison: Comparison, name: str) -> None:
    """The name passes from any comparison that had it. An empty name takes it off the saved list."""
    require_role(actor, comparison.project, Role.DEVELOPER)
    name = " ".join(name.split())
    if len(name) > 100 or not name.isprintable():
        raise Refused("A saved comparison's name can have up to 100 printable characters.")
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=comparison.project_id)
        if name:
            comparison.project.comparisons.filter(saved_as=name).update(saved_as="")
        comparison.saved_as = name
        comparison.save(update_fields=["saved_as"])


def _pick(project: Project, reference: str) -> FileVersion:
    try:
        return library.get_version(project, reference)
    except Http404:
        raise Refused(f"The file {quoted([reference])} was not found.") from None


def _queue(
    actor: Actor, comparison: Comparison, position: int, version: FileVersion, options: Options, settled: dict[str, str]
) -> TargetJob:
    job = comparison.jobs.create(
        choices=settled,
        position=position,
        version=version,
        options=msgspec.to_builtins(replace(options, glossary=glossary_of(comparison.project) | options.glossary)),
        user=actor if isinstance(actor, User) else None,
        token=actor if isinstance(actor, Token) else None,
        by_operator=isinstance(actor, Operator),
    )
    dispatch(job)
    return job
