from django.apps import AppConfig


class AuditLogConfig(AppConfig):
    name = "studio.audit_log"
    label = "record"  # tables, migrations and backups go by it
