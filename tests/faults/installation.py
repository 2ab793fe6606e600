"""A web process and its workers, started apart, with a view from outside of their database and files."""

import os
import signal
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from django.core.files.storage import FileSystemStorage

from tests.faults.people import Person
from tests.server import Server, Workers, wait_for
from webapp.backends.s3 import Bucket
from webapp.scratch.daemon import free_port

FAST_HEARTBEAT = {"FLOORSMITH_WORKER_QUIET_SECONDS": "9"}


class Installation:
    def __init__(self, folder, settings):
        self.folder, self.settings, self.port = folder, settings | FAST_HEARTBEAT, free_port()
        self.database_url = settings.get("DATABASE_URL")
        self.storage = _bucket(settings) if self.database_url else FileSystemStorage(folder / "data/files")
        self.commands, self.web, self.workers = [], None, None
        self.start_web()
        self.agent = Person(self.web.url, "agent@example.com", self.web.setup_link)
        self.other = self.agent.invite("other@example.com")

    def start_web(self):
        if not self.web or self.web.process.poll() is not None:
            self.web = Server(self.folder, self.port, "--no-worker", **self.settings)
            self.commands.append(self.web)
            assert self.web.url

    def start_workers(self):
        if not self.workers or self.workers.process.poll() is not None:
            self.workers = self.more_workers("--queues", "recognition,export")

    def more_workers(self, *options, **settings):
        self.commands.append(workers := Workers(self.folder, *options, **self.settings | settings))
        return workers

    def close(self):
        for command in self.commands:
            command.__exit__()

    def connect(self):
        if self.database_url:
            return closing(psycopg.connect(self.database_url, autocommit=True))
        return closing(sqlite3.connect(self.folder / "data/floorsmith.sqlite3", timeout=60, isolation_level=None))

    def sql(self, statement):
        with self.connect() as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def attempts(self, project):
        return self.sql(f"SELECT attempt FROM jobs_job WHERE id = {self._job_id(project)}")[0][0]

    def catch_worker(self, project, attempt=1):
        """The id of the process that is at that attempt of the project's job."""
        query = f"""SELECT pid FROM jobs_job JOIN jobs_worker ON jobs_worker.id = worker_id
            WHERE jobs_job.id = {self._job_id(project)} AND state = 'running' AND attempt = {attempt}"""
        with self.connect() as connection:
            return wait_for(lambda: connection.execute(query).fetchone(), 240, pause=0.02)[0]

    def _job_id(self, project):
        return f"(SELECT job_id FROM projects_project WHERE id = '{project.replace('-', '')}')"

    def freeze(self, pid):
        """At a moment when it holds no lock."""

        def is_frozen():
            os.kill(pid, signal.SIGSTOP)
            if is_writing := self.is_anyone_writing():
                os.kill(pid, signal.SIGCONT)
            return not is_writing

        wait_for(is_frozen, pause=0.01)

    def is_anyone_writing(self):
        if self.database_url:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            return bool(self.sql(f"SELECT 1 FROM pg_stat_activity WHERE {others} AND xact_start IS NOT NULL"))
        with self.connect() as connection:
            try:
                connection.executescript("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE; ROLLBACK")
            except sqlite3.OperationalError:
                return True
        return False

    @contextmanager
    def stalling_new_jobs(self):
        """Holds an upload where its file is stored and its rows are not. Whoever is held must be killed."""
        with self.connect() as connection:
            if self.database_url:
                connection.execute("BEGIN; LOCK jobs_job IN EXCLUSIVE MODE")
                yield
                return
            endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"
            connection.execute(f"CREATE TRIGGER stall BEFORE INSERT ON jobs_job BEGIN SELECT ({endless}); END")
            try:
                yield
            finally:
                connection.execute("DROP TRIGGER stall")

    def files(self, project):
        try:
            return self.storage.listdir(project)[1]
        except FileNotFoundError:
            return []

    def orphans(self):
        """The folders that hold files of no project."""
        folders = {folder for folder in self.storage.listdir("")[0] if folder != "datasets"}
        projects = {str(row[0]).replace("-", "") for row in self.sql("SELECT id FROM projects_project")}
        return [folder for folder in folders if folder.replace("-", "") not in projects and self.files(folder)]


def _bucket(settings):
    names = {
        "bucket_name": "BUCKET",
        "endpoint_url": "ENDPOINT",
        "access_key": "ACCESS_KEY",
        "secret_key": "SECRET_KEY",
    }
    options = {option: settings[f"FLOORSMITH_S3_{name}"] for option, name in names.items()}
    return Bucket(**options, region_name="us-east-1", addressing_style="path")
