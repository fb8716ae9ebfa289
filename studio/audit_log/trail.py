"""Adding to a tenant's trail, and checking and exporting it."""

import re
import secrets
from collections.abc import Iterable, Iterator

import msgspec
from django.db import transaction
from django.utils import timezone

from studio.audit_log.chain import Link, Trail, check_chain, digest_of
from studio.audit_log.keys import retired_keys, signing_key
from studio.audit_log.models import Chain, Entry
from studio.audit_log.signing import sign_file, signature_of
from studio.projects.access import Actor
from studio.projects.models import Project, Tenant, User

MENTION = re.compile(r"\{person:([0-9a-f]{32})\}")
ERASED = "an erased person"


@transaction.atomic
def append(
    actor: Actor | None, about: Project | Tenant, action: str, what: str, why: str = "", trace: str = ""
) -> Entry:
    """Locks the tenant's chain until the transaction ends. To avoid deadlock, take any project lock first."""
    tenant, project = (about.tenant, about.slug) if isinstance(about, Project) else (about, "")
    chain = Chain.objects.select_for_update().get(pk=chain_of(tenant).pk)
    entry = Entry(
        chain=chain,
        number=chain.length + 1,
        at=timezone.now().replace(microsecond=0),  # dumpdata would round it, and so change the hash
        actor=mention(actor),
        action=action,
        project=project,
        trace=trace,
        what=what,
        why=why,
        previous=chain.head,
    )
    entry.digest = digest_of(entry.as_link())
    entry.signature = signature_of(entry.digest.encode(), signing_key())
    entry.save()
    Chain.objects.filter(pk=chain.pk).update(head=entry.digest, length=entry.number)
    return entry


def mention(actor: Actor | None) -> str:
    """Refers to a user by a random id instead of a name, so that erasing the user changes no entry."""
    return f"{{person:{actor.reference.hex}}}" if isinstance(actor, User) else str(actor or "the studio")


def people_in(texts: Iterable[str]) -> dict[str, str]:
    references = {reference for text in texts for reference in MENTION.findall(text)}
    return {user.reference.hex: user.username for user in User.objects.filter(reference__in=references)}


def with_names(text: str, people: dict[str, str]) -> str:
    return MENTION.sub(lambda found: people.get(found[1], ERASED), text)


def chain_of(tenant: Tenant) -> Chain:
    origin = secrets.token_hex(32)
    return Chain.objects.get_or_create(tenant=tenant, defaults={"origin": origin, "head": origin})[0]


def check_trail(tenant: Tenant) -> int:
    """Verifies the trail and returns the number of entries, or raises NotGenuine."""
    chain = chain_of(tenant)
    return check_chain(_links(chain), chain.origin, chain.head, signing_key().public_key(), retired_keys())


def export_trail(tenant: Tenant) -> bytes:
    chain = chain_of(tenant)
    links = list(_links(chain))
    people = people_in(link.actor + link.what for link in links)
    trail = Trail(
        tenant=tenant.slug,
        origin=chain.origin,
        head=chain.head,
        people=people,
        entries=links,
        retired_keys=retired_keys(),
    )
    return sign_file(msgspec.json.format(msgspec.json.encode(trail), indent=2) + b"\n", signing_key())


def _links(chain: Chain) -> Iterator[Link]:
    """The entries up to the head that was read, ignoring any that were appended since."""
    entries = Entry.objects.filter(chain=chain, number__lte=chain.length).order_by("number")
    return (entry.as_link() for entry in entries.iterator())
