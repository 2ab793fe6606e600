"""The tables as they were after any set of migrations, which is what lets a later release read a backup."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField, Model

Migrations = set[tuple[str, str]]
Tables = dict[str, type[Model]]

# Django fills the first two by itself. The others go with the secret key, which is in no backup.
LEFT_OUT = ("auth.", "contenttypes.", "sessions.", "jobs.keymark")


def known_migrations() -> Migrations:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> Migrations:
    return set(MigrationLoader(connection).applied_migrations)


def is_whole(migrations: Migrations) -> bool:
    """Whether they include all that they depend on."""
    graph = MigrationLoader(None).graph
    return all(parent.key in migrations for key in migrations for parent in graph.node_map[key].parents)


def tables_after(migrations: Migrations) -> Tables:
    """The models are private copies, with no methods or signals."""
    models = MigrationLoader(None).project_state(sorted(migrations)).apps.get_models()
    return {table: model for model in models if not (table := model._meta.label_lower).startswith(LEFT_OUT)}


def migrate_to(migrations: Migrations) -> None:
    """Undoes the others, then applies those that are missing."""
    for is_backwards in (True, False):
        executor = MigrationExecutor(connection)
        every = [step for step, _ in executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)]
        applied = set(executor.loader.applied_migrations)
        due = applied - migrations if is_backwards else migrations - applied
        plan = [(step, is_backwards) for step in every if (step.app_label, step.name) in due]
        executor.migrate([], plan[::-1] if is_backwards else plan)


def named_files(tables: Tables) -> set[str]:
    names: set[str] = set()
    for model in tables.values():
        for field in model._meta.fields:
            if isinstance(field, FileField):
                names.update(model._base_manager.values_list(field.name, flat=True).iterator())
    return set(filter(None, names))
