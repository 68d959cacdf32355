"""One table of either format, for the tests of definitions and writes."""

import contextlib
import re
import uuid

import pytest
from pyspark.errors import PySparkException


class WrittenTable:
    """In statements, `$t` is its name and `$format` its format. `$t_copy` is a name beside it."""

    def __init__(self, spark, provider, folder):
        self.spark = spark
        self.provider = provider
        self.is_delta = provider == "delta"
        self.folder = folder
        database = f"db_{uuid.uuid4().hex[:12]}"
        if self.is_delta:
            spark.sql(f"CREATE DATABASE {database} LOCATION '{folder / database}'")
        else:
            spark.conf.set("spark.sql.catalog.local", "org.apache.iceberg.spark.SparkCatalog")
            spark.conf.set("spark.sql.catalog.local.type", "hadoop")
            spark.conf.set("spark.sql.catalog.local.warehouse", str(folder))
            spark.conf.set("spark.sql.catalog.local.cache-enabled", "false")
        self.name = f"{database}.t" if self.is_delta else f"local.{database}.t"
        self.path = folder / database / "t"

    def sql(self, statement):
        return self.spark.sql(statement.replace("$t", self.name).replace("$format", self.provider))

    def run(self, *statements):
        for statement in statements:
            self.sql(statement).collect()

    def create(self, columns, clauses="", rows=None):
        self.run(f"CREATE TABLE $t ({columns}) USING $format {clauses}")
        if rows:
            self.run(f"INSERT INTO $t VALUES {rows}")

    def rows(self, query="SELECT * FROM $t"):
        return sorted(map(tuple, self.sql(query).collect()), key=repr)

    def schema(self):
        """As in `a:int,b:string`."""
        return self.spark.table(self.name).schema.simpleString().removeprefix("struct<")[:-1]

    def properties(self):
        return dict(self.rows("SHOW TBLPROPERTIES $t"))

    def writer(self, query, mode="append"):
        return self.spark.sql(query).write.format(self.provider).mode(mode)

    def write_to(self, query):
        return self.spark.sql(query).writeTo(self.name)

    @contextlib.contextmanager
    def raises(self, condition, on_delta=None):
        expected = on_delta if self.is_delta and on_delta else condition
        with pytest.raises(PySparkException, match=re.escape(expected)) as raised:
            yield
        assert raised.value.getCondition() == expected

    def fails(self, statement, condition, on_delta=None):
        with self.raises(condition, on_delta):
            self.run(statement)


def table_of_each_format():
    """The fixture, for a module to name `table`."""

    @pytest.fixture(params=["iceberg", "delta"])
    def table(request, spark, tmp_path):
        return WrittenTable(spark, request.param, tmp_path)

    return table


on_delta = pytest.mark.parametrize("table", ["delta"], indirect=True)
on_iceberg = pytest.mark.parametrize("table", ["iceberg"], indirect=True)
