import pytest

from tests.tables.concurrent_writers import FLAVOURS, check_concurrent_writers, serve_writers


@pytest.fixture(scope="module")
def writers(request):
    with serve_writers(request.config.getoption("--program")) as urls:
        yield urls


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_four_writers_on_disk_lose_no_row(writers, tmp_path, flavour):
    settings = {
        "spark.sql.catalog.local": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.local.type": "hadoop",
        "spark.sql.catalog.local.warehouse": str(tmp_path),
    }
    table = "local.db.t" if flavour.startswith("iceberg") else f"delta.`{tmp_path}/t`"
    check_concurrent_writers(writers, settings, table, flavour)
