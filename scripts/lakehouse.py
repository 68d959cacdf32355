"""Runs the other parts of a lakehouse on loopback, from within the lakehouse environment."""

from __future__ import annotations

import hashlib
import json
import secrets
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import boto3
from botocore.exceptions import ClientError

from scripts.paths import CACHE, ROOT, locked
from scripts.server import Server, free_ports, run_peer, serve_spark

PEERS = ROOT / "tests/lakehouse/peers"
ICEBERG_CATALOG = "org.apache.iceberg.spark.SparkCatalog"

# What users of both formats set, on either engine.
FORMAT_SETTINGS = {
    "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions,"
    "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}


def catalog_settings(name: str, properties: dict[str, str]) -> dict[str, str]:
    """Those of an Iceberg catalog that sees other writers' commits at once."""
    key = f"spark.sql.catalog.{name}"
    properties = {"cache-enabled": "false", **properties}
    return {key: ICEBERG_CATALOG} | {f"{key}.{each}": value for each, value in properties.items()}


def jars(pom: Path) -> list[str]:
    """The dependencies that a Maven file lists, which are fetched on first use."""
    folder = CACHE / "jars" / hashlib.sha256(pom.read_bytes()).hexdigest()[:12]
    with locked(folder):
        if not (complete := folder / ".complete").exists():
            goal = ("dependency:copy-dependencies", f"-DoutputDirectory={folder}")
            subprocess.run(["mvn", "--batch-mode", "--quiet", "--file", pom, *goal], check=True)
            complete.touch()
    return sorted(map(str, folder.glob("*.jar")))


@contextmanager
def serve_spark_with_formats(extra_settings: dict[str, str] | None = None) -> Iterator[Server]:
    settings = {
        **FORMAT_SETTINGS,
        "spark.driver.extraClassPath": ":".join(jars(PEERS / "spark.xml")),
        "spark.driver.memory": "4g",
        # Each version of a Delta table costs Spark dozens of generated classes.
        "spark.sql.codegen.cache.maxEntries": "5000",
        "spark.databricks.delta.snapshotPartitions": "1",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.session.timeZone": "UTC",
        **(extra_settings or {}),
    }
    with serve_spark(settings) as server:
        yield server


@dataclass(frozen=True)
class ObjectStore:
    """A server with one bucket, and the ways in which its clients are told of it."""

    endpoint: str
    access_key: str
    secret_key: str
    bucket: str = "lake"
    region: str = "us-east-1"

    def spark_settings(self) -> dict[str, str]:
        return {
            "spark.hadoop.fs.s3a.endpoint": self.endpoint,
            "spark.hadoop.fs.s3a.endpoint.region": self.region,
            "spark.hadoop.fs.s3a.access.key": self.access_key,
            "spark.hadoop.fs.s3a.secret.key": self.secret_key,
            "spark.hadoop.fs.s3a.path.style.access": "true",
        }

    def iceberg_properties(self) -> dict[str, str]:
        return {
            "s3.endpoint": self.endpoint,
            "s3.access-key-id": self.access_key,
            "s3.secret-access-key": self.secret_key,
            "s3.path-style-access": "true",
            "client.region": self.region,
        }

    def deltalake_options(self) -> dict[str, str]:
        return {
            "AWS_ENDPOINT_URL": self.endpoint,
            "AWS_ACCESS_KEY_ID": self.access_key,
            "AWS_SECRET_ACCESS_KEY": self.secret_key,
            "AWS_REGION": self.region,
            "AWS_ALLOW_HTTP": "true",
        }

    def boto_options(self) -> dict[str, str]:
        return {
            "endpoint_url": self.endpoint,
            "aws_access_key_id": self.access_key,
            "aws_secret_access_key": self.secret_key,
            "region_name": self.region,
        }


def create_bucket(store: ObjectStore) -> None:
    """The server listens some seconds before it can store anything."""
    client = boto3.client("s3", **store.boto_options())
    deadline = time.monotonic() + 120
    client.create_bucket(Bucket=store.bucket)
    while True:
        try:
            client.put_object(Bucket=store.bucket, Key="ready", Body=b"ready")
            return
        except ClientError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.5)


@contextmanager
def serve_s3() -> Iterator[ObjectStore]:
    """SeaweedFS."""
    parts = ("master", "volume", "filer", "s3")
    flags = [f"-{part}.{port}" for part in parts for port in ("port", "port.grpc")]
    ports = dict(zip(flags, free_ports(len(flags)), strict=True))
    store = ObjectStore(f"http://127.0.0.1:{ports['-s3.port']}", "tester", secrets.token_hex(16))
    identity = {
        "name": "tester",
        "credentials": [{"accessKey": store.access_key, "secretKey": store.secret_key}],
        "actions": ["Admin", "Read", "Write", "List"],
    }
    with tempfile.TemporaryDirectory() as folder:
        identities = Path(folder, "identities.json")
        identities.write_text(json.dumps({"identities": [identity]}))
        command = [
            *("weed", "server", "-s3", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.telemetry=false", "-s3.port.iceberg=0", "-volume.preStopSeconds=0"),
            *("-master.volumeSizeLimitMB=256", "-volume.max=64"),
            *(f"-dir={folder}", f"-s3.config={identities}"),
            *(f"{flag}={port}" for flag, port in ports.items()),
        ]
        with run_peer(command, ports["-s3.port"]):
            create_bucket(store)
            yield store


@contextmanager
def serve_rest_catalog(store: ObjectStore) -> Iterator[str]:
    """Gives the URL of a catalog whose warehouse is in the store."""
    [port] = free_ports(1)
    properties = {
        "catalog-impl": "org.apache.iceberg.jdbc.JdbcCatalog",
        "uri": "jdbc:sqlite:catalog.db",
        "clients": "1",
        "jdbc.schema-version": "V1",
        "io-impl": "org.apache.iceberg.io.ResolvingFileIO",
        "warehouse": f"s3://{store.bucket}/rest",
        **store.iceberg_properties(),
    }
    command = [
        *("java", "-cp", ":".join(jars(PEERS / "rest-catalog.xml"))),
        *(str(PEERS / "RestCatalog.java"), str(port)),
        *(f"{key}={value}" for key, value in properties.items()),
    ]
    with run_peer(command, port):
        yield f"http://127.0.0.1:{port}"
