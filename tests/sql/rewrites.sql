CREATE TEMPORARY VIEW l AS VALUES (1, 1), (1, 2), (2, 0), (3, NULL), (NULL, 4), (5, 5) AS t(a, b);

CREATE TEMPORARY VIEW r AS VALUES (1, 1), (1, NULL), (3, 3), (4, 0), (NULL, 5) AS t(x, y);

-- As a value, IN over a subquery is never NULL. Where the answer is unknown, it is false.
SELECT a, a IN (SELECT x FROM r) AS found FROM l;
--> a: int | found: boolean
--> 1 | true
--> 1 | true
--> 2 | false
--> 3 | true
--> 5 | false
--> NULL | false

SELECT a, a IN (SELECT x FROM r WHERE x > 0) AS found FROM l;
--> a: int | found: boolean
--> 1 | true
--> 1 | true
--> 2 | false
--> 3 | true
--> 5 | false
--> NULL | false

SELECT a, a IN (SELECT x FROM r WHERE x > 9) AS found FROM l;
--> a: int | found: boolean
--> 1 | false
--> 1 | false
--> 2 | false
--> 3 | false
--> 5 | false
--> NULL | false

SELECT a, b, b IN (SELECT y FROM r WHERE x = a) AS found FROM l;
--> a: int | b: int | found: boolean
--> 1 | 1 | true
--> 1 | 2 | false
--> 2 | 0 | false
--> 3 | NULL | false
--> 5 | 5 | false
--> NULL | 4 | false

SELECT a, a NOT IN (SELECT x FROM r WHERE x > 0) AS absent FROM l;
--> a: int | absent: boolean
--> 1 | false
--> 1 | false
--> 2 | true
--> 3 | false
--> 5 | true
--> NULL | false

SELECT a, b FROM l WHERE (a IN (SELECT x FROM r WHERE x > 0)) = false;
--> a: int | b: int
--> 2 | 0
--> 5 | 5

SELECT a, b, b NOT IN (SELECT max(y) FROM r WHERE x = a) AS absent FROM l;
--> a: int | b: int | absent: boolean
--> 1 | 1 | false
--> 1 | 2 | true
--> 2 | 0 | false
--> 3 | NULL | false
--> 5 | 5 | false
--> NULL | 4 | false

-- Correlation that takes a domain join.
SELECT a, b, (SELECT count(*) FROM r WHERE x < a OR a IS NULL) AS n FROM l;
--> a: int | b: int | n: bigint
--> 1 | 1 | 0
--> 1 | 2 | 0
--> 2 | 0 | 2
--> 3 | NULL | 2
--> 5 | 5 | 4
--> NULL | 4 | 5

SELECT a, b FROM l WHERE b IN (SELECT count(*) FROM r WHERE x < a GROUP BY y);
--> a: int | b: int

SELECT a, b FROM l WHERE EXISTS (SELECT y FROM r WHERE x = a UNION ALL SELECT x FROM r WHERE y = b);
--> a: int | b: int
--> 1 | 1
--> 1 | 2
--> 2 | 0
--> 3 | NULL
--> 5 | 5

SELECT a, b, (SELECT max(n) FROM (SELECT count(*) AS n FROM r WHERE x = a)) AS n FROM l;
--> a: int | b: int | n: bigint
--> 1 | 1 | 2
--> 1 | 2 | 2
--> 2 | 0 | 0
--> 3 | NULL | 1
--> 5 | 5 | 0
--> NULL | 4 | 0

-- Subqueries in other places.
SELECT sum((SELECT max(y) FROM r WHERE x = a)) AS total FROM l;
--> total: bigint
--> 5

SELECT a, x FROM l LEFT JOIN r ON a = x AND EXISTS (SELECT 1 FROM l i WHERE i.b = r.y);
--> a: int | x: int
--> 1 | 1
--> 1 | 1
--> 2 | NULL
--> 3 | NULL
--> 5 | NULL
--> NULL | NULL

SELECT a, b FROM l WHERE 0 IN (SELECT count(*) FROM r WHERE x = a);
--> a: int | b: int
--> 2 | 0
--> 5 | 5
--> NULL | 4

-- Several lists of DISTINCT arguments.
SELECT count(DISTINCT a) AS i, sum(DISTINCT b) AS j, count(*) AS n, max(b) FILTER (WHERE a = 1) AS m FROM l;
--> i: bigint not null | j: bigint | n: bigint not null | m: int
--> 4 | 12 | 6 | 2

SELECT a, count(DISTINCT b) FILTER (WHERE b > 1) AS i, count(DISTINCT a, b) AS j FROM l GROUP BY a;
--> a: int | i: bigint not null | j: bigint not null
--> 1 | 1 | 2
--> 2 | 0 | 1
--> 3 | 0 | 0
--> 5 | 1 | 1
--> NULL | 1 | 0

SELECT count(DISTINCT a) AS i, count(DISTINCT b) AS j, count(*) AS n FROM l WHERE a > 9;
--> i: bigint not null | j: bigint not null | n: bigint not null
--> 0 | 0 | 0

-- No rewrite adds an error.
SELECT a FROM l WHERE b <> 0 AND 4 / b > 2;
--> a: int
--> 1

SELECT a, CASE WHEN a > 9 THEN 1 / 0 ELSE 1 END AS one FROM l WHERE b = 5;
--> a: int | one: double
--> 5 | 1.0

SELECT a FROM (SELECT a, b FROM l ORDER BY b DESC LIMIT 2) WHERE 5 / b = 1;
--> a: int
--> 5

-- Comparisons with a constant of a wider type.
SELECT a, a >= 1.5 AS i, a = 1.5 AS j, a < 5000000000 AS k, a IN (1.0, 2.5) AS m FROM l;
--> a: int | i: boolean | j: boolean | k: boolean | m: boolean
--> 1 | false | false | true | true
--> 1 | false | false | true | true
--> 2 | true | false | true | false
--> 3 | true | false | true | false
--> 5 | true | false | true | false
--> NULL | NULL | NULL | NULL | NULL

-- A grouping key inside an expression that can be simplified.
SELECT NOT (a > b) AS k, count(*) AS n FROM l GROUP BY a > b;
--> k: boolean | n: bigint not null
--> NULL | 2
--> false | 1
--> true | 3
