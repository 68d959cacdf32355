-- Each stage of a self-join over an Iceberg table, which it makes in ./iceberg-warehouse:
--   ./run sql -f examples/iceberg_stages.sql
SET spark.sql.catalog.local = org.apache.iceberg.spark.SparkCatalog;
SET spark.sql.catalog.local.type = hadoop;
SET spark.sql.catalog.local.warehouse = iceberg-warehouse;

CREATE OR REPLACE TABLE local.ods.member1 (name STRING, sex STRING, age INT) USING iceberg;
INSERT INTO local.ods.member1 VALUES ('Ada', 'F', 36), ('Alan', 'M', 41), (NULL, 'F', 29);

EXPLAIN EXTENDED
SELECT a.name, b.age FROM local.ods.member1 a JOIN local.ods.member1 b ON a.name = b.name;

SELECT a.name, b.age FROM local.ods.member1 a JOIN local.ods.member1 b ON a.name = b.name;
