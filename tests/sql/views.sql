CREATE TABLE t (a INT, b STRING) USING parquet;
CREATE VIEW v (x COMMENT 'first', y) COMMENT 'both' TBLPROPERTIES ('k' = 'v') AS SELECT a, b FROM t;
CREATE TEMPORARY VIEW tv AS SELECT * FROM t;
INSERT INTO t VALUES (1, 'one'), (2, 'two');
SELECT * FROM v;
--> x: int | y: string
--> 1 | one
--> 2 | two
SELECT * FROM tv;
--> a: int | b: string
--> 1 | one
--> 2 | two
DESCRIBE v;
--> col_name: string not null | data_type: string not null | comment: string
--> x | int | first
--> y | string | NULL
SHOW TBLPROPERTIES v;
--> key: string not null | value: string not null
--> k | v
SELECT l.x, r.y FROM v l JOIN v r ON l.x + 1 = r.x;
--> x: int | y: string
--> 1 | two
SELECT default.v.x FROM v WHERE x IN (SELECT max(x) FROM v);
--> x: int
--> 2
CREATE VIEW constant AS SELECT 1 AS a, id FROM range(1);
SELECT * FROM constant;
--> a: int not null | id: bigint not null
--> 1 | 0
CREATE VIEW v AS SELECT 1 AS a;
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE VIEW IF NOT EXISTS v AS SELECT 1 AS a;
CREATE VIEW t AS SELECT 1 AS a;
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE OR REPLACE VIEW t AS SELECT 1 AS a;
--> error: EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE
CREATE VIEW IF NOT EXISTS t AS SELECT 1 AS a;
CREATE TABLE v (a INT);
--> error: TABLE_OR_VIEW_ALREADY_EXISTS
CREATE VIEW missing.v AS SELECT 1 AS a;
--> error: SCHEMA_NOT_FOUND
CREATE VIEW w (a) AS SELECT 1, 2;
--> error: CREATE_VIEW_COLUMN_ARITY_MISMATCH.TOO_MANY_DATA_COLUMNS
CREATE VIEW w (a, b) AS SELECT 1;
--> error: CREATE_VIEW_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS
CREATE VIEW w AS SELECT 1 AS a, 2 AS a;
--> error: COLUMN_ALREADY_EXISTS
CREATE VIEW w AS SELECT a + 1 FROM t;
--> error: CREATE_PERMANENT_VIEW_WITHOUT_ALIAS
CREATE VIEW w AS SELECT 1;
DROP VIEW IF EXISTS w;
CREATE VIEW w AS SELECT * FROM (SELECT a + 1 FROM t);
--> error: CREATE_PERMANENT_VIEW_WITHOUT_ALIAS
DROP VIEW IF EXISTS w;
CREATE VIEW w AS SELECT nothing FROM t;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION
CREATE VIEW same (p, q) AS SELECT a, a FROM t;
SELECT * FROM same;
--> p: int | q: int
--> 1 | 1
--> 2 | 2

-- A view that lasts may name only what lasts.
CREATE VIEW w AS SELECT * FROM tv;
--> error: INVALID_TEMP_OBJ_REFERENCE
CREATE VIEW w AS SELECT (SELECT max(a) FROM tv) AS a;
--> error: INVALID_TEMP_OBJ_REFERENCE
CREATE VIEW w AS WITH tv AS (SELECT 1 AS a) SELECT * FROM tv;
CREATE TEMPORARY VIEW t AS SELECT 9 AS a, 'nine' AS b;
SELECT * FROM v;
--> x: int | y: string
--> 1 | one
--> 2 | two
SELECT * FROM tv;
--> a: int | b: string
--> 1 | one
--> 2 | two
DROP VIEW t;
CREATE TEMPORARY VIEW t AS SELECT a + 1 AS a FROM t;
SELECT * FROM t;
--> a: int
--> 2
--> 3
DROP TABLE t;

-- Cycles.
CREATE VIEW above AS SELECT * FROM w;
CREATE OR REPLACE VIEW w AS SELECT * FROM above;
--> error: RECURSIVE_VIEW
CREATE OR REPLACE TEMPORARY VIEW tv AS SELECT * FROM tv;
--> error: RECURSIVE_VIEW
CREATE OR REPLACE VIEW w AS SELECT 2 AS a;
SELECT * FROM above;
--> a: int not null
--> 2
DROP VIEW w;
SELECT * FROM above;
--> error: TABLE_OR_VIEW_NOT_FOUND
DESCRIBE above;
--> col_name: string not null | data_type: string not null | comment: string
--> a | int | NULL
DROP VIEW above;

-- A view keeps its settings.
SET spark.sql.ansi.enabled=false;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | false
CREATE VIEW lenient AS SELECT CAST(b AS INT) AS n, hour(TIMESTAMP '2020-01-01 00:00:00Z') AS h FROM t;
RESET spark.sql.ansi.enabled;
SET TIME ZONE 'Asia/Tokyo';
--> key: string not null | value: string not null
--> spark.sql.session.timeZone | Asia/Tokyo
SELECT * FROM lenient;
--> n: int | h: int not null
--> NULL | 0
--> NULL | 0
SET TIME ZONE 'UTC';
--> key: string not null | value: string not null
--> spark.sql.session.timeZone | UTC
CREATE VIEW shouted AS SELECT A FROM T;
SET spark.sql.caseSensitive=true;
--> key: string not null | value: string not null
--> spark.sql.caseSensitive | true
SELECT * FROM shouted;
--> A: int
--> 1
--> 2
RESET spark.sql.caseSensitive;

-- The table under a view changes.
CREATE VIEW bound WITH SCHEMA BINDING AS SELECT * FROM t;
CREATE VIEW cast_back WITH SCHEMA COMPENSATION AS SELECT * FROM t;
CREATE VIEW retyped WITH SCHEMA TYPE EVOLUTION AS SELECT * FROM t;
CREATE VIEW evolved WITH SCHEMA EVOLUTION AS SELECT * FROM t;
DROP TABLE t;
CREATE TABLE t AS SELECT 'new' AS c, 'three' AS b, 3L AS a;
SELECT * FROM v;
--> x: int | y: string
--> 3 | three
SELECT * FROM tv;
--> error: CANNOT_UP_CAST_DATATYPE
SELECT * FROM bound;
--> error: CANNOT_UP_CAST_DATATYPE
SELECT * FROM cast_back;
--> a: int | b: string
--> 3 | three
SELECT * FROM retyped;
--> a: bigint | b: string
--> 3 | three
SELECT * FROM evolved;
--> c: string | b: string | a: bigint
--> new | three | 3
DROP TABLE t;
CREATE TABLE t AS SELECT 4Y AS a, 4 AS b;
SELECT * FROM bound;
--> a: int | b: string
--> 4 | 4
SELECT * FROM tv;
--> a: int | b: string
--> 4 | 4
DROP TABLE t;
CREATE TABLE t AS SELECT 5 AS a;
SELECT * FROM v;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION
CREATE TEMPORARY VIEW w WITH SCHEMA BINDING AS SELECT 1 AS a;
--> error: UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE
CREATE TEMPORARY VIEW w TBLPROPERTIES ('a' = 'b') AS SELECT 1 AS a;
--> error: _LEGACY_ERROR_TEMP_0035

-- Global temporary views.
CREATE GLOBAL TEMPORARY VIEW g AS SELECT a FROM t;
CREATE GLOBAL TEMP VIEW g AS SELECT 1;
--> error: TEMP_TABLE_OR_VIEW_ALREADY_EXISTS
CREATE GLOBAL TEMP VIEW global_temp.h AS SELECT 1;
--> error: TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS
SELECT g.a, global_temp.g.a FROM GLOBAL_TEMP.g;
--> a: int | a: int
--> 5 | 5
SELECT * FROM g;
--> error: TABLE_OR_VIEW_NOT_FOUND
SHOW TABLES IN global_temp;
--> namespace: string not null | tableName: string not null | isTemporary: boolean not null
-->  | tv | true
--> global_temp | g | true
CREATE VIEW w AS SELECT * FROM global_temp.g;
--> error: INVALID_TEMP_OBJ_REFERENCE
DROP VIEW g;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP VIEW global_temp.g;
DROP VIEW global_temp.g;
--> error: TABLE_OR_VIEW_NOT_FOUND

-- A temporary view of files that has no path is empty.
CREATE TEMPORARY VIEW empty (a INT) USING parquet;
SELECT * FROM empty;
--> a: int
