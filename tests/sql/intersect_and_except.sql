CREATE TEMPORARY VIEW l AS VALUES (1, 'a'), (1, 'a'), (1, 'a'), (2, 'b'), (2, 'b'), (3, NULL), (3, NULL), (NULL, NULL) AS t(k, v);

CREATE TEMPORARY VIEW r AS VALUES (1L, 'a'), (2L, 'b'), (2L, 'b'), (2L, 'b'), (3L, NULL), (4L, 'd') AS t(x, y);

SELECT * FROM l INTERSECT SELECT * FROM r;
--> k: bigint not null | v: string
--> 1 | a
--> 2 | b
--> 3 | NULL

SELECT * FROM l INTERSECT ALL SELECT * FROM r;
--> k: bigint not null | v: string
--> 1 | a
--> 2 | b
--> 2 | b
--> 3 | NULL

SELECT * FROM l EXCEPT SELECT * FROM r;
--> k: bigint | v: string
--> NULL | NULL

SELECT * FROM l EXCEPT ALL SELECT * FROM r;
--> k: bigint | v: string
--> 1 | a
--> 1 | a
--> 3 | NULL
--> NULL | NULL

SELECT * FROM r MINUS ALL SELECT * FROM l;
--> x: bigint not null | y: string
--> 2 | b
--> 4 | d

SELECT * FROM l INTERSECT ALL SELECT * FROM l;
--> k: int | v: string
--> 1 | a
--> 1 | a
--> 1 | a
--> 2 | b
--> 2 | b
--> 3 | NULL
--> 3 | NULL
--> NULL | NULL

SELECT * FROM l EXCEPT ALL SELECT * FROM l;
--> k: int | v: string

-- INTERSECT binds more tightly than the others.
SELECT k FROM l EXCEPT SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT x FROM r;
--> k: bigint
--> 2
--> 2
--> 3
--> NULL

-- A column that stands twice is compared twice.
SELECT k, k FROM l INTERSECT VALUES (1, 1), (2, 3);
--> k: int not null | k: int not null
--> 1 | 1

-- Both sides filter one table, and the condition is NULL for some rows.
SELECT * FROM l EXCEPT SELECT * FROM l WHERE v = 'a';
--> k: int | v: string
--> 2 | b
--> 3 | NULL
--> NULL | NULL

SELECT k FROM l WHERE k > 1 EXCEPT SELECT k FROM l WHERE v = 'b';
--> k: int
--> 3

SELECT count(*) FROM (SELECT id % 2 FROM range(10000) EXCEPT ALL SELECT id % 3 FROM range(3000));
--> count(1): bigint not null
--> 8000

VALUES (0.0D), (double('NaN')), (1.5D) INTERSECT VALUES (double('NaN')), (-0.0D);
--> col1: double
--> 0.0
--> NaN

VALUES (array(1, NULL)), (array(2)) INTERSECT ALL VALUES (array(1, NULL));
--> col1: array<int> not null
--> [1,null]

SELECT k FROM l INTERSECT SELECT x, y FROM r;
--> error: NUM_COLUMNS_MISMATCH

SELECT k FROM l EXCEPT ALL SELECT array(x) FROM r;
--> error: INCOMPATIBLE_COLUMN_TYPE

SELECT map(1, 2) INTERSECT SELECT map(1, 2);
--> error: UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE

SET spark.sql.crossJoin.enabled = false;
--> key: string not null | value: string not null
--> spark.sql.crossJoin.enabled | false

SELECT count(*) FROM l, r;
--> error: _LEGACY_ERROR_TEMP_1211

SELECT count(*) FROM l LEFT JOIN r ON k > 1;
--> error: _LEGACY_ERROR_TEMP_1211

-- The filter must have become the condition of the join (default plan only).
SELECT count(*) FROM l, r WHERE k < x;
--> count(1): bigint not null
--> 21

SELECT count(*) FROM l CROSS JOIN r;
--> count(1): bigint not null
--> 48
