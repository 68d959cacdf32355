CREATE TEMP VIEW t(a, b) AS VALUES (1, 1), (1, 1), (2, NULL), (3, 5), (NULL, 2), (NULL, NULL), (4, 0);

CREATE TEMP VIEW u(x, y) AS VALUES (1, 1), (1, 3), (1, 3), (2, NULL), (3, 4), (3, 7), (NULL, 2), (9, 9);

CREATE TEMP VIEW v(z) AS VALUES (1), (3), (3), (NULL);

CREATE TEMP VIEW n(k, s, r, m) AS VALUES
  (1, named_struct('p', 1, 'q', 'a'), array(1, 3), map(1, 3)),
  (2, named_struct('p', 3, 'q', NULL), array(), map(2, 1)),
  (3, NULL, NULL, NULL);

SELECT * FROM t, LATERAL (SELECT a, a + b AS total);
--> a: int | b: int | a: int | total: int
--> 1 | 1 | 1 | 2
--> 1 | 1 | 1 | 2
--> 2 | NULL | 2 | NULL
--> 3 | 5 | 3 | 8
--> 4 | 0 | 4 | 4
--> NULL | 2 | NULL | NULL
--> NULL | NULL | NULL | NULL

SELECT * FROM t, LATERAL (SELECT t.*);
--> a: int | b: int | a: int | b: int
--> 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1
--> 2 | NULL | 2 | NULL
--> 3 | 5 | 3 | 5
--> 4 | 0 | 4 | 0
--> NULL | 2 | NULL | 2
--> NULL | NULL | NULL | NULL

SELECT k, p FROM n, LATERAL (SELECT s.*);
--> k: int not null | p: int
--> 1 | 1
--> 2 | 3
--> 3 | NULL

SELECT a, (SELECT t.* FROM v) AS w FROM (SELECT a FROM t) t WHERE false;
--> a: int | w: int

SELECT a FROM t WHERE EXISTS (SELECT t.* FROM v WHERE z = a);
--> error: CANNOT_RESOLVE_STAR_EXPAND

SELECT * FROM t LEFT JOIN LATERAL (SELECT a + b AS total, 1 AS one WHERE b > 0) ON total < 5;
--> a: int | b: int | total: int | one: int
--> 1 | 1 | 2 | 1
--> 1 | 1 | 2 | 1
--> 2 | NULL | NULL | NULL
--> 3 | 5 | NULL | NULL
--> 4 | 0 | NULL | NULL
--> NULL | 2 | NULL | NULL
--> NULL | NULL | NULL | NULL

SELECT * FROM t, LATERAL (SELECT y FROM u WHERE x = a);
--> a: int | b: int | y: int
--> 1 | 1 | 1
--> 1 | 1 | 1
--> 1 | 1 | 3
--> 1 | 1 | 3
--> 1 | 1 | 3
--> 1 | 1 | 3
--> 2 | NULL | NULL
--> 3 | 5 | 4
--> 3 | 5 | 7

SELECT * FROM t LEFT JOIN LATERAL (SELECT y, 1 AS one FROM u WHERE x = a) ON y > b;
--> a: int | b: int | y: int | one: int
--> 1 | 1 | 3 | 1
--> 1 | 1 | 3 | 1
--> 1 | 1 | 3 | 1
--> 1 | 1 | 3 | 1
--> 2 | NULL | NULL | NULL
--> 3 | 5 | 7 | 1
--> 4 | 0 | NULL | NULL
--> NULL | 2 | NULL | NULL
--> NULL | NULL | NULL | NULL

SELECT * FROM t CROSS JOIN LATERAL (SELECT z + b AS total FROM v WHERE z < a);
--> a: int | b: int | total: int
--> 2 | NULL | NULL
--> 3 | 5 | 6
--> 4 | 0 | 1
--> 4 | 0 | 3
--> 4 | 0 | 3

SELECT * FROM t, LATERAL (SELECT count(*) AS c, max(y) AS m FROM u WHERE x = a);
--> a: int | b: int | c: bigint not null | m: int
--> 1 | 1 | 3 | 3
--> 1 | 1 | 3 | 3
--> 2 | NULL | 1 | NULL
--> 3 | 5 | 2 | 7
--> 4 | 0 | 0 | NULL
--> NULL | 2 | 0 | NULL
--> NULL | NULL | 0 | NULL

SELECT * FROM t LEFT JOIN LATERAL (SELECT count(*) AS c FROM u WHERE x > a HAVING c < 3) ON c <> b;
--> a: int | b: int | c: bigint
--> 1 | 1 | NULL
--> 1 | 1 | NULL
--> 2 | NULL | NULL
--> 3 | 5 | 1
--> 4 | 0 | 1
--> NULL | 2 | 0
--> NULL | NULL | NULL

SELECT * FROM t LEFT JOIN LATERAL (SELECT y, count(*) AS c FROM u WHERE x = a GROUP BY y);
--> a: int | b: int | y: int | c: bigint
--> 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1
--> 1 | 1 | 3 | 2
--> 1 | 1 | 3 | 2
--> 2 | NULL | NULL | 1
--> 3 | 5 | 4 | 1
--> 3 | 5 | 7 | 1
--> 4 | 0 | NULL | NULL
--> NULL | 2 | NULL | NULL
--> NULL | NULL | NULL | NULL

SELECT * FROM t, LATERAL (SELECT y FROM u WHERE x >= a ORDER BY y DESC LIMIT 2);
--> a: int | b: int | y: int
--> 1 | 1 | 7
--> 1 | 1 | 7
--> 1 | 1 | 9
--> 1 | 1 | 9
--> 2 | NULL | 7
--> 2 | NULL | 9
--> 3 | 5 | 7
--> 3 | 5 | 9
--> 4 | 0 | 9

SELECT * FROM t, LATERAL (SELECT DISTINCT y FROM u WHERE x = a UNION ALL SELECT b);
--> a: int | b: int | y: int
--> 1 | 1 | 1
--> 1 | 1 | 1
--> 1 | 1 | 1
--> 1 | 1 | 1
--> 1 | 1 | 3
--> 1 | 1 | 3
--> 2 | NULL | NULL
--> 2 | NULL | NULL
--> 3 | 5 | 4
--> 3 | 5 | 5
--> 3 | 5 | 7
--> 4 | 0 | 0
--> NULL | 2 | 2
--> NULL | NULL | NULL

SELECT * FROM t, LATERAL (SELECT a + 1 AS c) l, LATERAL (SELECT z FROM v WHERE z = l.c);
--> a: int | b: int | c: int | z: int
--> 2 | NULL | 3 | 3
--> 2 | NULL | 3 | 3

SELECT * FROM t, LATERAL (SELECT * FROM (SELECT y FROM u WHERE x = a), LATERAL (SELECT count(*) AS c FROM v WHERE z = y));
--> a: int | b: int | y: int | c: bigint not null
--> 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1
--> 1 | 1 | 3 | 2
--> 1 | 1 | 3 | 2
--> 1 | 1 | 3 | 2
--> 1 | 1 | 3 | 2
--> 2 | NULL | NULL | 0
--> 3 | 5 | 4 | 0
--> 3 | 5 | 7 | 0

SELECT a, (SELECT sum(c) FROM u, LATERAL (SELECT count(*) AS c FROM v WHERE z < y) WHERE x = a) AS s FROM t;
--> a: int | s: bigint
--> 1 | 2
--> 1 | 2
--> 2 | 0
--> 3 | 6
--> 4 | NULL
--> NULL | NULL
--> NULL | NULL

SELECT * FROM t JOIN LATERAL (SELECT z FROM v) ON z = a;
--> a: int | b: int | z: int
--> 1 | 1 | 1
--> 1 | 1 | 1
--> 3 | 5 | 3
--> 3 | 5 | 3

SELECT * FROM t, LATERAL (SELECT t.a + z FROM v WHERE z = 1) WHERE a = 3;
--> a: int | b: int | (outer(t.a) + z): int
--> 3 | 5 | 4

-- Table functions
SELECT k, e FROM n, LATERAL explode(r) AS g(e);
--> k: int not null | e: int not null
--> 1 | 1
--> 1 | 3

SELECT k, e FROM n LEFT JOIN LATERAL explode(r) AS g(e) ON true;
--> k: int not null | e: int
--> 1 | 1
--> 1 | 3
--> 2 | NULL
--> 3 | NULL

SELECT k, e FROM n LEFT JOIN LATERAL explode(r) AS g(e) ON e > k;
--> k: int not null | e: int
--> 1 | 3
--> 2 | NULL
--> 3 | NULL

SELECT k, key, value FROM n, LATERAL explode(m);
--> k: int not null | key: int not null | value: int not null
--> 1 | 1 | 3
--> 2 | 2 | 1

SELECT k, key, value FROM n LEFT JOIN LATERAL explode_outer(m) ON key = 1;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_REFERENCE_DATA_TYPE

SELECT k, d FROM n, LATERAL (SELECT col * k AS d FROM explode(r) WHERE col > k);
--> k: int not null | d: int not null
--> 1 | 3

SELECT k, d FROM n LEFT JOIN LATERAL (SELECT coalesce(col, 0) AS d FROM explode(r)) ON true;
--> k: int not null | d: int
--> 1 | 1
--> 1 | 3
--> 2 | NULL
--> 3 | NULL

SELECT k, w FROM n, LATERAL (SELECT m AS w);
--> k: int not null | w: map<int,int>
--> 1 | {1:3}
--> 2 | {2:1}
--> 3 | NULL

SELECT k, id FROM n, LATERAL range(2);
--> k: int not null | id: bigint not null
--> 1 | 0
--> 1 | 1
--> 2 | 0
--> 2 | 1
--> 3 | 0
--> 3 | 1

SELECT k, id FROM n, LATERAL range(k);
--> error: NON_FOLDABLE_ARGUMENT

-- What is refused
SELECT * FROM t, LATERAL (SELECT a + rand() AS w);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.NON_DETERMINISTIC_LATERAL_SUBQUERIES

SELECT count(*) AS c FROM (SELECT 1 AS a), LATERAL (SELECT a + rand() AS w);
--> c: bigint not null
--> 1

SELECT * FROM t JOIN LATERAL (SELECT a AS w) ON w > rand();
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.LATERAL_JOIN_CONDITION_NON_DETERMINISTIC

SELECT * FROM t JOIN LATERAL (SELECT a) ON a = 1;
--> error: AMBIGUOUS_REFERENCE

SELECT * FROM t JOIN LATERAL (SELECT a AS w) ON w = missing;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * FROM t JOIN LATERAL (SELECT a AS w) ON w IN (SELECT z FROM v);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_IN_EXISTS_SUBQUERY

SELECT * FROM t JOIN LATERAL (SELECT a AS w) ON w = (SELECT max(z) FROM v);
--> a: int | b: int | w: int
--> 3 | 5 | 3

SELECT * FROM t, LATERAL (SELECT max(a) AS w);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT * FROM t, LATERAL (SELECT * FROM u, LATERAL (SELECT a + x));
--> error: UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

SELECT * FROM t, LATERAL (SELECT * FROM u JOIN LATERAL (SELECT x AS w) ON w = a);
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT * FROM t JOIN u ON a = x, LATERAL (SELECT a FROM v, v);
--> a: int | b: int | x: int | y: int | a: int
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 1 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 1 | 1 | 1 | 3 | 1
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 2 | NULL | 2 | NULL | 2
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 4 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
--> 3 | 5 | 3 | 7 | 3
