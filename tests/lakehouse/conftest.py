"""Cerium beside the other programs that share its tables. `spark` is Cerium, as everywhere."""

import json
import uuid

import pytest
from pyspark.sql.connect.session import SparkSession

from scripts import lakehouse


@pytest.fixture(scope="session")
def running_peers(request):
    path = request.config.getoption("--peers")
    return json.loads(path.read_text()) if path else None


@pytest.fixture(scope="session")
def s3(running_peers):
    """A lakehouse.ObjectStore."""
    if running_peers:
        yield lakehouse.ObjectStore(**running_peers["s3"])
    else:
        with lakehouse.serve_s3() as store:
            yield store


@pytest.fixture(scope="session")
def rest_catalog(running_peers, s3):
    """The properties of an Iceberg catalog, for either engine or pyiceberg."""
    properties = {"type": "rest", **s3.iceberg_properties()}
    if running_peers:
        yield {"uri": running_peers["rest"], **properties}
    else:
        with lakehouse.serve_rest_catalog(s3) as url:
            yield {"uri": url, **properties}


@pytest.fixture(scope="session")
def oracle_url(running_peers):
    if running_peers:
        yield running_peers["spark"]
    else:
        with lakehouse.serve_spark_with_formats() as server:
            yield server.url


def configured(session, tmp_path):
    catalog = {"type": "hadoop", "warehouse": str(tmp_path / "iceberg")}
    settings = lakehouse.catalog_settings("local", catalog)
    for key, value in {"spark.sql.session.timeZone": "UTC", **settings}.items():
        session.conf.set(key, value)
    return session


@pytest.fixture
def spark(new_session, tmp_path):
    """Cerium. Its catalog `local` is the folder `iceberg` in `tmp_path`."""
    return configured(new_session(), tmp_path)


@pytest.fixture
def oracle(oracle_url, tmp_path):
    """Real Spark, with the same catalog. It reaches S3 only through the REST catalog."""
    session = SparkSession.builder.remote(oracle_url).create()
    yield configured(session, tmp_path)
    session.stop()


@pytest.fixture
def unique_name():
    """For a namespace or a prefix on a server that other tests use too."""
    return f"t{uuid.uuid4().hex[:12]}"
