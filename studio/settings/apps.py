import os
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured

from studio.settings.base import ASSETS_FOLDER

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "studio.web",
    "studio.projects",
    "studio.accounts",
    "studio.files",
    "studio.timeline",
    "studio.audit_log",
    "studio.notices",
    "studio.sso",
    "studio.outbox",
    "studio.telemetry",
    "studio.jobs",
    "studio.llm",
    "audits",
    "audits.repairs",
    "audits.insights",
    "audits.captures",
    "audits.live_sites",
    "audits.integrations",
    "audits.ai_drafts",
    "audits.tag_editor",
    "compare",
    "compare.ai_answers",
]
API_ROUTERS = [
    "audits.runs.api.pipeline.router",
    "audits.runs.api.requests.router",
    "audits.events.api.router",
    "audits.traces.api.traces.router",
    "audits.runs.api.runs.router",
    "audits.captures.api.router",
    "audits.traces.api.criteria.router",
    "audits.traces.api.findings.router",
    "audits.traces.api.triage.router",
    "audits.gate.overrides.api.router",
    "audits.gate.policies.api.router",
    "audits.gate.api.router",
    "audits.badges.api.router",
    "audits.search.api.router",
    "audits.releases.api.router",
    "audits.repairs.api.router",
    "audits.insights.api.router",
    "audits.integrations.api.router",
    "audits.ai_drafts.api.router",
    "compare.api.router",
    "compare.ai_answers.api.router",
    "studio.outbox.api.router",
    "studio.llm.api.router",
]
DEMO_LOADERS = [f"{app}.demo.load_demo" for app in ("audits", "audits.repairs", "audits.insights", "compare")]
# Every server and worker calls these, so many seconds apart.
CHORES = {
    "audits.gate.overrides.deciding.expire_overrides": 5,
    "audits.runs.retention.apply_retention": 600,
    "studio.api.idempotency.forget_old_answers": 600,
    "studio.telemetry.counting.fold_samples": 60,
    "studio.jobs.fitness.try_paused_queues": 15,
    "studio.jobs.tracing.prune_origins": 3600,
    "studio.outbox.sender.send_due": 1,
    "studio.outbox.deliveries.prune_deliveries": 3600,
    "compare.ai_answers.retention.apply_retention": 600,
    "audits.integrations.chores.look_after_connections": 300,
    "audits.integrations.polling.request_polls": 60,
}
# For apps that keep a person's name as text.
NAME_ERASERS = ["audits.repairs.erasure.forget", "audits.runs.cancel.forget"]
QUEUE_TRIALS = {"browser": "audits.runs.trials.audit_a_page", "document": "audits.runs.trials.start_the_engine"}
PAUSED_WORKERS_CHECK = "studio.jobs.fitness.paused_queues"
WORKER_HEALTH_CHECKS = ["audits.health.browser_problem"]

MIDDLEWARE = [
    "studio.api.errors.one_error_shape",
    "django.middleware.security.SecurityMiddleware",
    "studio.web.csp.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "studio.web.turns.taking_turns",
    "studio.telemetry.middleware.request_span",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "studio.web.sign_in.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "studio.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_FOLDER / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["studio.web.templatetags.design", "django.contrib.humanize.templatetags.humanize"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "studio.web.forms.FormRenderer"
TIME_ZONE = os.environ.get("A11Y_STUDIO_TIME_ZONE") or "UTC"
try:
    ZoneInfo(TIME_ZONE)
except (KeyError, OSError, ValueError):
    raise ImproperlyConfigured(f"A11Y_STUDIO_TIME_ZONE must look like Europe/Paris, not {TIME_ZONE!r}.") from None
