"""Only a query of a Delta table may be told to go on without a data file."""

import pytest
from pyspark.errors import PySparkException

from tests.tables.hadoop_catalog import set_catalog

SETTINGS = {"missing": "ignoreMissingFiles", "damaged": "ignoreCorruptFiles"}


@pytest.mark.parametrize("harm", SETTINGS)
@pytest.mark.parametrize("provider", ["delta", "iceberg"])
def test_a_harmed_file_is_named(new_session, tmp_path, provider, harm):
    spark = new_session()
    set_catalog(spark, "local", type="hadoop", warehouse=tmp_path)
    table = f"delta.`{tmp_path}/t`" if provider == "delta" else "local.db.t"
    spark.sql(
        f"CREATE TABLE {table} USING {provider} PARTITIONED BY (p) "
        "AS SELECT id, id % 2 AS p FROM range(4)"
    )
    (file,) = tmp_path.glob("**/p=1/*.parquet")
    if harm == "missing":
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:-9])

    query = f"SELECT sum(id) FROM {table}"
    assert spark.sql(f"{query} WHERE p = 0").collect() == [(2,)]
    with pytest.raises(PySparkException, match=f"FAILED_READ_FILE.*{file.name}"):
        spark.sql(query).collect()
    if provider == "delta":
        reader = spark.read.format("delta").option(SETTINGS[harm], "true")
        assert sorted(reader.load(f"{tmp_path}/t").collect()) == [(0, 0), (2, 0)]
    spark.conf.set(f"spark.sql.files.{SETTINGS[harm]}", "true")
    if provider == "delta":
        assert spark.sql(query).collect() == [(2,)]
    else:
        with pytest.raises(PySparkException, match=file.name):
            spark.sql(query).collect()
    with pytest.raises(PySparkException, match=file.name):
        spark.sql(f"UPDATE {table} SET id = 9 WHERE id = 1")
