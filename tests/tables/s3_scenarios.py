"""What must hold on any S3 server. A subclass supplies the fixture `folder`."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest
from pyspark.errors import PySparkException


@dataclass
class Folder:
    """An empty prefix in a bucket, as another client sees it. Keys are relative to it."""

    url: str
    name: str
    put: Callable[[str, bytes], object]
    listing: Callable[[], list[str]]

    def data_files(self):
        return [key for key in self.listing() if key.rpartition("/")[2] not in ("", "_SUCCESS")]


def rows(frame):
    return sorted(tuple(row) for row in frame.collect())


def numbers(spark, start, end):
    return spark.range(start, end).selectExpr("id", "CAST(id % 2 AS INT) AS k")


class S3Scenarios:
    @pytest.mark.parametrize("source", ["parquet", "orc", "avro", "json", "csv"])
    def test_reads_what_it_wrote(self, spark, folder, source):
        written = spark.range(30_000).selectExpr("id", "md5(string(id)) AS s", "int(id % 2) AS k")
        written.write.format(source).partitionBy("k").save(folder.url, header=True)
        assert "_SUCCESS" in folder.listing()
        read = spark.read.format(source).load(folder.url, header=True, inferSchema=True)
        digest = ("count(*)", "sum(id * (k + 1))", "sum(crc32(s))")
        assert rows(read.selectExpr(*digest)) == rows(written.selectExpr(*digest))
        assert read.where("k = 1 AND id < 4").count() == 2

    def test_reads_text_and_binary_files(self, spark, folder):
        spark.sql("VALUES 'a', 'b'").write.text(f"{folder.url}/lines", compression="gzip")
        assert rows(spark.read.text(f"{folder.url}/lines")) == [("a",), ("b",)]
        folder.put("raw/x.bin", b"\x00\x01")
        folder.put("raw/empty.bin", b"")
        read = spark.read.format("binaryFile").load(f"{folder.url}/raw")
        assert rows(read.select("path", "length", "content")) == [
            (f"{folder.url}/raw/x.bin", 2, b"\x00\x01")
        ]

    @pytest.mark.parametrize("scheme", ["s3", "s3a", "s3n"])
    def test_names_files_as_they_were_asked_for(self, spark, folder, scheme):
        folder.put("a b.txt", b"line\n")
        url = folder.url.replace("s3a", scheme, 1)
        read = spark.read.text(f"{url}//./")
        named = read.selectExpr("_metadata.file_path", "_metadata.file_size", "input_file_name()")
        assert rows(named) == [(f"{url}/a%20b.txt", 5, f"{url}/a%20b.txt")]
        assert read.inputFiles() == [f"{url}/a%20b.txt"]

    def test_keeps_odd_characters_in_keys(self, spark, folder):
        values = ["a b", "a+b", "100%", "é/ü", "a&b<c>", "?#", "x=y", "(a,b);@$'~"]
        frame = spark.createDataFrame(list(enumerate(values)), "n INT, k STRING")
        frame.write.partitionBy("k").parquet(folder.url)
        assert rows(spark.read.parquet(folder.url)) == list(enumerate(values))
        assert any(key.startswith("k=a+b/") for key in folder.listing())

    @pytest.mark.parametrize(
        ("pattern", "expected"),
        [
            ("a/1.txt", "1"),
            ("a/*.txt", "12"),
            ("*/[13].txt", "13"),
            ("{a/1,b/?}.txt", "13"),
            ("*", "1234"),
            ("a", "12"),
        ],
    )
    def test_expands_globs(self, spark, folder, pattern, expected):
        for key in ["a/1", "a/2", "a/_8", "a/.9", "ab/4", "b/3"]:
            folder.put(f"{key}.txt", key[-1].encode())
        assert rows(spark.read.text(f"{folder.url}/{pattern}")) == [(each,) for each in expected]

    def test_obeys_the_options_of_a_listing(self, spark, folder):
        folder.put("y=1/m=2/a.txt", b"a")
        folder.put("y=1/m=2/b.log", b"b")
        read = spark.read.options(basePath=folder.url, pathGlobFilter="*.txt")
        assert rows(read.text(f"{folder.url}/y=1")) == [("a", 1, 2)]
        deep = spark.read.text(folder.url, recursiveFileLookup=True)
        assert rows(deep) == [("a",), ("b",)]
        assert spark.read.text(folder.url, modifiedBefore="2001-01-01T00:00:00").count() == 0
        assert spark.read.text(folder.url, modifiedAfter="2001-01-01T00:00:00").count() == 2

    def test_names_what_is_missing(self, spark, folder):
        for path in [f"{folder.url}/none", f"{folder.url}/*.none"]:
            with pytest.raises(PySparkException, match="PATH_NOT_FOUND"):
                spark.read.parquet(path).collect()
        with pytest.raises(PySparkException, match=r"NO_SUCH_BUCKET.*s3a://absent/t"):
            spark.read.parquet("s3a://absent/t").collect()

    def test_obeys_the_save_modes(self, spark, folder):
        def save(start, mode):
            spark.range(start, start + 1).write.parquet(folder.url, mode=mode)
            return [row[0] for row in rows(spark.read.parquet(folder.url))]

        assert save(1, "error") == [1]
        with pytest.raises(PySparkException, match="PATH_ALREADY_EXISTS"):
            save(2, "error")
        assert save(3, "ignore") == [1]
        assert save(4, "append") == [1, 4]
        assert save(5, "overwrite") == [5]
        assert len(folder.data_files()) == 1
        assert "_SUCCESS" in folder.listing()

    def test_overwrites_partitions(self, spark, folder):
        numbers(spark, 0, 2).write.partitionBy("k").parquet(folder.url)
        writer = numbers(spark, 2, 3).write.partitionBy("k").mode("overwrite")
        writer.option("partitionOverwriteMode", "dynamic").parquet(folder.url)
        assert rows(spark.read.parquet(folder.url)) == [(1, 1), (2, 0)]
        writer.option("partitionOverwriteMode", "static").parquet(folder.url)
        assert rows(spark.read.parquet(folder.url)) == [(2, 0)]

    def test_a_query_that_fails_changes_nothing(self, spark, folder):
        spark.range(3).write.parquet(folder.url)
        before = folder.listing()
        failing = spark.range(9000).selectExpr("1 / (8000 - id) AS id")
        with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
            failing.write.parquet(folder.url, mode="overwrite")
        assert folder.listing() == before

    def test_overwrites_only_data(self, spark, folder):
        folder.put("notes/plan.md", b"keep me")
        with pytest.raises(PySparkException, match=r"UNSUPPORTED_OVERWRITE.*plan\.md"):
            spark.range(1).write.parquet(folder.url, mode="overwrite")
        assert folder.data_files() == ["notes/plan.md"]

    def test_uploads_a_large_file_in_parts(self, spark, folder):
        wide = spark.range(110).selectExpr("id", "repeat(md5(string(id)), 3200) AS s")
        wide.write.option("fs.s3a.multipart.size", "5M").csv(folder.url)
        read = spark.read.schema("id LONG, s STRING").csv(folder.url)
        digest = ("sum(id)", "sum(crc32(s))")
        assert rows(read.selectExpr(*digest)) == rows(wide.selectExpr(*digest))

    @pytest.mark.parametrize("storage", ["USING parquet", "STORED AS TEXTFILE"])
    def test_keeps_an_external_table(self, spark, folder, storage):
        table = folder.name
        spark.sql(f"""CREATE TABLE {table} (id LONG) {storage}
                      PARTITIONED BY (k INT) LOCATION '{folder.url}'""")
        spark.sql(f"INSERT INTO {table} VALUES (1, 1), (2, 2)")
        spark.sql(f"INSERT OVERWRITE {table} PARTITION (k = 2) SELECT 20")
        spark.sql(f"ALTER TABLE {table} ADD PARTITION (k = 3)")
        assert rows(spark.sql(f"SHOW PARTITIONS {table}")) == [("k=1",), ("k=2",), ("k=3",)]
        assert rows(spark.table(table)) == [(1, 1), (20, 2)]
        spark.sql(f"ALTER TABLE {table} DROP PARTITION (k = 1)")
        assert rows(spark.table(table)) == [(20, 2)]
        spark.sql(f"DROP TABLE {table}")
        assert len(folder.data_files()) == 2

    def test_keeps_the_managed_tables_of_a_database(self, spark, folder):
        spark.sql(f"CREATE DATABASE {folder.name} LOCATION '{folder.url}'")
        spark.sql(f"USE {folder.name}")
        spark.sql("CREATE TABLE t PARTITIONED BY (k) AS SELECT id, id AS k FROM range(3)")
        spark.sql("ALTER TABLE t DROP PARTITION (k = 0)")
        spark.sql("ALTER TABLE t PARTITION (k = 1) RENAME TO PARTITION (k = 7)")
        spark.sql("TRUNCATE TABLE t PARTITION (k = 2)")
        assert rows(spark.sql("SHOW PARTITIONS t")) == [("k=2",), ("k=7",)]
        spark.sql("ALTER TABLE t RENAME TO u")
        assert rows(spark.table("u")) == [(1, 7)]
        assert [key.rpartition("/")[0] for key in folder.data_files()] == ["u/k=7"]

        spark.range(2).write.saveAsTable("t")
        spark.range(5, 6).write.saveAsTable("t", mode="overwrite")
        assert rows(spark.table("t")) == [(5,)]
        spark.sql("DROP TABLE u")
        spark.sql("CREATE TABLE u (n INT)")
        assert rows(spark.table("u")) == []
        spark.sql("USE default")
        spark.sql(f"DROP DATABASE {folder.name} CASCADE")
        assert folder.data_files() == []

    def test_a_dropped_iceberg_table_leaves_its_namespace_empty(self, spark, folder):
        catalog = "spark.sql.catalog.lake"
        spark.conf.set(catalog, "org.apache.iceberg.spark.SparkCatalog")
        spark.conf.set(f"{catalog}.type", "hadoop")
        spark.conf.set(f"{catalog}.warehouse", folder.url)
        for table in ["t", "t2"]:
            numbers(spark, 0, 2).writeTo(f"lake.db.{table}").partitionedBy("k").create()
        spark.sql("DROP TABLE lake.db.t")
        assert rows(spark.sql("SHOW NAMESPACES IN lake.db")) == []
        assert rows(spark.table("lake.db.t2")) == [(0, 0), (1, 1)]
        spark.sql("DROP TABLE lake.db.t2")
        assert rows(spark.sql("SHOW NAMESPACES IN lake")) == [("db",)]
        spark.sql("DROP NAMESPACE lake.db")
        assert rows(spark.sql("SHOW NAMESPACES IN lake")) == []

    def test_makes_no_managed_table_over_other_files(self, spark, folder):
        folder.put("t/part-0.csv", b"1\n")
        spark.sql(f"CREATE DATABASE {folder.name} LOCATION '{folder.url}'")
        with pytest.raises(PySparkException, match="LOCATION_ALREADY_EXISTS"):
            spark.sql(f"CREATE TABLE {folder.name}.t AS SELECT 1 AS n")
        spark.sql(f"DROP DATABASE {folder.name}")
        assert folder.data_files() == ["t/part-0.csv"]

    def test_a_local_table_may_have_a_partition_there(self, spark, folder):
        table = folder.name
        spark.sql(f"CREATE TABLE {table} (id LONG, k INT) PARTITIONED BY (k)")
        spark.sql(f"ALTER TABLE {table} ADD PARTITION (k = 1) LOCATION '{folder.url}'")
        spark.sql(f"INSERT INTO {table} VALUES (1, 1), (2, 2)")
        spark.sql(f"INSERT OVERWRITE {table} VALUES (10, 1), (30, 3)")
        assert rows(spark.table(table)) == [(10, 1), (30, 3)]
        assert len(folder.data_files()) == 1
        spark.sql(f"DROP TABLE {table}")

    def test_loads_files(self, spark, folder, tmp_path):
        table = folder.name
        (tmp_path / "rows.txt").write_text("1\n")
        folder.put("in/rows.txt", b"2\n")
        spark.sql(f"CREATE TABLE {table} (n INT) STORED AS TEXTFILE LOCATION '{folder.url}/t'")
        spark.sql(f"LOAD DATA LOCAL INPATH '{tmp_path}/rows.txt' INTO TABLE {table}")
        spark.sql(f"LOAD DATA INPATH '{folder.url}/in' INTO TABLE {table}")
        assert rows(spark.table(table)) == [(1,), (2,)]
        assert folder.data_files() == ["t/rows.txt", "t/rows_copy_1.txt"]
        spark.sql(f"DROP TABLE {table}")
