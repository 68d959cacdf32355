CREATE TEMP VIEW t(a, b) AS VALUES (1, 1), (1, 1), (2, NULL), (3, 5), (NULL, 2), (NULL, NULL), (4, 0);

CREATE TEMP VIEW u(x, y) AS VALUES (1, 1), (1, 3), (1, 3), (2, NULL), (3, 4), (3, 7), (NULL, 2), (9, 9);

CREATE TEMP VIEW v(z) AS VALUES (1), (3), (3), (NULL);

CREATE TEMP VIEW n(k, s, r, m) AS VALUES
  (1, named_struct('p', 1, 'q', 'a'), array(1, 3), map(1, 3)),
  (2, named_struct('p', 3, 'q', NULL), array(), map(2, 1)),
  (3, NULL, NULL, NULL);

-- LIMIT and OFFSET count the rows of each outer row.
SELECT a, (SELECT y FROM u WHERE x = a ORDER BY y DESC LIMIT 1) AS top FROM t;
--> a: int | top: int
--> 1 | 3
--> 1 | 3
--> 2 | NULL
--> 3 | 7
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT x FROM u WHERE y > b ORDER BY y, x LIMIT 1 OFFSET 1) AS second FROM t;
--> a: int | second: int
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | 9
--> 4 | NULL
--> NULL | 1
--> NULL | NULL

SELECT a, (SELECT sum(y) FROM (SELECT y FROM u WHERE x = a ORDER BY y OFFSET 1)) AS rest FROM t;
--> a: int | rest: bigint
--> 1 | 6
--> 1 | 6
--> 2 | NULL
--> 3 | 7
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT count(*) FROM (SELECT y FROM u WHERE x = a LIMIT 0)) AS none FROM t;
--> a: int | none: bigint
--> 1 | 0
--> 1 | 0
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, b FROM t WHERE b IN (SELECT y FROM u WHERE x <= a ORDER BY y NULLS LAST LIMIT 2);
--> a: int | b: int
--> 1 | 1
--> 1 | 1

SELECT a, b FROM t WHERE b NOT IN (SELECT y FROM u WHERE x = a ORDER BY y LIMIT 1);
--> a: int | b: int
--> 3 | 5
--> 4 | 0
--> NULL | 2
--> NULL | NULL

SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE x = a LIMIT 1 OFFSET 2);
--> a: int
--> 1
--> 1

SELECT a, (SELECT y FROM u WHERE x = a ORDER BY y LIMIT 2) AS two FROM t;
--> error: SCALAR_SUBQUERY_TOO_MANY_ROWS

SELECT a, (SELECT max(y) FROM (SELECT y FROM (SELECT y FROM u WHERE x >= a ORDER BY y DESC LIMIT 3) LIMIT 1)) AS m FROM t;
--> a: int | m: int
--> 1 | 9
--> 1 | 9
--> 2 | 9
--> 3 | 9
--> 4 | 9
--> NULL | NULL
--> NULL | NULL

-- Windows
SELECT a, (SELECT max(r) FROM (SELECT rank() OVER (ORDER BY y) AS r FROM u WHERE x = a)) AS r FROM t;
--> a: int | r: int
--> 1 | 2
--> 1 | 2
--> 2 | 1
--> 3 | 2
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT max(c) FROM (SELECT count(*) OVER (PARTITION BY x) AS c FROM u WHERE y > b)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 2
--> 1 | 2
--> 2 | NULL
--> 3 | 1
--> 4 | 3
--> NULL | 2
--> NULL | NULL

SELECT a, (SELECT max(c) FROM (SELECT x, count(*) OVER () AS c FROM u) WHERE x = a) AS c FROM t;
--> a: int | c: bigint
--> 1 | 8
--> 1 | 8
--> 2 | 8
--> 3 | 8
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT max(c) FROM (SELECT sum(y + a) OVER () AS c FROM u)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 36
--> 1 | 36
--> 2 | 43
--> 3 | 50
--> 4 | 57
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT max(c) FROM (SELECT sum(y) OVER (PARTITION BY a) AS c FROM u)) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

-- Set operations
SELECT a, (SELECT count(*) FROM (SELECT y FROM u WHERE x = a UNION ALL SELECT z FROM v WHERE z = a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 4
--> 1 | 4
--> 2 | 1
--> 3 | 4
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (SELECT count(*) FROM (SELECT y FROM u WHERE x = a UNION SELECT z FROM v)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 3
--> 3 | 5
--> 4 | 3
--> NULL | 3
--> NULL | 3

SELECT a, (SELECT count(*) FROM (SELECT y FROM u WHERE x <=> a INTERSECT ALL SELECT z FROM v WHERE z > b)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 2
--> 1 | 2
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (SELECT count(*) FROM (SELECT z FROM v EXCEPT SELECT y FROM u WHERE x = a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 1
--> 1 | 1
--> 2 | 2
--> 3 | 3
--> 4 | 3
--> NULL | 3
--> NULL | 3

SELECT a, (SELECT count(*) FROM (SELECT z FROM v EXCEPT ALL SELECT y FROM u WHERE y <= a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 3
--> 3 | 1
--> 4 | 1
--> NULL | 4
--> NULL | 4

-- Joins
SELECT a, (SELECT count(z) FROM u LEFT JOIN v ON z = x AND z = a) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 0
--> 3 | 4
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (SELECT count(*) FROM u RIGHT JOIN (SELECT z FROM v WHERE z = a) ON z = x) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 0
--> 3 | 4
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (SELECT count(*) FROM u LEFT ANTI JOIN v ON z = x AND y > b) AS c FROM t;
--> a: int | c: bigint
--> 1 | 4
--> 1 | 4
--> 2 | 8
--> 3 | 7
--> 4 | 3
--> NULL | 4
--> NULL | 8

SELECT a, (SELECT count(*) FROM (SELECT * FROM u WHERE x = a) FULL JOIN v ON z = x) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, x FROM t FULL JOIN u ON a = x AND EXISTS (SELECT 1 FROM v WHERE z = y) AND b NOT IN (SELECT z FROM v WHERE z > a);
--> a: int | x: int
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> NULL | 2
--> NULL | 3
--> NULL | 3
--> NULL | 9
--> NULL | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, x FROM t LEFT JOIN u ON a + x IN (SELECT z FROM v);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION

SELECT a, x FROM t JOIN u ON a IN (SELECT z FROM v WHERE z = y);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION

SELECT a, x FROM t JOIN u ON a = (SELECT max(z) FROM v WHERE z = y);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY

SELECT a, x FROM t LEFT JOIN u ON a = x AND (2 IN (SELECT z FROM v)) IS NULL;
--> a: int | x: int
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 2 | 2
--> 3 | 3
--> 3 | 3
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, x FROM t LEFT JOIN u ON a = x AND (b IN (SELECT z FROM v)) IS NULL;
--> a: int | x: int
--> 1 | NULL
--> 1 | NULL
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT c, x FROM (SELECT 2 AS c) LEFT JOIN u ON x = 3 AND (c NOT IN (SELECT z FROM v)) IS NULL;
--> c: int not null | x: int
--> 2 | 3
--> 2 | 3

-- An aggregate without keys has a row for each outer row, at any depth.
SELECT a, (SELECT sum(c) FROM (SELECT count(*) + 1 AS c FROM u WHERE x = a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 4
--> 1 | 4
--> 2 | 2
--> 3 | 3
--> 4 | 1
--> NULL | 1
--> NULL | 1

SELECT a, (SELECT count(*) FROM (SELECT count(*) AS c FROM u WHERE x = a) JOIN v ON z > c) AS c FROM t;
--> a: int | c: bigint
--> 1 | 0
--> 1 | 0
--> 2 | 2
--> 3 | 2
--> 4 | 3
--> NULL | 3
--> NULL | 3

SELECT a, (SELECT count(DISTINCT y) + count(DISTINCT x) FROM u WHERE y > a) AS c FROM t;
--> a: int | c: bigint
--> 1 | 8
--> 1 | 8
--> 2 | 7
--> 3 | 5
--> 4 | 4
--> NULL | 0
--> NULL | 0

SELECT a, (SELECT count(*) FROM u WHERE x = a GROUP BY x) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 1
--> 3 | 2
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT count(*) FROM u WHERE x = a GROUP BY y) AS c FROM t;
--> error: SCALAR_SUBQUERY_TOO_MANY_ROWS

-- Nested subqueries
SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE x = a AND y > (SELECT count(*) FROM v WHERE z < y));
--> a: int
--> 1
--> 1
--> 3

SELECT a, (SELECT count(*) FROM u WHERE a NOT IN (SELECT z FROM v WHERE z <= x)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 1
--> 1 | 1
--> 2 | 8
--> 3 | 5
--> 4 | 8
--> NULL | 1
--> NULL | 1

SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE EXISTS (SELECT 1 FROM v WHERE z = a));
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

-- Common table expressions and generators
SELECT a, (WITH w AS (SELECT y FROM u WHERE x = a) SELECT count(*) FROM w, w AS again) AS c FROM t;
--> a: int | c: bigint
--> 1 | 9
--> 1 | 9
--> 2 | 1
--> 3 | 4
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (WITH w AS (SELECT y FROM u WHERE x = a) SELECT count(*) FROM v LEFT JOIN w ON y = z) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, (SELECT sum(e) FROM (SELECT * FROM u WHERE x = a) LATERAL VIEW explode(array(x, y)) AS e) AS s FROM t;
--> a: int | s: bigint
--> 1 | 10
--> 1 | 10
--> 2 | 2
--> 3 | 17
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT sum(e) FROM u LATERAL VIEW explode(array(x, a)) AS e) AS s FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT a, (SELECT count(*) FROM (SELECT explode(array(x, y)) FROM u WHERE x = a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 6
--> 1 | 6
--> 2 | 2
--> 3 | 4
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT k, (SELECT sum(col) FROM explode(r)) AS s FROM n;
--> k: int not null | s: bigint
--> 1 | 4
--> 2 | NULL
--> 3 | NULL

SELECT k FROM n WHERE EXISTS (SELECT 1 FROM explode(r) WHERE col > k);
--> k: int not null
--> 1

SELECT k, (SELECT sum(key + value) FROM explode(m)) AS s FROM n;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE

SELECT a, (SELECT count(*) FROM (SELECT y FROM u WHERE x = a GROUP BY ROLLUP (y))) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, (SELECT count(*) FROM (SELECT x FROM u GROUP BY ROLLUP (x)) WHERE x <=> a) AS c FROM t;
--> a: int | c: bigint
--> 1 | 1
--> 1 | 1
--> 2 | 1
--> 3 | 1
--> 4 | 0
--> NULL | 2
--> NULL | 2

SELECT a, (SELECT count(*) FROM (SELECT * FROM u WHERE x = a) TABLESAMPLE (100 PERCENT)) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, (SELECT count(*) FROM (SELECT /*+ REPARTITION(2) */ * FROM u WHERE x = a DISTRIBUTE BY y)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 1
--> 3 | 2
--> 4 | 0
--> NULL | 0
--> NULL | 0

SELECT a, (WITH RECURSIVE w(i) AS (SELECT a UNION ALL SELECT i + 1 FROM w WHERE i < 3) SELECT count(*) FROM w) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, (SELECT count(*) FROM VALUES (a), (b)) AS c FROM t;
--> error: INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE

-- Outer columns of nested types
SELECT k, (SELECT count(*) FROM u WHERE x = s.p) AS c FROM n;
--> k: int not null | c: bigint
--> 1 | 3
--> 2 | 2
--> 3 | 0

SELECT k, (SELECT count(*) FROM u WHERE x < n.s.p) AS c FROM n;
--> k: int not null | c: bigint
--> 1 | 0
--> 2 | 4
--> 3 | 0

SELECT k, (SELECT count(*) FROM u WHERE array(x, y) <= r) AS c FROM n;
--> k: int not null | c: bigint
--> 1 | 4
--> 2 | 0
--> 3 | 0

SELECT k, (SELECT count(*) FROM u WHERE y < m[k]) AS c FROM n;
--> k: int not null | c: bigint
--> 1 | 2
--> 2 | 0
--> 3 | 0

SELECT k, (SELECT count(*) FROM u WHERE y < m[x]) AS c FROM n;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE

SELECT k FROM n WHERE EXISTS (SELECT 1 FROM u WHERE y = m[x]);
--> k: int not null
--> 1

-- Where a subquery may stand
SELECT a, count(*) AS c FROM t GROUP BY a HAVING count(*) > (SELECT count(*) FROM v WHERE z = a);
--> a: int | c: bigint not null
--> 1 | 2
--> 2 | 1
--> 4 | 1
--> NULL | 2

SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT 1 FROM v WHERE z = max(b));
--> a: int
--> 1

SELECT sum((SELECT count(*) FROM v WHERE z = a)) AS s FROM t;
--> s: bigint
--> 4

SELECT (SELECT count(*) FROM v WHERE z = a) AS c, count(*) AS d FROM t GROUP BY 1;
--> c: bigint | d: bigint not null
--> 0 | 4
--> 1 | 2
--> 2 | 1

SELECT count(*) AS c FROM t GROUP BY (SELECT count(*) FROM v WHERE z = a);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY

SELECT a, (SELECT count(*) FROM v WHERE z = a) AS c FROM t GROUP BY a;
--> error: SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION

SELECT a, max(b) IN (SELECT z FROM v) AS found FROM t GROUP BY a;
--> a: int | found: boolean
--> 1 | true
--> 2 | false
--> 3 | false
--> 4 | false
--> NULL | false

SELECT a, sum((SELECT count(*) FROM v WHERE z = a)) OVER (PARTITION BY b IN (SELECT z FROM v)) AS s FROM t;
--> a: int | s: bigint
--> 1 | 2
--> 1 | 2
--> 2 | 2
--> 3 | 2
--> 4 | 2
--> NULL | 2
--> NULL | 2

SELECT a FROM t ORDER BY (SELECT count(*) FROM v WHERE z = a), a;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY

SELECT a, explode(array((SELECT count(*) FROM v WHERE z = a))) AS e FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY

SELECT filter(r, e -> e IN (SELECT z FROM v)) AS f FROM n;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT filter(r, e -> e > (SELECT min(z) FROM v)) AS f FROM n;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT transform((SELECT array(max(z)) FROM v), e -> e + 1) AS f;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT * FROM VALUES ((SELECT max(z) FROM v)), (1) AS w(c);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.SCALAR_SUBQUERY_IN_VALUES

SELECT a FROM t WHERE a IN (SELECT x FROM u ORDER BY b);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT a, (SELECT max(x + a) FROM u) AS m FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.AGGREGATE_FUNCTION_MIXED_OUTER_LOCAL_REFERENCES

SELECT a, (SELECT max(x) + a FROM u) AS m FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT a FROM t WHERE a < (SELECT max(z) FROM v WHERE z < b + rand() * 0);
--> a: int

SELECT a, (SELECT count(*) FROM v WHERE z < a) AS c FROM (SELECT a FROM t WHERE rand() < 2);
--> a: int | c: bigint
--> 1 | 0
--> 1 | 0
--> 2 | 1
--> 3 | 1
--> 4 | 3
--> NULL | 0
--> NULL | 0

-- Copies of one subquery
SELECT a FROM t WHERE (SELECT count(*) FROM u WHERE x = a) BETWEEN 1 AND 2;
--> a: int
--> 2
--> 3

SELECT a, (SELECT max(y) FROM u WHERE x = a) AS m, m + 1 AS next, nullif((SELECT min(y) FROM u WHERE x < a), 1) AS low FROM t;
--> a: int | m: int | next: int | low: int
--> 1 | 3 | 4 | NULL
--> 1 | 3 | 4 | NULL
--> 2 | NULL | NULL | NULL
--> 3 | 7 | 8 | NULL
--> 4 | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL
--> NULL | NULL | NULL | NULL

SELECT CASE a IN (SELECT z FROM v) WHEN true THEN 1 WHEN false THEN 2 END AS c FROM t;
--> c: int
--> 1
--> 1
--> 1
--> NULL
--> NULL
--> NULL
--> NULL

SELECT a IN (SELECT z FROM v) AS found, count(*) AS c FROM t GROUP BY a IN (SELECT z FROM v) ORDER BY a IN (SELECT z FROM v);
--> found: boolean | c: bigint not null
--> false | 4
--> true | 3

SELECT a, (SELECT count(*) FROM v WHERE z < a) AS p, (SELECT count(*) FROM v WHERE z > a) AS q, (SELECT count(*) FROM v WHERE z <> b) AS r FROM t;
--> a: int | p: bigint | q: bigint | r: bigint
--> 1 | 0 | 2 | 2
--> 1 | 0 | 2 | 2
--> 2 | 1 | 2 | 0
--> 3 | 1 | 0 | 3
--> 4 | 3 | 0 | 3
--> NULL | 0 | 0 | 0
--> NULL | 0 | 0 | 3

-- Outer columns that a join pads or hides
SELECT a, (SELECT count(*) FROM v WHERE z < c OR c IS NULL) AS n FROM t LEFT JOIN (SELECT x, 2 AS c FROM u) ON x = a;
--> a: int | n: bigint
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 2 | 1
--> 3 | 1
--> 3 | 1
--> 4 | 4
--> NULL | 4
--> NULL | 4

SELECT a, (SELECT count(*) FROM v WHERE z < w.a) AS n FROM t FULL JOIN (SELECT 9 AS a) w USING (a);
--> a: int | n: bigint
--> 1 | 0
--> 1 | 0
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> 9 | 3
--> NULL | 0
--> NULL | 0

SELECT a, n FROM t FULL JOIN (SELECT 9 AS a) w USING (a), LATERAL (SELECT count(*) AS n FROM v WHERE z < w.a);
--> a: int | n: bigint not null
--> 1 | 0
--> 1 | 0
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> 9 | 3
--> NULL | 0
--> NULL | 0

SELECT t.a, n FROM t FULL JOIN (SELECT 9 AS a) w USING (a), LATERAL (SELECT b AS n);
--> a: int | n: int
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | 5
--> 4 | 0
--> NULL | 2
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT first(y) FROM (SELECT y FROM u WHERE x = a ORDER BY y DESC)) AS top FROM t;
--> a: int | top: int
--> 1 | 3
--> 1 | 3
--> 2 | NULL
--> 3 | 7
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT collect_list(y) FROM (SELECT y FROM u WHERE x = a ORDER BY y DESC LIMIT 2)) AS top FROM t;
--> a: int | top: array<int>
--> 1 | [3,3]
--> 1 | [3,3]
--> 2 | []
--> 3 | [7,4]
--> 4 | []
--> NULL | []
--> NULL | []

SELECT a FROM t WHERE (a, b) IN (SELECT x, x FROM u WHERE y >= b UNION ALL SELECT a, a);
--> a: int
--> 1
--> 1

SELECT a FROM t WHERE a IN (SELECT b) OR b NOT IN (SELECT a + 2);
--> a: int
--> 1
--> 1
--> 4

SELECT a FROM t WHERE EXISTS (SELECT /*+ BROADCAST(u) */ 1 FROM u WHERE x = a);
--> a: int
--> 1
--> 1
--> 2
--> 3

SELECT a FROM t WHERE EXISTS (SELECT /*+ REBALANCE */ 1 FROM u WHERE x = a);
--> a: int
--> 1
--> 1
--> 2
--> 3

SELECT a, (SELECT count(*) FROM (SELECT * FROM u WHERE x = a) UNPIVOT (w FOR k IN (x, y))) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT a, (SELECT one FROM (SELECT * FROM u WHERE x = a) PIVOT (count(*) FOR y IN (1 AS one))) AS c FROM t;
--> a: int | c: bigint
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT count(*) FROM u WHERE exists(array(x, y), e -> e = a)) AS c FROM t;
--> a: int | c: bigint
--> 1 | 3
--> 1 | 3
--> 2 | 2
--> 3 | 4
--> 4 | 1
--> NULL | 0
--> NULL | 0

SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u GROUP BY x HAVING max(y) > a + 5);
--> a: int
--> 1
--> 1
--> 2
--> 3

SELECT a, EXISTS (SELECT 1 FROM u WHERE x = max(b)) AS e FROM t GROUP BY a;
--> error: INVALID_WHERE_CONDITION

SELECT a FROM t WHERE EXISTS (SELECT 1 FROM u WHERE x = max(b));
--> error: INVALID_WHERE_CONDITION

SELECT a FROM t GROUP BY a HAVING (SELECT count(*) FROM u WHERE x < max(b)) > 0;
--> a: int
--> 3
--> NULL

SELECT a FROM t GROUP BY a HAVING EXISTS (SELECT 1 FROM u WHERE x = b);
--> error: MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT

SELECT a FROM t ORDER BY (SELECT max(z) FROM v), a LIMIT 2;
--> a: int
--> NULL
--> NULL

SELECT a FROM t LIMIT (SELECT 1);
--> error: INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE

SELECT a FROM t WHERE a IN (SELECT z FROM v LIMIT b);
--> error: INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE

SELECT sum(a) OVER (ORDER BY (SELECT 1)) AS s FROM t;
--> s: bigint
--> 11
--> 11
--> 11
--> 11
--> 11
--> 11
--> 11

SELECT (SELECT (SELECT a) FROM (SELECT a + 1 AS a)) AS c FROM t;
--> c: int
--> 2
--> 2
--> 3
--> 4
--> 5
--> NULL
--> NULL

-- Settings
SET spark.sql.optimizer.scalarSubqueryUseSingleJoin = false;
--> key: string not null | value: string not null
--> spark.sql.optimizer.scalarSubqueryUseSingleJoin | false

SELECT a, (SELECT y FROM u WHERE x = a) AS y FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY

SELECT a, (SELECT x FROM u WHERE x = a GROUP BY x) AS x FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY

SELECT a, (SELECT count(*) FROM u WHERE x = a GROUP BY y) AS c FROM t;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.NON_CORRELATED_COLUMNS_IN_GROUP_BY

SELECT a, (SELECT count(*) FROM u WHERE x = a AND y = 3 GROUP BY x, y) AS c FROM t;
--> a: int | c: bigint
--> 1 | 2
--> 1 | 2
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT count(*) FROM u WHERE x + 1 = a GROUP BY x + 1 HAVING count(*) > 1) AS c FROM t;
--> a: int | c: bigint
--> 1 | NULL
--> 1 | NULL
--> 2 | 3
--> 3 | NULL
--> 4 | 2
--> NULL | NULL
--> NULL | NULL

SELECT a, (SELECT y FROM u WHERE x = a ORDER BY y LIMIT 1) AS y FROM t;
--> a: int | y: int
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | 4
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SET spark.sql.optimizer.pullOutNestedDataOuterRefExpressions.enabled = false;
--> key: string not null | value: string not null
--> spark.sql.optimizer.pullOutNestedDataOuterRefExpressions.enabled | false

SELECT k, (SELECT count(*) FROM u WHERE y < m[k]) AS c FROM n;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE

SELECT k, (SELECT count(*) FROM u WHERE y = m[k]) AS c FROM n;
--> k: int not null | c: bigint
--> 1 | 2
--> 2 | 1
--> 3 | 0
