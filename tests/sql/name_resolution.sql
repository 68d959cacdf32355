CREATE TEMPORARY VIEW t AS VALUES (1, 2), (1, 3), (2, 1) t(a, b);

SELECT a FROM t GROUP BY a HAVING max(b) > 0 ORDER BY sum(b);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT count(*) FROM t GROUP BY a + 1 HAVING max(b) > 0 ORDER BY a + 1;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a, sum(b) FROM t GROUP BY a HAVING max(b) > 0 ORDER BY sum(b);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT DISTINCT a, sum(b) FROM t GROUP BY a ORDER BY sum(b);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT DISTINCT a + 1 FROM t ORDER BY a + 1;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a, rank() OVER (ORDER BY a) FROM t GROUP BY a ORDER BY sum(b);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a FROM t ORDER BY max(b);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT a FROM t ORDER BY count(*);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT sum(b) FROM t ORDER BY a;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a AS x FROM t WHERE x > 1;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a FROM t GROUP BY a HAVING b > 0;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT 1, `1` + 1;
--> 1: int not null | (lateralAliasReference(1) + 1): int not null
--> 1 | 2

SELECT 1 AS current_date, current_date = 1;
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT a FROM t GROUP BY ALL ORDER BY ALL;
--> a: int not null
--> 1
--> 2

SELECT * FROM t a JOIN t b USING (a) ORDER BY b.a, 2, 3;
--> a: int not null | b: int not null | b: int not null
--> 1 | 2 | 2
--> 1 | 2 | 3
--> 1 | 3 | 2
--> 1 | 3 | 3
--> 2 | 1 | 1

SELECT * FROM t NATURAL JOIN (SELECT 1 AS z);
--> a: int not null | b: int not null | z: int not null
--> 1 | 2 | 1
--> 1 | 3 | 1
--> 2 | 1 | 1

SELECT * FROM t x LEFT SEMI JOIN t y USING (a) WHERE y.a = 1;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

WITH c AS (SELECT 1), C AS (SELECT 2) SELECT * FROM c;
--> 2: int not null
--> 2

SELECT * FROM t JOIN t u ON rand() > 2;
--> error: INVALID_NON_DETERMINISTIC_EXPRESSIONS

SELECT DISTINCT map(1, 2);
--> error: UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE

SELECT a FROM t UNION SELECT map(1, 2);
--> error: INCOMPATIBLE_COLUMN_TYPE

SELECT * FROM (SELECT a, a FROM t) ORDER BY a;
--> a: int not null | a: int not null
--> 1 | 1
--> 1 | 1
--> 2 | 2

SELECT named_struct('a', 1) AS s UNION ALL SELECT named_struct('b', 1L);
--> error: INCOMPATIBLE_COLUMN_TYPE

SELECT array(named_struct('a', 1)) AS s INTERSECT SELECT array(named_struct('b', 1));
--> error: INCOMPATIBLE_COLUMN_TYPE
