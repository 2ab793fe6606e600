"""Many projects' exports, as the files of one zip."""

import io
import logging
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from uuid import UUID

from webapp import exports
from webapp.accounts.models import User
from webapp.branding.selectors import export_options
from webapp.exports.names import plain
from webapp.exports.options import ExportError
from webapp.projects.selectors import projects_of

logger = logging.getLogger(__name__)

LEFT_OUT = "Not included.txt"


def bundle_files(user: User, ids: list[UUID], kind: str) -> Iterator[tuple[str, bytes]]:
    """Exports one project at a time. Those that give no file stop none of the others, and are listed in a note."""
    options, names, left_out = export_options(user), _Names(), []
    for project_id in ids:
        project = projects_of(user).defer(None).prefetch_related(None).filter(pk=project_id).first()
        if project is None:
            continue
        if project.revision is None:
            left_out.append(f"{plain(project.name)}: it has no plan yet.\n")
            continue
        try:
            titled = replace(options, address=project.address or project.name)
            download = exports.download(project.revision.plan, kind, project.name, titled)
        except ExportError as error:
            left_out.append(f"{plain(project.name)}: {error}\n")
            continue
        except Exception:
            logger.exception("Project %s could not be exported.", project.pk)
            left_out.append(f"{plain(project.name)}: it could not be exported.\n")
            continue
        name = names.take(download.filename)
        if download.media_type != "application/zip":
            yield name, download.content
            continue
        # A folder, since nobody wants to unpack fifty zips.
        with zipfile.ZipFile(io.BytesIO(download.content)) as parts:
            yield from ((f"{PurePosixPath(name).stem}/{part}", parts.read(part)) for part in parts.namelist())
    if left_out:
        yield LEFT_OUT, "".join(left_out).encode()


class _Names:
    """Numbers the names that repeat, also where they differ only in case, as they would on Windows and macOS."""

    def __init__(self) -> None:
        self.uses: Counter[str] = Counter()

    def take(self, name: str) -> str:
        path = PurePosixPath(name)
        self.uses[name.casefold()] += 1
        uses = self.uses[name.casefold()]
        return name if uses == 1 else self.take(f"{path.stem} ({uses}){path.suffix}")
