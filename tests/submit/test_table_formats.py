"""Jobs that set up Iceberg and Delta as they would for Spark."""

import pytest

from tests.submit.commands import cerium_run, output, write

pytestmark = pytest.mark.usefixtures("scratch_folder")


def test_usual_settings_draw_no_warning_and_data_frames_stay_current():
    job = write(
        "job.py",
        """
        from pyspark.sql import SparkSession
        spark = SparkSession.builder.config(map={
            "spark.jars": "/lib/hadoop-aws-3.4.2.jar",
            "spark.jars.packages": "io.delta:delta-spark_2.13:4.0.0",
            "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension,"
                "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
            "spark.sql.catalog.lake.type": "hadoop",
            "spark.sql.catalog.lake.warehouse": "lake",
        }).getOrCreate()
        spark.range(1).write.format("delta").save("delta")
        spark.range(1).writeTo("lake.db.t").create()
        both = spark.read.format("delta").load("delta").union(spark.table("lake.db.t"))
        print(both.count())
        spark.range(2).write.format("delta").mode("append").save("delta")
        spark.range(4).writeTo("lake.db.t").append()
        print(both.count(), both.filter(both.id > 0).count())
        """,
    )
    result = cerium_run("--packages", "org.apache.iceberg:iceberg-spark-runtime-4.1_2.13:1", job)
    assert (output(result), result.stderr) == (["2", "8 4"], "")


def test_other_packages_are_still_reported():
    packages = "io.delta:delta-spark_2.13:4.0.0,org.example:other:1"
    result = cerium_run("--packages", packages, write("job.py", "pass"))
    assert result.stderr.startswith("WARN --packages has no effect")
