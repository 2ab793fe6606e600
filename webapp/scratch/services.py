"""The production stack on free loopback ports, with its data in a temporary folder."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import boto3
import psycopg
import redis
from botocore.config import Config
from django.core.management import CommandError

from webapp.scratch.daemon import Daemon, free_port

TOOLS = Path(sys.prefix, "tools", "bin")  # where `scripts/setup` puts what it does not install system-wide


def find_program(name: str) -> str:
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    if program := shutil.which(name, path=os.pathsep.join(map(str, [TOOLS, *debians, *os.get_exec_path()]))):
        return program
    raise CommandError(f"This needs `{name}`. In a clone, `scripts/setup test-programs` installs it.")


class Services:
    def __init__(self, folder: Path, is_flushing: bool) -> None:
        self.password = secrets.token_hex(16)
        self.postgresql_port, self.redis_port, self.s3_port = free_port(), free_port(), free_port()
        self.postgresql = self._postgresql(folder / "postgresql", is_flushing)
        self.redis = self._redis(folder / "redis")
        self.s3 = self._s3(folder / "s3")
        self._s3_client = boto3.Session("floorsmith", self.password, region_name="us-east-1").client(
            "s3", endpoint_url=f"http://127.0.0.1:{self.s3_port}", config=Config(retries={"total_max_attempts": 1})
        )
        self._installations = 0

    def new_environment(self) -> dict[str, str]:
        """The variables of an empty installation, with a database, a Redis database and a bucket of its own."""
        self._installations += 1
        name = f"floorsmith{self._installations}"
        with psycopg.connect(self._database_url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return {
            "DATABASE_URL": self._database_url(name),
            "REDIS_URL": self._redis_url(self._installations),
            "FLOORSMITH_S3_BUCKET": name,
            "FLOORSMITH_S3_ENDPOINT": f"http://127.0.0.1:{self.s3_port}",
            "FLOORSMITH_S3_ACCESS_KEY": "floorsmith",
            "FLOORSMITH_S3_SECRET_KEY": self.password,
            "FLOORSMITH_SECRET_KEY": secrets.token_urlsafe(50),
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def write_to(self, bucket: str) -> None:
        if bucket not in (known["Name"] for known in self._s3_client.list_buckets()["Buckets"]):
            self._s3_client.create_bucket(Bucket=bucket)
        self._s3_client.put_object(Bucket=bucket, Key="probe", Body=b"probe")

    def _database_url(self, name: str) -> str:
        return f"postgres://floorsmith:{self.password}@127.0.0.1:{self.postgresql_port}/{name}"

    def _redis_url(self, number: int) -> str:
        return f"redis://:{self.password}@127.0.0.1:{self.redis_port}/{number}"

    def _postgresql(self, folder: Path, is_flushing: bool) -> Daemon:
        folder.mkdir(mode=0o700)
        (folder / "password").write_text(self.password)
        user: dict[str, Any] = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            user = {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        access = ["--username=floorsmith", "--pwfile=password", "--auth=scram-sha-256"]
        # Sorted by language, as on most real servers, where the C locale would hide what differs from SQLite.
        language = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        initdb = [find_program("initdb"), "--no-sync", *language, *access, "data"]
        subprocess.run(initdb, cwd=folder, stdout=subprocess.DEVNULL, check=True, **user)
        command = [find_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.postgresql_port, "-k", ""]
        command += ["-c", f"fsync={is_flushing}"]
        url = self._database_url("postgres")
        return Daemon(command, folder, lambda: psycopg.connect(url).close(), signal.SIGQUIT, user)

    def _redis(self, folder: Path) -> Daemon:
        folder.mkdir(mode=0o700)
        (folder / "redis.conf").write_text(
            f'bind 127.0.0.1\nport {self.redis_port}\nrequirepass {self.password}\nsave ""\ndatabases 256\n'
        )
        return Daemon([find_program("redis-server"), "redis.conf"], folder, redis.from_url(self._redis_url(0)).ping)

    def _s3(self, folder: Path) -> Daemon:
        folder.mkdir(mode=0o700)
        keys = {"accessKey": "floorsmith", "secretKey": self.password}
        identity = {"name": "floorsmith", "credentials": [keys], "actions": ["Admin", "Read", "Write", "List"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        ports = ("master.port", "volume.port", "filer.port")
        options = {name: free_port() for name in (*ports, *(f"{port}.grpc" for port in (*ports, "s3.port")))} | {
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "dir": folder,
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 1024,
            "master.peers": "none",
            "volume.max": 1000,
            "volume.minFreeSpace": "50MiB",
            "filer.localSocket": folder / "filer.sock",
            "s3": "true",
            "s3.config": "s3.json",
            "s3.port": self.s3_port,
            "s3.port.iceberg": 0,
            "s3.localSocket": folder / "s3.sock",
        }
        command = [find_program("weed"), "server", *(f"-{name}={value}" for name, value in options.items())]
        return Daemon(command, folder, lambda: self.write_to("probe"))


@contextmanager
def private_services(*, is_flushing: bool = True) -> Iterator[Services]:
    """A PostgreSQL that does not flush to the disk is faster, and still outlives a crash of its own."""
    with TemporaryDirectory(prefix="floorsmith-") as folder, ExitStack() as running:
        Path(folder).chmod(0o711)  # PostgreSQL may run as another user
        services = Services(Path(folder), is_flushing)
        daemons = services.s3, services.postgresql, services.redis
        for daemon in daemons:
            running.callback(daemon.stop)
            daemon.launch()
        for daemon in daemons:
            daemon.wait_until_ready()
        yield services
