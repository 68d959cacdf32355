CREATE TABLE Plain (Id INT NOT NULL COMMENT 'the key', name STRING, tags ARRAY<VARCHAR(3)>, at STRUCT<x: INT NOT NULL, c: CHAR(2) COMMENT 'code'>);
DESCRIBE plain;
--> col_name: string not null | data_type: string not null | comment: string
--> Id | int | the key
--> at | struct<x:int,c:char(2)> | NULL
--> name | string | NULL
--> tags | array<varchar(3)> | NULL
SELECT id, name FROM PLAIN;
--> id: int | name: string
SHOW COLUMNS IN plain;
--> col_name: string not null
--> Id
--> at
--> name
--> tags
DESCRIBE plain id;
--> info_name: string not null | info_value: string not null
--> col_name | id
--> comment | the key
--> data_type | int
DESCRIBE plain default.plain.name;
--> info_name: string not null | info_value: string not null
--> col_name | name
--> comment | NULL
--> data_type | string
DESCRIBE plain nothing;
--> error: COLUMN_NOT_FOUND
CREATE TABLE plain (a INT);
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE TABLE IF NOT EXISTS plain (a INT);
CREATE TABLE missing.t (a INT);
--> error: SCHEMA_NOT_FOUND
CREATE TABLE global_temp.t (a INT);
--> error: SCHEMA_NOT_FOUND
CREATE TABLE a.b.c (a INT);
--> error: REQUIRES_SINGLE_PART_NAMESPACE
CREATE TABLE `a/b` (a INT);
--> error: INVALID_SCHEMA_OR_RELATION_NAME
CREATE TABLE t (a INT, A STRING);
--> error: COLUMN_ALREADY_EXISTS
CREATE TABLE t (s STRUCT<a: INT, A: INT>);
--> error: COLUMN_ALREADY_EXISTS
CREATE TABLE span (a INTERVAL);
--> error: UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE
CREATE TABLE void (a VOID);
INSERT INTO void VALUES (NULL);
SELECT * FROM void;
--> a: void
--> NULL
DROP TABLE void;
CREATE TABLE t (a INT) USING nothing;
--> error: DATA_SOURCE_NOT_FOUND
CREATE TABLE t USING parquet PARTITIONED BY (a);
--> error: SPECIFY_PARTITION_IS_NOT_ALLOWED
CREATE TABLE t USING parquet;
--> error: UNABLE_TO_INFER_SCHEMA
CREATE TABLE t (a INT NOT NULL NOT NULL);
--> error: CREATE_TABLE_COLUMN_DESCRIPTOR_DUPLICATE
CREATE TABLE t (a INT) COMMENT 'a' COMMENT 'b';
--> error: DUPLICATE_CLAUSES
CREATE TABLE t (a INT) USING parquet STORED AS PARQUET;
--> error: INVALID_STATEMENT_OR_CLAUSE
CREATE TABLE t (a INT) TBLPROPERTIES ('provider' = 'csv');
--> error: UNSUPPORTED_FEATURE.SET_TABLE_PROPERTY
CREATE TABLE t (a INT) TBLPROPERTIES ('key');
--> error: _LEGACY_ERROR_TEMP_0035
CREATE TABLE t (a INT) USING parquet OPTIONS (path 'a') LOCATION 'b';
--> error: _LEGACY_ERROR_TEMP_0032
CREATE TEMPORARY TABLE t (a INT);
--> error: _LEGACY_ERROR_TEMP_0046
CREATE TEMPORARY TABLE t USING parquet AS SELECT 1;
--> error: _LEGACY_ERROR_TEMP_0035
CREATE OR REPLACE TABLE t (a INT) USING parquet;
--> error: UNSUPPORTED_FEATURE.TABLE_OPERATION
CREATE EXTERNAL TABLE t (a INT) USING parquet;
--> error: _LEGACY_ERROR_TEMP_1069
DROP TABLE IF EXISTS t;

-- Partition columns come last.
CREATE TABLE by_name (day DATE, v INT, Shop STRING COMMENT 'where') USING parquet PARTITIONED BY (shop, day);
DESCRIBE by_name;
--> col_name: string not null | data_type: string not null | comment: string
--> # Partition Information |  |
--> # col_name | data_type | comment
--> Shop | string | where
--> Shop | string | where
--> day | date | NULL
--> day | date | NULL
--> v | int | NULL
CREATE TABLE by_type (v INT) USING parquet PARTITIONED BY (k INT COMMENT 'key') COMMENT 'typed' TBLPROPERTIES (b = 2, 'a.b' 'x', secret = 'hush');
DESCRIBE TABLE by_type;
--> col_name: string not null | data_type: string not null | comment: string
--> # Partition Information |  |
--> # col_name | data_type | comment
--> k | int | key
--> k | int | key
--> v | int | NULL
SHOW TBLPROPERTIES by_type;
--> key: string not null | value: string not null
--> a.b | x
--> b | 2
--> secret | *********(redacted)
SHOW TBLPROPERTIES by_type ('a.b');
--> key: string not null | value: string not null
--> a.b | x
SHOW TBLPROPERTIES by_type (nothing);
--> key: string not null | value: string not null
--> nothing | Table spark_catalog.default.by_type does not have property: nothing
CREATE TABLE t (a INT) USING parquet PARTITIONED BY (a);
--> error: ALL_PARTITION_COLUMNS_NOT_ALLOWED
CREATE TABLE t (a INT, b INT) USING parquet PARTITIONED BY (c);
--> error: COLUMN_NOT_DEFINED_IN_TABLE
CREATE TABLE t (a INT, b INT) USING parquet PARTITIONED BY (b, B);
--> error: COLUMN_ALREADY_EXISTS
CREATE TABLE t (a INT, b INT) USING parquet PARTITIONED BY (b INT);
--> error: COLUMN_ALREADY_EXISTS
CREATE TABLE t (a INT, b INT) USING parquet PARTITIONED BY (b, c INT);
--> error: _LEGACY_ERROR_TEMP_0035
CREATE TABLE t (a INT, b ARRAY<INT>) USING parquet PARTITIONED BY (b);
--> error: INVALID_PARTITION_COLUMN_DATA_TYPE
CREATE TABLE t (a INT, b DATE) USING parquet PARTITIONED BY (years(b));
--> error: UNSUPPORTED_PARTITION_TRANSFORM
SHOW PARTITIONS plain;
--> error: INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY

-- Defaults.
CREATE TABLE filled (a INT DEFAULT 1 + 1, b STRING DEFAULT 'none', c DOUBLE);
DESCRIBE filled;
--> col_name: string not null | data_type: string not null | comment: string
-->  |  |
--> # Column Default Values |  |
--> a | int | 1 + 1
--> a | int | NULL
--> b | string | 'none'
--> b | string | NULL
--> c | double | NULL
CREATE TABLE t (a INT DEFAULT 'x');
--> error: INVALID_DEFAULT_VALUE.DATA_TYPE
CREATE TABLE t (a INT DEFAULT b);
--> error: INVALID_DEFAULT_VALUE.UNRESOLVED_EXPRESSION
CREATE TABLE t (a INT DEFAULT (SELECT 1));
--> error: INVALID_DEFAULT_VALUE.SUBQUERY_EXPRESSION
CREATE TABLE t (a TINYINT DEFAULT 1000);
--> error: INVALID_DEFAULT_VALUE.DATA_TYPE
CREATE TABLE fitted (a INT DEFAULT 1.5, b DATE DEFAULT '2020-01-02', c INT DEFAULT '7', d DATE DEFAULT current_date, e INT);
INSERT INTO fitted (e) VALUES (1);
SELECT a, b, c, d > b FROM fitted;
--> a: int | b: date | c: int | (d > b): boolean
--> 1 | 2020-01-02 | 7 | true
CREATE TABLE t (a DOUBLE DEFAULT rand());
--> error: INVALID_DEFAULT_VALUE.NOT_CONSTANT
DROP TABLE IF EXISTS t;
CREATE TABLE t (a INT DEFAULT 1 / 0);
--> error: DIVIDE_BY_ZERO
CREATE TABLE t (a INT DEFAULT true);
--> error: INVALID_DEFAULT_VALUE.DATA_TYPE
CREATE TABLE t (a CHAR(2) DEFAULT 'abc');
--> error: EXCEED_LIMIT_LENGTH
CREATE TABLE t (a INT NOT NULL DEFAULT NULL);
DROP TABLE IF EXISTS t;

-- LIKE and AS.
CREATE TABLE twin LIKE by_name;
DESCRIBE twin;
--> col_name: string not null | data_type: string not null | comment: string
--> # Partition Information |  |
--> # col_name | data_type | comment
--> Shop | string | where
--> Shop | string | where
--> day | date | NULL
--> day | date | NULL
--> v | int | NULL
CREATE TABLE twin LIKE by_name;
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE TABLE t LIKE missing;
--> error: TABLE_OR_VIEW_NOT_FOUND
CREATE TABLE made USING parquet PARTITIONED BY (K) AS SELECT id % 2 AS k, id, id + 1 FROM range(4);
SELECT * FROM made;
--> id: bigint | (id + 1): bigint | k: bigint
--> 0 | 1 | 0
--> 1 | 2 | 1
--> 2 | 3 | 0
--> 3 | 4 | 1
SHOW PARTITIONS made;
--> partition: string not null
--> k=0
--> k=1
CREATE TABLE made AS SELECT 1;
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE TABLE IF NOT EXISTS made AS SELECT 1 DIV 0;
CREATE TABLE none AS SELECT id FROM range(0);
SELECT * FROM none;
--> id: bigint
CREATE TABLE t (a INT) AS SELECT 1;
--> error: _LEGACY_ERROR_TEMP_0035
CREATE TABLE t PARTITIONED BY (a INT) AS SELECT 1 AS a, 2 AS b;
--> error: _LEGACY_ERROR_TEMP_0035
CREATE TABLE t AS SELECT 1 AS a, 2 AS A;
--> error: COLUMN_ALREADY_EXISTS
CREATE TABLE t AS SELECT 6 DIV (id - 3) AS a FROM range(5);
--> error: DIVIDE_BY_ZERO
SELECT * FROM t;
--> error: TABLE_OR_VIEW_NOT_FOUND
CREATE TABLE t AS SELECT 1 AS a;

-- The files of an external table outlast it.
CREATE TABLE outside USING parquet PARTITIONED BY (k) LOCATION 'elsewhere' AS SELECT 1 AS v, 2 AS k;
TRUNCATE TABLE outside;
--> error: _LEGACY_ERROR_TEMP_1266
DROP TABLE outside;
CREATE TABLE outside USING parquet LOCATION 'elsewhere' AS SELECT 1 AS v;
--> error: _LEGACY_ERROR_TEMP_1241
CREATE TABLE outside USING parquet PARTITIONED BY (k) LOCATION 'elsewhere';
--> error: SPECIFY_PARTITION_IS_NOT_ALLOWED
CREATE TABLE outside USING parquet OPTIONS (path 'elsewhere');
DESCRIBE outside;
--> col_name: string not null | data_type: string not null | comment: string
--> # Partition Information |  |
--> # col_name | data_type | comment
--> k | int | NULL
--> k | int | NULL
--> v | int | NULL
CREATE TABLE elsewhere (a INT) USING parquet;
--> error: LOCATION_ALREADY_EXISTS
CREATE TABLE nothing USING parquet LOCATION 'nowhere';
--> error: UNABLE_TO_INFER_SCHEMA

-- Listing.
CREATE TEMPORARY VIEW passing AS SELECT 1 AS a;
CREATE VIEW lasting AS SELECT 1 AS a;
CREATE TABLE of_view LIKE passing;
SHOW TABLES;
--> namespace: string not null | tableName: string not null | isTemporary: boolean not null
-->  | passing | true
--> default | by_name | false
--> default | by_type | false
--> default | filled | false
--> default | fitted | false
--> default | lasting | false
--> default | made | false
--> default | none | false
--> default | of_view | false
--> default | outside | false
--> default | plain | false
--> default | t | false
--> default | twin | false
SHOW TABLES IN default LIKE 'BY_*|pass*';
--> namespace: string not null | tableName: string not null | isTemporary: boolean not null
-->  | passing | true
--> default | by_name | false
--> default | by_type | false
SHOW TABLES IN missing;
--> error: SCHEMA_NOT_FOUND
SHOW VIEWS;
--> namespace: string not null | viewName: string not null | isTemporary: boolean not null
-->  | passing | true
--> default | lasting | false
SHOW COLUMNS FROM made IN default;
--> col_name: string not null
--> (id + 1)
--> id
--> k
SHOW COLUMNS FROM default.made IN other;
--> error: SHOW_COLUMNS_WITH_CONFLICT_NAMESPACE
DESCRIBE missing;
--> error: TABLE_OR_VIEW_NOT_FOUND
DESCRIBE QUERY SELECT 1 AS a, id FROM plain;
--> col_name: string not null | data_type: string not null | comment: string
--> a | int | NULL
--> id | int | the key

-- TRUNCATE, REFRESH and DROP.
TRUNCATE TABLE made PARTITION (k = 1);
SELECT * FROM made;
--> id: bigint | (id + 1): bigint | k: bigint
--> 0 | 1 | 0
--> 2 | 3 | 0
SHOW PARTITIONS made;
--> partition: string not null
--> k=0
--> k=1
TRUNCATE TABLE made PARTITION (k = 5);
--> error: PARTITIONS_NOT_FOUND
TRUNCATE TABLE made PARTITION (id = 5);
--> error: PARTITIONS_NOT_FOUND
TRUNCATE TABLE t PARTITION (a = 1);
--> error: _LEGACY_ERROR_TEMP_1267
TRUNCATE TABLE made PARTITION (k);
--> error: INVALID_SQL_SYNTAX.EMPTY_PARTITION_VALUE
TRUNCATE TABLE made;
SELECT * FROM made;
--> id: bigint | (id + 1): bigint | k: bigint
SHOW PARTITIONS made;
--> partition: string not null
--> k=0
--> k=1
TRUNCATE TABLE lasting;
--> error: EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE
TRUNCATE TABLE passing;
--> error: EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE
TRUNCATE TABLE missing;
--> error: TABLE_OR_VIEW_NOT_FOUND
SHOW PARTITIONS lasting;
--> error: EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE
REFRESH TABLE made;
REFRESH TABLE lasting;
REFRESH TABLE missing;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP TABLE lasting;
--> error: WRONG_COMMAND_FOR_OBJECT_TYPE
DROP VIEW t;
--> error: WRONG_COMMAND_FOR_OBJECT_TYPE
DROP VIEW IF EXISTS t;
--> error: WRONG_COMMAND_FOR_OBJECT_TYPE
DROP TABLE passing;
SELECT * FROM passing;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP TABLE missing;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP TABLE missing.t;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP TABLE IF EXISTS missing.t;
DROP TABLE IF EXISTS a.b.c;
--> error: REQUIRES_SINGLE_PART_NAMESPACE
DROP TABLE t PURGE;
CREATE TABLE t (b STRING);
SELECT * FROM t;
--> b: string

-- Keywords can name columns.
CREATE TABLE stay (from DECIMAL(3, 1), to DATE);
SELECT * FROM stay;
--> from: decimal(3,1) | to: date
CREATE TABLE copied (SELECT to FROM stay);
SELECT * FROM copied;
--> to: date
