"""Delta's pip helper and DeltaTable, as a classic job uses them."""

from pathlib import Path

from delta import DeltaTable, configure_spark_with_delta_pip
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

builder = (
    SparkSession.builder.appName("members")
    .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
    .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
    .config("spark.databricks.delta.retentionDurationCheck.enabled", "false")
    .config("spark.databricks.delta.snapshotPartitions", "1")
)
spark = configure_spark_with_delta_pip(builder).getOrCreate()


def show(title, frame):
    print(title, frame.columns, sorted(map(tuple, frame.collect()), key=str))


print("exists", DeltaTable.isDeltaTable(spark, "members"))
for find in (DeltaTable.forPath, DeltaTable.forName):
    try:
        find(spark, "members")
    except AnalysisException as error:
        print(error.getCondition())

rows = [(1, "Ada", "uk"), (2, "Alan", "uk"), (3, "Grace", "us"), (4, "Edsger", "nl")]
frame = spark.createDataFrame(rows, "id INT, name STRING, land STRING")
frame.write.format("delta").partitionBy("land").save("members")
members = DeltaTable.forPath(spark, "members")
before = members.toDF()
print("exists", DeltaTable.isDeltaTable(spark, "members"), isinstance(members, DeltaTable))

members.update(F.col("id") == 1, {"name": F.upper("name")})
members.update("land = 'us'", {"id": "id + 10"})
members.delete(members.toDF()["id"] == 4)
show("changed", members.toDF())
show("an earlier DataFrame", before)

news = spark.createDataFrame(
    [(2, "Turing", "uk"), (5, "Niklaus", "ch"), (13, None, "us")], frame.schema
)
(
    members.alias("m")
    .merge(news.alias("n"), "m.id = n.id")
    .whenMatchedDelete("n.name IS NULL")
    .whenMatchedUpdate(set={"name": F.concat("m.name", F.lit(" "), news["name"])})
    .whenNotMatchedInsertAll()
    .whenNotMatchedBySourceUpdate(set={"name": "lower(m.name)"})
    .execute()
)
# Spark would give the rows that it collected from this same DataFrame before.
show("merged", members.toDF().select("*"))
wider = spark.sql("SELECT 6 AS id, 'Barbara' AS name, 'us' AS land, 1939 AS born")
merge = members.alias("m").merge(wider.alias("n"), "m.id = n.id")
merge.withSchemaEvolution().whenMatchedUpdateAll().whenNotMatchedInsertAll().execute()
show("evolved", spark.read.format("delta").load("members"))
show("version 0", spark.read.format("delta").option("versionAsOf", 0).load("members"))

members = DeltaTable.forPath(spark, "members")
show("restored", members.restoreToVersion(3).select(F.col("table_size_after_restore") > 0))
members = DeltaTable.forPath(spark, "members")
frame.write.format("delta").mode("append").save("members")
done = members.optimize().where("land = 'uk'").executeCompaction()
show("compacted", done.select("metrics.numFilesAdded", "metrics.partitionsOptimized"))
show("ordered", members.optimize().executeZOrderBy("id", "name").select("metrics.numFilesAdded"))
members.vacuum(0)
members.generate("symlink_format_manifest")
show("rows", members.toDF())
show("history", members.history().select("version", "operation"))
show("last", members.history(1).select("operation"))
show("detail", members.detail().select("format", "partitionColumns", "numFiles"))

events = (
    DeltaTable.createIfNotExists(spark)
    .tableName("events")
    .addColumn("id", "BIGINT", nullable=False, comment="Its number")
    .addColumn("twice", "BIGINT", generatedAlwaysAs="id * 2")
    .property("delta.appendOnly", "true")
    .comment("What happened")
    .execute()
)
spark.range(3).write.format("delta").mode("append").saveAsTable("events")
show("generated", events.toDF())
events.addFeatureSupport("deletionVectors")
columns = ("name", "description", "properties", "minReaderVersion", F.sort_array("tableFeatures"))
show("events", DeltaTable.forName(spark, "events").detail().select(*columns))

replaced = (
    DeltaTable.createOrReplace(spark)
    .location(str(Path("other").absolute()))
    .addColumns(frame.schema)
    .partitionedBy("land")
    .execute()
)
replaced.upgradeTableProtocol(1, 3)
show("other", replaced.detail().select("partitionColumns", "minWriterVersion"))

plain = DeltaTable.forPath(spark, "other").detail().first().location + "-plain"
frame.write.partitionBy("land").parquet(plain)
show("converted", DeltaTable.convertToDelta(spark, f"parquet.`{plain}`", "land STRING").toDF())
