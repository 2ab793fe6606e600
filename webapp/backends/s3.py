import errno
import os
from functools import cached_property
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from storages.backends.s3 import S3Storage

FIRST_WRITE = "first-write"


class Bucket(S3Storage):  # type: ignore[misc]
    outages = (Boto3Error, BotoCoreError, ClientError)

    def __init__(self, **options: Any) -> None:
        config = Config(
            connect_timeout=3,
            read_timeout=20,
            retries={"mode": "standard", "total_max_attempts": 2},
            max_pool_connections=32,
            s3={"addressing_style": options.pop("addressing_style")},
            # Not every S3-compatible server knows the checksums that boto3 would add.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        )
        super().__init__(
            client_config=config,
            transfer_config=TransferConfig(use_threads=False),
            file_overwrite=False,  # as on a disk: a job's late attempt must not replace the file of a later one
            max_memory_size=16 * 2**20,
            **options,
        )

    @cached_property
    def connection(self) -> Any:
        """One for all threads. Under ASGI each request has a new thread, and making a client is slow."""
        return super().connection

    def stream(self, name: str) -> Any:
        """In one request, where `open` makes three and fetches the whole file before it gives any of it."""
        client = self.connection.meta.client
        try:
            return client.get_object(Bucket=self.bucket_name, Key=self._normalize_name(name))["Body"]
        except client.exceptions.NoSuchKey:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name) from None

    def prepare(self) -> None:
        client = self.connection.meta.client
        try:
            client.head_bucket(Bucket=self.bucket_name)
        except ClientError as error:
            if error.response["Error"]["Code"] != "404":
                raise
            # S3 refuses to be told its first region.
            place = {"CreateBucketConfiguration": {"LocationConstraint": self.region_name}}
            client.create_bucket(Bucket=self.bucket_name, **({} if self.region_name == "us-east-1" else place))
            # SeaweedFS makes room at a bucket's first write, for up to 15 s, which no upload should wait for.
            client.put_object(Bucket=self.bucket_name, Key=FIRST_WRITE, Body=b"1")
            client.delete_object(Bucket=self.bucket_name, Key=FIRST_WRITE)
