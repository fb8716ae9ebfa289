from django.contrib import admin

from studio.timeline.models import Event
from studio.web.admin import ReadOnlyAdmin


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "name", "message", "actor_name"]
    list_filter = ["name"]
    ordering = ["-pk"]
