from django.core.files.storage import default_storage


def stored_files(folder="", storage=default_storage):
    """Each file's size by its path, on a disk or in a bucket."""
    try:
        folders, names = storage.listdir(folder)
    except FileNotFoundError:
        return {}
    files = {f"{folder}{name}": storage.size(f"{folder}{name}") for name in names}
    for inner in folders:
        files |= stored_files(f"{folder}{inner}/", storage)
    return files


def stored_folders():
    return sorted({path.partition("/")[0] for path in stored_files()})
