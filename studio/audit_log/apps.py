from django.apps import AppConfig


class AuditLogConfig(AppConfig):
    name = "studio.audit_log"
    label = "record"  # table names, migrations and backups use this label
