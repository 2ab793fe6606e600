"""What an archive says of itself, and how large it may be."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from ml.plan.document import Model
from ml.recognition.pages.limits import MAX_PAGES as MAX_FILE_PAGES
from webapp.exports.names import plain
from webapp.jobs.models import Job
from webapp.projects.limits import MAX_PAGES
from webapp.projects.models import NAME_LENGTH, Project, Revision

MANIFEST = "floorsmith.json"
EXTENSION = ".floorsmith"
MAX_REVISIONS = 1000

Words = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(plain)]
Version = Annotated[str, Field(pattern=r"^[0-9A-Za-z._-]{0,64}$")]
PageIndex = Annotated[int, Field(ge=0, lt=MAX_PAGES)]
Side = Annotated[int, Field(gt=0, le=10**8)]


class SourceEntry(Model):
    """An uploaded file, and how its recognition ended."""

    file: str
    first_page: int = Field(ge=0, le=MAX_PAGES)
    page_count: int = Field(ge=0, le=MAX_FILE_PAGES)
    skipped_pages: list[PageIndex] = Field(max_length=MAX_FILE_PAGES)
    model_version: Version
    error: Annotated[str, Field(max_length=1000), AfterValidator(plain)]

    @classmethod
    def of(cls, job: Job, file: str) -> Self:
        error = (
            "This file had not been recognised when the project was copied." if job.state in Job.ACTIVE else job.error
        )
        names = ("first_page", "page_count", "skipped_pages", "model_version")
        return cls(file=file, error=error[:1000], **{name: getattr(job, name) for name in names})


class PageEntry(Model):
    file: str
    index: PageIndex
    width: Side
    height: Side


class RevisionEntry(Model):
    file: str
    number: int = Field(ge=1, le=10**9)
    kind: Revision.Kind
    model_version: Version
    created_at: AwareDatetime


class Manifest(Model):
    format_version: Literal[1] = 1
    name: Words
    address: Words
    page_count: int = Field(ge=0, le=MAX_PAGES)
    sources: list[SourceEntry] = Field(max_length=MAX_REVISIONS)
    pages: list[PageEntry] = Field(max_length=MAX_PAGES)
    revisions: list[RevisionEntry] = Field(max_length=MAX_REVISIONS)
    revision: int | None
    offer: int | None

    @property
    def files(self) -> list[str]:
        return [entry.file for entries in (self.sources, self.pages, self.revisions) for entry in entries]

    @model_validator(mode="after")
    def check_references(self) -> Self:
        numbers, indexes = [entry.number for entry in self.revisions], [page.index for page in self.pages]
        # A file that was named twice would count once towards the size limit.
        if any(len(set(keys)) < len(keys) for keys in (self.files, numbers, indexes)):
            raise ValueError("it lists something twice")
        if not {self.revision, self.offer} <= {None, *numbers}:
            raise ValueError("it lacks its current revision")
        ends = [*(index + 1 for index in indexes), *(source.first_page + source.page_count for source in self.sources)]
        if max(ends, default=0) > self.page_count:
            raise ValueError("it has more pages than it says")
        return self


def sources_of(project: Project) -> list[Job]:
    """The latest recognition of each uploaded file."""
    jobs = project.jobs.exclude(source="").order_by("pk")
    return list({job.source.name: job for job in jobs if not job.is_import}.values())
