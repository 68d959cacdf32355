CREATE TEMPORARY VIEW edges AS VALUES (1, 2), (1, 3), (2, 4), (3, 4), (4, 5) AS t(source, target);

WITH RECURSIVE walk(node, path) AS (
  SELECT 1, '1' UNION ALL
  SELECT target, path || '>' || target FROM walk JOIN edges ON node = source)
SELECT * FROM walk;
--> node: int not null | path: string
--> 1 | 1
--> 2 | 1>2
--> 3 | 1>3
--> 4 | 1>2>4
--> 4 | 1>3>4
--> 5 | 1>2>4>5
--> 5 | 1>3>4>5

WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i % 10 < 2)
SELECT a.i, b.i FROM n a JOIN n b ON a.i + 9 = b.i;
--> i: int | i: int
--> 1 | 10
--> 2 | 11

WITH RECURSIVE n(i) AS (SELECT 1 WHERE false UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n;
--> count(1): bigint not null
--> 0

WITH RECURSIVE n(i, j) AS (SELECT id, id FROM range(1, 2) UNION ALL SELECT i + 1, CAST(NULL AS INT) FROM n WHERE j IS NOT NULL)
SELECT * FROM n;
--> i: bigint | j: bigint
--> 1 | 1
--> 2 | NULL

-- Each level sees only the level before it, in a subquery too.
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT (SELECT i + 1 FROM n WHERE i < 3)) SELECT * FROM n LIMIT 5;
--> i: int
--> 1
--> 2
--> 3
--> NULL
--> NULL

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT DISTINCT target FROM edges WHERE source IN (SELECT i FROM n))
SELECT * FROM n;
--> i: int not null
--> 1
--> 2
--> 3
--> 4
--> 5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL (WITH m AS (SELECT i + 1 AS i FROM n) SELECT a.i FROM m a JOIN m b USING (i) WHERE i < 4))
SELECT * FROM n;
--> i: int
--> 1
--> 2
--> 3

WITH RECURSIVE
  a(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM a WHERE i < 3),
  b(j) AS (SELECT 0 UNION ALL SELECT j + i FROM b, a WHERE j < 2)
SELECT j, count(*) FROM b GROUP BY j;
--> j: int | count(1): bigint not null
--> 0 | 1
--> 1 | 1
--> 2 | 2
--> 3 | 2
--> 4 | 1

WITH RECURSIVE o(i) AS (SELECT 1 UNION ALL (
  WITH RECURSIVE m(j) AS (SELECT 10 UNION ALL SELECT j + 10 FROM m WHERE j < 20)
  SELECT i + j FROM o, m WHERE i < 20))
SELECT * FROM o;
--> i: int
--> 1
--> 11
--> 21
--> 21
--> 31

-- LIMIT ends an endless recursion.
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i * 2 FROM n LIMIT 3;
--> (i * 2): int
--> 2
--> 4
--> 6

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n LIMIT 2 OFFSET 3;
--> i: int
--> 4
--> 5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n;
--> error: RECURSION_LEVEL_LIMIT_EXCEEDED

WITH RECURSIVE n(i) MAX RECURSION LEVEL 3 AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n;
--> i: int
--> 1
--> 2
--> 3

WITH RECURSIVE n(i) MAX RECURSION LEVEL 3 AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT * FROM n;
--> error: RECURSION_LEVEL_LIMIT_EXCEEDED

WITH RECURSIVE n(i) MAX RECURSION LEVEL 3 AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n LIMIT 4;
--> error: RECURSION_LEVEL_LIMIT_EXCEEDED

WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT * FROM n;
--> error: UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE

WITH RECURSIVE n(i) AS (SELECT i FROM n UNION ALL SELECT 1) SELECT * FROM n;
--> error: INVALID_RECURSIVE_CTE

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT max(i) FROM n) SELECT * FROM n;
--> error: INVALID_RECURSIVE_REFERENCE.PLACE

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM edges LEFT JOIN n ON i = source) SELECT * FROM n;
--> error: INVALID_RECURSIVE_REFERENCE.PLACE

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1L FROM n WHERE i < 3) SELECT * FROM n;
--> error: CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE

SET spark.sql.cteRecursionRowLimit = 4;
--> key: string not null | value: string not null
--> spark.sql.cteRecursionRowLimit | 4

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT * FROM n;
--> i: int
--> 1
--> 2
--> 3

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 4) SELECT * FROM n;
--> error: RECURSION_ROW_LIMIT_EXCEEDED

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n;
--> error: RECURSION_ROW_LIMIT_EXCEEDED

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n LIMIT ALL;
--> i: int
--> 1
--> 2
--> 3
--> 4
--> 5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n WHERE i > 4 LIMIT ALL;
--> i: int
--> 5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT max(i) FROM n LIMIT ALL;
--> max(i): int
--> 5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT * FROM n LIMIT 6;
--> i: int
--> 1
--> 2
--> 3
--> 4
--> 5
--> 6

RESET spark.sql.cteRecursionRowLimit;

-- Each level draws anew.
WITH RECURSIVE t(n, r) AS (SELECT 1, rand() UNION ALL SELECT n + 1, rand() FROM t WHERE n < 20) SELECT count(DISTINCT r) AS draws FROM t;
--> draws: bigint not null
--> 20
