from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import call_command

from tests.stored import stored_files


def everything():
    ours = [model for model in apps.get_models() if model.__module__.startswith("webapp")]
    tables = {model.__name__: list(model.objects.order_by("pk").values()) for model in ours}
    tables.pop("KeyMark")
    files = {}
    for name in stored_files():
        with default_storage.open(name) as file:
            files[name] = file.read()
    return {name: found for name, found in tables.items() if found}, files


def lose_everything():
    call_command("flush", interactive=False)
    for name in stored_files():
        default_storage.delete(name)
