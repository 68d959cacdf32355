-- Features that meet in one query.

CREATE TEMP VIEW t AS SELECT * FROM VALUES (1, 1, 10), (1, 2, 20), (2, 1, 30), (2, NULL, 40), (NULL, 3, NULL) AS t(a, b, c);

CREATE TEMP VIEW u AS SELECT * FROM VALUES (1, 'x'), (2, 'y'), (2, 'z'), (4, NULL) AS u(a, d);

CREATE TEMP VIEW n AS SELECT * FROM VALUES (1, array(1, 2), named_struct('x', 1, 'y', 'p'), map('k', 1)), (2, array(1, 2), named_struct('x', 1, 'y', 'p'), map('k', 2, 'l', 3)), (3, array(), named_struct('x', NULL, 'y', 'q'), map()), (4, NULL, NULL, NULL), (5, array(NULL, 3), named_struct('x', 2, 'y', NULL), map('k', 1)) AS n(id, xs, s, m);

-- A column that the first input of a set operation repeats is not ambiguous.
SELECT a FROM (SELECT a, a FROM t UNION SELECT b, c FROM t);
--> a: int
--> 1
--> 1
--> 1
--> 2
--> 2
--> 3
--> NULL
--> NULL

WITH w AS (SELECT a, a FROM t UNION ALL SELECT b, c FROM t) SELECT max(x.a), max(y.a) FROM w x, w y;
--> max(a): int | max(a): int
--> 3 | 3

SELECT a FROM (SELECT a, a FROM t INTERSECT SELECT a, b FROM t);
--> a: int
--> 1

SELECT a, a FROM t WHERE c = 10 UNION ALL SELECT 0, 9 ORDER BY a;
--> a: int | a: int
--> 0 | 9
--> 1 | 1

SELECT a FROM (SELECT a, b AS a FROM t UNION SELECT b, c FROM t);
--> error: AMBIGUOUS_REFERENCE

SELECT a FROM (SELECT a, a FROM t UNION ALL SELECT 1.5, 2.5);
--> error: AMBIGUOUS_REFERENCE

-- The columns that USING hides stay within reach above generators and samples.
SELECT u.a, explode(array(0, t.a)) FROM t JOIN u USING (a) WHERE c = 10;
--> a: int not null | col: int
--> 1 | 0
--> 1 | 1

SELECT * FROM t FULL JOIN u USING (a) LATERAL VIEW explode(array(u.a)) z AS e WHERE t.a IS NULL;
--> a: int | b: int | c: int | d: string | e: int
--> 4 | NULL | NULL | NULL | 4
--> NULL | 3 | NULL | NULL | NULL

SELECT count(u.a) FROM (t JOIN u USING (a)) TABLESAMPLE (100 PERCENT);
--> count(a): bigint not null
--> 6

SELECT u.*, t.* FROM t JOIN u USING (a) LATERAL VIEW explode(array(1)) z WHERE c = 10;
--> a: int not null | d: string | a: int | b: int | c: int
--> 1 | x | 1 | 1 | 10

-- An argument that its function reads twice is drawn once.
SELECT count(*) FROM range(2000) WHERE nullif(int(rand() * 2), 0) = 0;
--> count(1): bigint not null
--> 0

SELECT max(k), min(k) FROM (SELECT nullif(int(rand() * 2), 0) AS k FROM range(2000));
--> max(k): int | min(k): int
--> 1 | 1

SELECT count(*) FROM t WHERE rand() BETWEEN 0 AND 1 AND nullif(rand(), 2) < 1;
--> count(1): bigint not null
--> 5

-- An alias is a key beside a session.
SELECT a AS k, session_window.start, count(*) FROM t GROUP BY k, session_window(timestamp_seconds(c), '15 seconds');
--> k: int | start: timestamp | count(1): bigint not null
--> 1 | 1970-01-01 00:00:10 | 2
--> 2 | 1970-01-01 00:00:30 | 2

-- A named window reaches into FROM, but not into a subquery expression.
SELECT (SELECT max(a) OVER w FROM u LIMIT 1) FROM t WINDOW w AS ();
--> error: MISSING_WINDOW_SPECIFICATION

SELECT * FROM (SELECT max(a) OVER w m FROM u) WINDOW w AS ();
--> m: int
--> 4
--> 4
--> 4
--> 4

SELECT * FROM t, LATERAL (SELECT max(a) OVER w m FROM u LIMIT 1) WHERE c = 10 WINDOW w AS ();
--> error: MISSING_WINDOW_SPECIFICATION

-- Grouping sets with windows, aliases, subqueries and nested keys.
SELECT a, b, sum(c), rank() OVER (PARTITION BY grouping(a) + grouping(b) ORDER BY sum(c)) r FROM t GROUP BY ROLLUP(a, b);
--> a: int | b: int | sum(c): bigint | r: int not null
--> 1 | 1 | 10 | 2
--> 1 | 2 | 20 | 3
--> 1 | NULL | 30 | 2
--> 2 | 1 | 30 | 4
--> 2 | NULL | 40 | 5
--> 2 | NULL | 70 | 3
--> NULL | 3 | NULL | 1
--> NULL | NULL | 100 | 1
--> NULL | NULL | NULL | 1

SELECT a, sum(c) s, s + 1 s1, rank() OVER (ORDER BY sum(c)) FROM t GROUP BY ROLLUP(a);
--> a: int | s: bigint | s1: bigint | RANK() OVER (ORDER BY sum(c) ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null
--> 1 | 30 | 31 | 2
--> 2 | 70 | 71 | 3
--> NULL | 100 | 101 | 4
--> NULL | NULL | NULL | 1

SELECT a, count(DISTINCT b), count(DISTINCT c) FILTER (WHERE b > 1), sum(a) FROM t GROUP BY CUBE(a);
--> a: int | count(DISTINCT b): bigint not null | count(DISTINCT c) FILTER (WHERE (b > 1)): bigint not null | sum(a): bigint
--> 1 | 2 | 1 | 2
--> 2 | 1 | 0 | 4
--> NULL | 1 | 0 | NULL
--> NULL | 3 | 1 | 6

SELECT a, count(*) FROM t GROUP BY ROLLUP(a) HAVING a IN (SELECT a FROM u) OR grouping(a) = 1;
--> a: int | count(1): bigint not null
--> 1 | 2
--> 2 | 2
--> NULL | 5

SELECT s.x, xs, count(*) FROM n GROUP BY ROLLUP(s.x, xs);
--> x: int | xs: array<int> | count(1): bigint not null
--> 1 | NULL | 2
--> 1 | [1,2] | 2
--> 2 | NULL | 1
--> 2 | [null,3] | 1
--> NULL | NULL | 1
--> NULL | NULL | 2
--> NULL | NULL | 5
--> NULL | [] | 1

-- Nested values as keys.
SELECT xs, s FROM n INTERSECT ALL SELECT xs, s FROM n WHERE id > 1;
--> xs: array<int> | s: struct<x:int,y:string>
--> NULL | NULL
--> [1,2] | {"x":1,"y":"p"}
--> [] | {"x":null,"y":"q"}
--> [null,3] | {"x":2,"y":null}

SELECT l.id, r.id FROM n l FULL JOIN n r ON l.s <=> r.s AND l.xs = r.xs AND l.id < r.id;
--> id: int | id: int
--> 1 | 2
--> 2 | NULL
--> 3 | NULL
--> 4 | NULL
--> 5 | NULL
--> NULL | 1
--> NULL | 3
--> NULL | 4
--> NULL | 5

SELECT s, l.id, r.id FROM n l FULL JOIN n r USING (s);
--> s: struct<x:int,y:string> | id: int | id: int
--> NULL | 4 | NULL
--> NULL | NULL | 4
--> {"x":1,"y":"p"} | 1 | 1
--> {"x":1,"y":"p"} | 1 | 2
--> {"x":1,"y":"p"} | 2 | 1
--> {"x":1,"y":"p"} | 2 | 2
--> {"x":2,"y":null} | 5 | 5
--> {"x":null,"y":"q"} | 3 | 3

SELECT id, rank() OVER (ORDER BY xs DESC), count(*) OVER (PARTITION BY s), max(s) OVER (ORDER BY id ROWS 1 PRECEDING), lag(m, 1, map('d', 0)) OVER (ORDER BY id) FROM n;
--> id: int not null | RANK() OVER (ORDER BY xs DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null | count(1) OVER (PARTITION BY s ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint not null | max(s) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW): struct<x:int,y:string> | lag(m, 1, map(d, 0)) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING): map<string,int>
--> 1 | 1 | 2 | {"x":1,"y":"p"} | {"d":0}
--> 2 | 1 | 2 | {"x":1,"y":"p"} | {"k":1}
--> 3 | 4 | 1 | {"x":1,"y":"p"} | {"k":2,"l":3}
--> 4 | 5 | 1 | {"x":null,"y":"q"} | {}
--> 5 | 3 | 1 | {"x":2,"y":null} | NULL

SELECT id, s IN (SELECT s FROM n WHERE id IN (1, 3)), xs NOT IN (SELECT xs FROM n WHERE id = 5) FROM n;
--> id: int not null | (s IN (listquery())): boolean | (NOT (xs IN (listquery()))): boolean
--> 1 | true | true
--> 2 | true | true
--> 3 | true | true
--> 4 | false | false
--> 5 | false | false

SELECT id, (SELECT count(*) FROM n r WHERE r.s = l.s AND r.xs >= l.xs) FROM n l;
--> id: int not null | scalarsubquery(s, xs): bigint
--> 1 | 2
--> 2 | 2
--> 3 | 1
--> 4 | 0
--> 5 | 1

-- Recursion with generators and USING.
WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT explode(array(i + 1, i + 2)) FROM r WHERE i < 3) SELECT i, count(*) FROM r GROUP BY ROLLUP(i);
--> i: int | count(1): bigint not null
--> 1 | 1
--> 2 | 1
--> 3 | 2
--> 4 | 1
--> NULL | 5

WITH RECURSIVE r(a) AS (SELECT 1 UNION ALL SELECT a + 1 FROM r JOIN u USING (a)) SELECT * FROM r x JOIN r y USING (a);
--> a: int
--> 1
--> 2
--> 3
--> 3
--> 3
--> 3
