import logging
from collections.abc import Callable, Iterable

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction

from studio.notices.models import Notice
from studio.projects.models import Project, User

logger = logging.getLogger(__name__)
Unsent = Callable[[str], object]  # is told why


def notify(people: Iterable[User], project: Project, text: str, path: str) -> None:
    people = list(people)
    Notice.objects.bulk_create(Notice(user=user, project=project, text=text, path=path) for user in people)
    send_mail([user.email for user in people], f"{project}: {text}", f"{text}\n\n{settings.PUBLIC_URL}{path}\n")


def send_mail(addresses: Iterable[str], subject: str, body: str, on_unsent: Unsent | None = None) -> None:
    """Once the transaction commits, and only where e-mail is set up. A failure undoes nothing."""
    subject = " ".join(subject.split())[:200]
    messages = [(subject, body, None, [address]) for address in dict.fromkeys(addresses) if address]

    def send() -> None:
        try:
            send_mass_mail(messages)
        except (OSError, ValueError) as error:
            logger.error("The e-mail “%s” was not sent: %s", subject, error)
            if on_unsent:
                on_unsent("The mail server did not take it.")

    if settings.SENDS_EMAIL and messages:
        transaction.on_commit(send)
    elif messages and on_unsent:
        on_unsent("This studio is not set up to send e-mail.")
