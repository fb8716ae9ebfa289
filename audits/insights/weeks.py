"""Weeks begin on Monday, in the studio's time zone."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

WEEK = timedelta(weeks=1)


def week_of(moment: datetime) -> date:
    day = timezone.localdate(moment)
    return day - timedelta(days=day.weekday())


def start_of(week: date) -> datetime:
    return timezone.make_aware(datetime.combine(week, time()))


def last_weeks(count: int) -> list[date]:
    """Oldest first, up to and with this one."""
    return [week_of(timezone.now()) - WEEK * back for back in reversed(range(count))]
