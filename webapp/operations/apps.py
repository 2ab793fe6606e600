from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "webapp.operations"

    def ready(self) -> None:
        from webapp.jobs.signals import state_changed
        from webapp.operations.journal import record

        state_changed.connect(record)
