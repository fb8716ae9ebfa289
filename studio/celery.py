import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "studio.settings")

app = Celery("a11y-studio")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
