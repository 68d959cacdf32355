CREATE TABLE t (a INT, b STRING DEFAULT 'none', c DOUBLE) USING parquet;
INSERT INTO t VALUES (1, 'x', 1), (2, 'y', 2.5);
INSERT INTO TABLE t SELECT 3, 33, 3;
INSERT INTO t (c, A) VALUES (4, 4);
INSERT INTO t BY NAME SELECT 5 AS c, 5 AS a;
INSERT INTO t VALUES (6, DEFAULT, DEFAULT), (7, 'z', 7);
INSERT INTO t (b, a) SELECT DEFAULT, 8;
WITH nine AS (SELECT 9 AS n) INSERT INTO t SELECT n, n, n FROM nine;
INSERT INTO t WITH ten AS (SELECT 10 AS n) SELECT n, n, n FROM ten;
INSERT INTO t (SELECT 11, 'p', 0);
FROM range(12, 14) INSERT INTO t SELECT id, 'low', 0 WHERE id = 12 INSERT INTO t SELECT id, 'high', 0 WHERE id = 13;
SELECT * FROM t;
--> a: int | b: string | c: double
--> 1 | x | 1.0
--> 10 | 10 | 10.0
--> 11 | p | 0.0
--> 12 | low | 0.0
--> 13 | high | 0.0
--> 2 | y | 2.5
--> 3 | 33 | 3.0
--> 4 | none | 4.0
--> 5 | none | 5.0
--> 6 | none | NULL
--> 7 | z | 7.0
--> 8 | none | NULL
--> 9 | 9 | 9.0
INSERT INTO t VALUES (1, 'x');
--> error: INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS
INSERT INTO t VALUES (1, 'x', 1, 1);
--> error: INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS
INSERT INTO t (a, b) VALUES (1);
--> error: INSERT_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS
INSERT INTO t (a) VALUES (1, 2);
--> error: INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS
INSERT INTO t (a, A) VALUES (1, 2);
--> error: COLUMN_ALREADY_EXISTS
INSERT INTO t (a, z) VALUES (1, 2);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION
INSERT INTO t BY NAME SELECT 1 AS a, 2 AS z;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_COLUMNS
INSERT INTO t BY NAME SELECT 1 AS a, 2 AS a;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.AMBIGUOUS_COLUMN_NAME
INSERT INTO t BY NAME SELECT 1 AS a, 2 AS b, 3 AS c, 4 AS d;
--> error: INSERT_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS
INSERT INTO t VALUES (1, DEFAULT || 'x', 1);
--> error: DEFAULT_PLACEMENT_INVALID
INSERT INTO t VALUES (1, 'x', 1), (2, 3, 4);
--> error: INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE
INSERT INTO t VALUES (1, 'x', 1), (2, 'y');
--> error: INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH
INSERT INTO missing VALUES (1);
--> error: TABLE_OR_VIEW_NOT_FOUND
CREATE VIEW v AS SELECT a FROM t;
INSERT INTO v VALUES (1);
--> error: EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE
CREATE TEMPORARY VIEW tv AS SELECT 1 AS a;
INSERT INTO tv VALUES (1);
--> error: EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE
INSERT OVERWRITE t VALUES (1, 'only', 1);
SELECT * FROM v;
--> a: int
--> 1
INSERT INTO t SELECT a + 1, b, c FROM t;
INSERT OVERWRITE TABLE t SELECT a * 10, b, c FROM t;
--> error: UNSUPPORTED_OVERWRITE.TABLE
SELECT * FROM t;
--> a: int | b: string | c: double
--> 1 | only | 1.0
--> 2 | only | 1.0
INSERT OVERWRITE t SELECT 1, 'x', 1 WHERE false;
SELECT * FROM t;
--> a: int | b: string | c: double

-- Store assignment.
CREATE TABLE n (i TINYINT, d DECIMAL(3, 1)) USING parquet;
INSERT INTO n VALUES (1.9, 1.26);
INSERT INTO n VALUES ('1', 1);
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO n VALUES (true, 1);
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO n VALUES (300, 1);
--> error: CAST_OVERFLOW_IN_TABLE_INSERT
INSERT INTO n SELECT id * 100, 1 FROM range(3);
--> error: CAST_OVERFLOW_IN_TABLE_INSERT
INSERT INTO n VALUES (1, 100);
--> error: CAST_OVERFLOW_IN_TABLE_INSERT
SET spark.sql.ansi.enabled=false;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | false
INSERT INTO n VALUES (300, 1);
--> error: CAST_OVERFLOW_IN_TABLE_INSERT
SET spark.sql.ansi.enabled=true;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | true
SET spark.sql.storeAssignmentPolicy=STRICT;
--> key: string not null | value: string not null
--> spark.sql.storeAssignmentPolicy | STRICT
INSERT INTO n VALUES (2, NULL);
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO n VALUES (2Y, NULL);
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO n VALUES (2Y, 1.5);
SET spark.sql.storeAssignmentPolicy=LEGACY;
--> key: string not null | value: string not null
--> spark.sql.storeAssignmentPolicy | LEGACY
INSERT INTO n VALUES ('3', 'x');
INSERT INTO n VALUES (300, 100);
INSERT INTO n VALUES (array(1), 100);
--> error: DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION
RESET spark.sql.storeAssignmentPolicy;
SELECT * FROM n;
--> i: tinyint | d: decimal(3,1)
--> 1 | 1.3
--> 2 | 1.5
--> 3 | NULL
--> 44 | NULL
CREATE TABLE w (d DATE, s STRING) USING parquet;
INSERT INTO w VALUES (TIMESTAMP '2020-01-02 03:04:05', DATE '2020-01-02');
INSERT INTO w VALUES ('2020-01-02', 'x');
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO w VALUES (NULL, array(1));
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO w VALUES (NULL, INTERVAL 1 DAY);
INSERT INTO w VALUES (NULL, X'41');
INSERT INTO w SELECT DEFAULT, 'x' FROM range(2) ORDER BY id LIMIT 1;
INSERT INTO w SELECT NULL, default FROM (SELECT 'a column' AS default);
INSERT INTO w SELECT NULL, nothing;
--> error: UNRESOLVED_COLUMN.WITHOUT_SUGGESTION
SELECT * FROM w;
--> d: date | s: string
--> 2020-01-02 | 2020-01-02
--> NULL | A
--> NULL | INTERVAL '1' DAY
--> NULL | a column
--> NULL | x
CREATE TABLE required (a INT NOT NULL, b INT) USING parquet;
INSERT INTO required VALUES (NULL, 1);
INSERT INTO required (b) VALUES (2);
INSERT INTO required VALUES (DEFAULT, 3);
SELECT * FROM required;
--> a: int | b: int
--> NULL | 1
--> NULL | 2
--> NULL | 3

-- Nested values go by position, unless the columns go by name.
CREATE TABLE nest (s STRUCT<x: INT, y: STRING>, l ARRAY<TINYINT>) USING parquet;
INSERT INTO nest SELECT named_struct('y', 1L, 'x', 2), array(1, 2);
INSERT INTO nest BY NAME SELECT named_struct('y', 3L, 'x', 4) AS s;
INSERT INTO nest (s) SELECT named_struct('y', 5L, 'x', 6);
INSERT INTO nest SELECT NULL, array();
INSERT INTO nest SELECT struct(1), NULL;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.STRUCT_MISSING_FIELDS
INSERT INTO nest SELECT struct(1, 2, 3), NULL;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_STRUCT_FIELDS
INSERT INTO nest BY NAME SELECT named_struct('x', 7) AS s;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA
INSERT INTO nest BY NAME SELECT named_struct('x', 8, 'y', 8, 'z', 8) AS s;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.EXTRA_STRUCT_FIELDS
INSERT INTO nest SELECT struct('a', 2), NULL;
--> error: INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST
INSERT INTO nest SELECT NULL, array(300);
--> error: CAST_OVERFLOW_IN_TABLE_INSERT
SELECT * FROM nest;
--> s: struct<x:int,y:string> | l: array<tinyint>
--> NULL | []
--> {"x":1,"y":"2"} | [1,2]
--> {"x":4,"y":"3"} | NULL
--> {"x":5,"y":"6"} | NULL

-- CHAR and VARCHAR.
CREATE TABLE c (c3 CHAR(3), c5 CHAR(5), v VARCHAR(2)) USING parquet;
INSERT INTO c VALUES ('é', 'é', 'é'), ('abc   ', 'ab', 'a    '), (NULL, NULL, NULL);
INSERT INTO c VALUES ('abcd', '', '');
--> error: EXCEED_LIMIT_LENGTH
INSERT INTO c VALUES ('', '', 123);
--> error: EXCEED_LIMIT_LENGTH
SELECT concat(c3, '|'), concat(c5, '|'), concat(v, '|') FROM c;
--> concat(c3, |): string | concat(c5, |): string | concat(v, |): string
--> NULL | NULL | NULL
--> abc| | ab   | | a |
--> é  | | é    | | é|
SELECT c3 = c5, c3 = 'é', 'é      ' = c3, c5 IN ('ab', NULL), c3 > 'é', v = 'a' FROM c;
--> (c3 = c5): boolean | (c3 = é): boolean | (é       = c3): boolean | (c5 IN (ab, NULL)): boolean | (c3 > é): boolean | (v = a): boolean
--> NULL | NULL | NULL | NULL | NULL | NULL
--> false | false | false | NULL | false | false
--> true | true | true | NULL | false | false
SELECT count(*) FROM (SELECT c3 AS code FROM c) WHERE code = 'é';
--> count(1): bigint not null
--> 1
SELECT count(*) FROM c x WHERE EXISTS (SELECT 1 FROM c y WHERE x.c3 = y.c5);
--> count(1): bigint not null
--> 1
CREATE TABLE c2 AS SELECT c3, v AS w, upper(v) AS u FROM c;
DESCRIBE c2;
--> col_name: string not null | data_type: string not null | comment: string
--> c3 | char(3) | NULL
--> u | string | NULL
--> w | varchar(2) | NULL
CREATE VIEW cv AS SELECT c3 FROM c;
DESCRIBE cv;
--> col_name: string not null | data_type: string not null | comment: string
--> c3 | char(3) | NULL
SELECT count(*) FROM cv WHERE c3 = 'é';
--> count(1): bigint not null
--> 1
CREATE TABLE cn (s STRUCT<c: CHAR(2)>, l ARRAY<VARCHAR(1)>, m MAP<CHAR(2), CHAR(3)>) USING parquet;
INSERT INTO cn SELECT struct('a'), array('b  '), map('k', 'v');
INSERT INTO cn SELECT NULL, array('bb'), NULL;
--> error: EXCEED_LIMIT_LENGTH
SELECT * FROM cn;
--> s: struct<c:string> | l: array<string> | m: map<string,string>
--> {"c":"a "} | ["b"] | {"k ":"v  "}

-- Partitions.
CREATE TABLE p (v INT, k INT, s STRING) USING parquet PARTITIONED BY (k, s);
INSERT INTO p VALUES (1, 1, 'a'), (2, 1, 'b/c=d'), (3, NULL, ''), (4, 2, 'a');
INSERT INTO p PARTITION (k = 3, s = 'a') VALUES (5);
INSERT INTO p PARTITION (S = 'b', K = '03') VALUES (6);
INSERT INTO p PARTITION (k = 4, s) VALUES (7, 'a');
INSERT INTO p PARTITION (k, s = 'z') VALUES (8, 4);
--> error: _LEGACY_ERROR_TEMP_1147
INSERT INTO p PARTITION (k = 5) VALUES (9, 'a');
--> error: _LEGACY_ERROR_TEMP_1169
INSERT INTO p PARTITION (k = NULL, s = 'n') (v) VALUES (10);
INSERT INTO p PARTITION (k = 6, s = 'e') SELECT 1 WHERE false;
SELECT * FROM p;
--> v: int | k: int | s: string
--> 1 | 1 | a
--> 10 | NULL | n
--> 2 | 1 | b/c=d
--> 3 | NULL | NULL
--> 4 | 2 | a
--> 5 | 3 | a
--> 6 | 3 | b
--> 7 | 4 | a
SHOW PARTITIONS p;
--> partition: string not null
--> k=1/s=a
--> k=1/s=b%2Fc%3Dd
--> k=2/s=a
--> k=3/s=a
--> k=3/s=b
--> k=4/s=a
--> k=6/s=e
--> k=__HIVE_DEFAULT_PARTITION__/s=__HIVE_DEFAULT_PARTITION__
--> k=__HIVE_DEFAULT_PARTITION__/s=n
SHOW PARTITIONS p PARTITION (s = 'a');
--> partition: string not null
--> k=1/s=a
--> k=2/s=a
--> k=3/s=a
--> k=4/s=a
SHOW PARTITIONS p PARTITION (v = 1);
--> error: PARTITIONS_NOT_FOUND
DESCRIBE p PARTITION (k = 1, s = 'a');
--> col_name: string not null | data_type: string not null | comment: string
--> # Partition Information |  |
--> # col_name | data_type | comment
--> k | int | NULL
--> k | int | NULL
--> s | string | NULL
--> s | string | NULL
--> v | int | NULL
DESCRIBE p PARTITION (k = 1);
--> error: _LEGACY_ERROR_TEMP_1232
DESCRIBE p PARTITION (k = 9, s = 'a');
--> error: PARTITIONS_NOT_FOUND
INSERT INTO p PARTITION (k = 'x', s = 'a') VALUES (1);
--> error: CAST_INVALID_INPUT
INSERT INTO p PARTITION (v = 1) VALUES (1, 'a');
--> error: PARTITIONS_NOT_FOUND
INSERT INTO p PARTITION (k = 1, k = 2) VALUES (1, 'a');
--> error: DUPLICATE_KEY
INSERT INTO p PARTITION (k = 1, s = 'a') VALUES (1, 1);
--> error: INSERT_PARTITION_COLUMN_ARITY_MISMATCH
INSERT INTO p PARTITION (k = 1, s = 'a') (v, k) VALUES (1, 1);
--> error: INSERT_PARTITION_COLUMN_ARITY_MISMATCH
INSERT INTO t PARTITION (a = 1) VALUES ('x', 1);
--> error: PARTITIONS_NOT_FOUND
INSERT OVERWRITE p VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'a');
INSERT OVERWRITE p PARTITION (k = 1, s) VALUES (4, 'c');
SELECT * FROM p;
--> v: int | k: int | s: string
--> 3 | 2 | a
--> 4 | 1 | c
INSERT OVERWRITE p PARTITION (k = 2, s = 'a') IF NOT EXISTS VALUES (5);
INSERT OVERWRITE p PARTITION (k = 3, s = 'a') IF NOT EXISTS VALUES (6);
INSERT OVERWRITE p PARTITION (k = 3, s) IF NOT EXISTS VALUES (6, 'a');
--> error: _LEGACY_ERROR_TEMP_0035
SET spark.sql.sources.partitionOverwriteMode=dynamic;
--> key: string not null | value: string not null
--> spark.sql.sources.partitionOverwriteMode | dynamic
INSERT OVERWRITE p VALUES (7, 1, 'c'), (8, 1, 'd');
SELECT * FROM p;
--> v: int | k: int | s: string
--> 3 | 2 | a
--> 6 | 3 | a
--> 7 | 1 | c
--> 8 | 1 | d
INSERT OVERWRITE p PARTITION (k = 1, s = 'd') SELECT 1 WHERE false;
INSERT INTO p SELECT CAST(6 DIV (id - 3) AS INT), 1, 'f' FROM range(5);
--> error: DIVIDE_BY_ZERO
SELECT * FROM p;
--> v: int | k: int | s: string
--> 3 | 2 | a
--> 6 | 3 | a
--> 7 | 1 | c
SHOW PARTITIONS p;
--> partition: string not null
--> k=1/s=c
--> k=1/s=d
--> k=2/s=a
--> k=3/s=a
CREATE TABLE dated (v INT, d DATE, c CHAR(2)) USING parquet PARTITIONED BY (d, c);
INSERT INTO dated PARTITION (d = DATE '2020-01-02', c = 'a') VALUES (1);
INSERT INTO dated PARTITION (d = '2020-1-2', c = 'abc') VALUES (1);
--> error: EXCEED_LIMIT_LENGTH
SELECT v, d, concat(c, '|') FROM dated WHERE c = 'a';
--> v: int | d: date | concat(c, |): string
--> 1 | 2020-01-02 | a |
