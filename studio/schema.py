"""The database's tables, as its migrations describe them: a database or a backup can be older than the models."""

from collections.abc import Collection
from functools import cache

from django.apps.registry import Apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]
Tables = dict[str, type[Model]]


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown_among(migrations: Collection[Migration]) -> list[str]:
    known = _on_disk().graph.nodes
    return [f"{app}.{name}" for app, name in migrations if (app, name) not in known]


def tables_after(migrations: Collection[Migration]) -> Tables:
    models = _apps_after(tuple(_last_of(migrations))).get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def rebuild_as(migrations: Collection[Migration]) -> None:
    """For a database with nothing in it to keep. Going back through migrations would need each to be reversible."""
    applied = applied_migrations()
    if set(applied) == set(migrations):
        return
    if not set(applied) <= set(migrations):
        with connection.schema_editor() as editor:
            for model in tables_after(applied).values():
                if not model._meta.auto_created:  # those go with their owners
                    editor.delete_model(model)
            MigrationRecorder(connection).flush()
    MigrationExecutor(connection).migrate(_last_of(migrations))


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def upgrade() -> None:
    if not is_current():
        call_command("migrate", interactive=False, verbosity=0)


@cache
def _on_disk() -> MigrationLoader:
    return MigrationLoader(None)


@cache
def _apps_after(last: tuple[Migration, ...]) -> Apps:
    return _on_disk().project_state(list(last)).apps


def _last_of(migrations: Collection[Migration]) -> list[Migration]:
    """Those that no other among them depends on."""
    nodes = _on_disk().graph.node_map
    return [it for it in migrations if not any(child.key in migrations for child in nodes[it].children)]
