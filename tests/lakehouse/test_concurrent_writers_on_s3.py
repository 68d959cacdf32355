import pytest

from scripts.lakehouse import catalog_settings
from tests.tables.concurrent_writers import FLAVOURS, check_concurrent_writers, serve_writers


@pytest.fixture(scope="module")
def writers(request):
    with serve_writers(request.config.getoption("--program")) as urls:
        yield urls


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_four_writers_on_s3_lose_no_row(writers, s3, unique_name, flavour):
    folder = f"s3a://{s3.bucket}/{unique_name}"
    settings = s3.spark_settings() | catalog_settings(
        "lake", {"type": "hadoop", "warehouse": folder}
    )
    table = "lake.db.t" if flavour.startswith("iceberg") else f"delta.`{folder}/t`"
    check_concurrent_writers(writers, settings, table, flavour)


@pytest.mark.parametrize("flavour", [each for each in FLAVOURS if each.startswith("iceberg")])
def test_four_writers_through_a_rest_catalog_lose_no_row(
    writers, oracle, rest_catalog, unique_name, flavour
):
    settings = catalog_settings("rest", rest_catalog)
    for key, value in settings.items():
        oracle.conf.set(key, value)
    oracle.sql(f"CREATE NAMESPACE rest.{unique_name}")
    table = f"rest.{unique_name}.t"
    rows = check_concurrent_writers(writers, settings, table, flavour)
    assert sorted(map(tuple, oracle.table(table).collect())) == rows
