CREATE TEMPORARY VIEW l AS VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (NULL, 50) AS t(k, a);

CREATE TEMPORARY VIEW r AS VALUES (2, 20), (2, 25), (3, 30), (4, 40), (NULL, 50) AS t(k, b);

CREATE TEMPORARY VIEW nothing AS SELECT * FROM r WHERE b < 0;

-- NULL keys match nothing.
SELECT * FROM l INNER JOIN r ON l.k = r.k;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30

SELECT * FROM l LEFT JOIN r ON l.k = r.k;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30
--> NULL | 50 | NULL | NULL

SELECT * FROM l RIGHT JOIN r ON l.k = r.k;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k = r.k;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30
--> NULL | 50 | NULL | NULL
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k;
--> k: int | a: int
--> 2 | 20
--> 2 | 21
--> 3 | NULL

SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k;
--> k: int | a: int
--> 1 | 10
--> NULL | 50

-- A residual condition decides about matches, and not about the rows of the result.
SELECT * FROM l INNER JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25

SELECT * FROM l LEFT JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l RIGHT JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25
--> NULL | NULL | 2 | 20
--> NULL | NULL | 3 | 30
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL
--> NULL | NULL | 2 | 20
--> NULL | NULL | 3 | 30
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int
--> 2 | 20
--> 2 | 21

SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k AND a < b;
--> k: int | a: int
--> 1 | 10
--> 3 | NULL
--> NULL | 50

-- No equal keys.
SELECT * FROM l INNER JOIN r ON a > b;
--> k: int | a: int | k: int | b: int not null
--> 2 | 21 | 2 | 20
--> NULL | 50 | 2 | 20
--> NULL | 50 | 2 | 25
--> NULL | 50 | 3 | 30
--> NULL | 50 | 4 | 40

SELECT * FROM l LEFT JOIN r ON a > b;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | NULL | NULL
--> 2 | 21 | 2 | 20
--> 3 | NULL | NULL | NULL
--> NULL | 50 | 2 | 20
--> NULL | 50 | 2 | 25
--> NULL | 50 | 3 | 30
--> NULL | 50 | 4 | 40

SELECT * FROM l RIGHT JOIN r ON a > b;
--> k: int | a: int | k: int | b: int not null
--> 2 | 21 | 2 | 20
--> NULL | 50 | 2 | 20
--> NULL | 50 | 2 | 25
--> NULL | 50 | 3 | 30
--> NULL | 50 | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON a > b;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | NULL | NULL
--> 2 | 21 | 2 | 20
--> 3 | NULL | NULL | NULL
--> NULL | 50 | 2 | 20
--> NULL | 50 | 2 | 25
--> NULL | 50 | 3 | 30
--> NULL | 50 | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l LEFT SEMI JOIN r ON a > b;
--> k: int | a: int
--> 2 | 21
--> NULL | 50

SELECT * FROM l LEFT ANTI JOIN r ON a > b;
--> k: int | a: int
--> 1 | 10
--> 2 | 20
--> 3 | NULL

-- One side is empty.
SELECT * FROM l INNER JOIN nothing n ON l.k = n.k;
--> k: int | a: int | k: int | b: int not null

SELECT * FROM l LEFT JOIN nothing n ON l.k = n.k;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | NULL | NULL
--> 2 | 21 | NULL | NULL
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l RIGHT JOIN nothing n ON l.k = n.k;
--> k: int | a: int | k: int | b: int not null

SELECT * FROM l FULL JOIN nothing n ON l.k = n.k;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | NULL | NULL
--> 2 | 21 | NULL | NULL
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l LEFT SEMI JOIN nothing n ON l.k = n.k;
--> k: int | a: int

SELECT * FROM l LEFT ANTI JOIN nothing n ON l.k = n.k;
--> k: int | a: int
--> 1 | 10
--> 2 | 20
--> 2 | 21
--> 3 | NULL
--> NULL | 50

SELECT * FROM nothing n FULL JOIN l ON l.k = n.k;
--> k: int | b: int | k: int | a: int
--> NULL | NULL | 1 | 10
--> NULL | NULL | 2 | 20
--> NULL | NULL | 2 | 21
--> NULL | NULL | 3 | NULL
--> NULL | NULL | NULL | 50

-- A condition on one side alone.
SELECT * FROM l LEFT JOIN r ON l.k = r.k AND a = 20;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | NULL | NULL
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k AND b = 25;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l FULL JOIN r ON l.k = r.k AND a = 20 AND b = 25;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 25
--> 2 | 21 | NULL | NULL
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | NULL
--> NULL | NULL | 2 | 20
--> NULL | NULL | 3 | 30
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k AND a = 20;
--> k: int | a: int
--> 1 | 10
--> 2 | 21
--> 3 | NULL
--> NULL | 50

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b > 20;
--> k: int | a: int | k: int | b: int
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b IS NULL;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> NULL | 50 | NULL | NULL

SELECT * FROM l FULL JOIN r ON l.k = r.k WHERE coalesce(a, 0) < 15;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 3 | NULL | 3 | 30
--> NULL | NULL | 4 | 40
--> NULL | NULL | NULL | 50

-- Keys of other shapes.
SELECT * FROM l JOIN r ON l.k <=> r.k;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30
--> NULL | 50 | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k <=> r.k AND a = b;
--> k: int | a: int | k: int | b: int
--> 1 | 10 | NULL | NULL
--> 2 | 20 | 2 | 20
--> 2 | 21 | NULL | NULL
--> 3 | NULL | NULL | NULL
--> NULL | 50 | NULL | 50
--> NULL | NULL | 2 | 25
--> NULL | NULL | 3 | 30
--> NULL | NULL | 4 | 40

SELECT * FROM l JOIN r ON l.k + 1 = CAST(r.k AS BIGINT);
--> k: int | a: int | k: int | b: int not null
--> 1 | 10 | 2 | 20
--> 1 | 10 | 2 | 25
--> 2 | 20 | 3 | 30
--> 2 | 21 | 3 | 30
--> 3 | NULL | 4 | 40

SELECT * FROM l JOIN r ON l.k = r.k OR a = b;
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30
--> NULL | 50 | NULL | 50

SELECT * FROM l JOIN r ON CAST(l.k AS STRING) || ' is a long key' = CAST(r.k AS STRING) || ' is a long key';
--> k: int | a: int | k: int | b: int not null
--> 2 | 20 | 2 | 20
--> 2 | 20 | 2 | 25
--> 2 | 21 | 2 | 20
--> 2 | 21 | 2 | 25
--> 3 | NULL | 3 | 30

SELECT * FROM VALUES (1.50), (2.00) x(d) JOIN VALUES (1.5), (2.5) y(e) ON d = e;
--> d: decimal(3,2) not null | e: decimal(2,1) not null
--> 1.50 | 1.5

SELECT count(*) FROM VALUES (0D), (double('NaN')) x(d) JOIN VALUES (-0D), (double('NaN')) y(e) ON d = e;
--> count(1): bigint not null
--> 2

-- USING and NATURAL.
SELECT * FROM l JOIN r USING (k);
--> k: int | a: int | b: int not null
--> 2 | 20 | 20
--> 2 | 20 | 25
--> 2 | 21 | 20
--> 2 | 21 | 25
--> 3 | NULL | 30

SELECT * FROM l RIGHT JOIN r USING (k);
--> k: int | a: int | b: int not null
--> 2 | 20 | 20
--> 2 | 20 | 25
--> 2 | 21 | 20
--> 2 | 21 | 25
--> 3 | NULL | 30
--> 4 | NULL | 40
--> NULL | NULL | 50

SELECT * FROM l FULL JOIN r USING (k);
--> k: int | a: int | b: int
--> 1 | 10 | NULL
--> 2 | 20 | 20
--> 2 | 20 | 25
--> 2 | 21 | 20
--> 2 | 21 | 25
--> 3 | NULL | 30
--> 4 | NULL | 40
--> NULL | 50 | NULL
--> NULL | NULL | 50

SELECT k, l.k, r.k FROM l FULL JOIN r USING (k);
--> k: int | k: int | k: int
--> 1 | 1 | NULL
--> 2 | 2 | 2
--> 2 | 2 | 2
--> 2 | 2 | 2
--> 2 | 2 | 2
--> 3 | 3 | 3
--> 4 | NULL | 4
--> NULL | NULL | NULL
--> NULL | NULL | NULL

SELECT * FROM l NATURAL LEFT JOIN r;
--> k: int | a: int | b: int
--> 1 | 10 | NULL
--> 2 | 20 | 20
--> 2 | 20 | 25
--> 2 | 21 | 20
--> 2 | 21 | 25
--> 3 | NULL | 30
--> NULL | 50 | NULL

SELECT * FROM l JOIN r USING (a);
--> error: UNRESOLVED_USING_COLUMN_FOR_JOIN

-- Cross joins, self-joins and several joins.
SELECT count(*), sum(a * b) FROM l CROSS JOIN r;
--> count(1): bigint not null | sum((a * b)): bigint
--> 25 | 16665

SELECT x.a, y.a FROM l x, l y WHERE x.k = y.k AND x.a < y.a;
--> a: int | a: int
--> 20 | 21

SELECT x.a, r.b, y.a FROM l x, l y, r WHERE x.k = r.k AND y.a = r.b;
--> a: int | b: int not null | a: int
--> 20 | 20 | 20
--> 21 | 20 | 20

SELECT l.a, r.b, id FROM l LEFT JOIN (r JOIN range(3) ON r.k = id) ON l.k = r.k;
--> a: int | b: int | id: bigint
--> 10 | NULL | NULL
--> 20 | 20 | 2
--> 20 | 25 | 2
--> 21 | 20 | 2
--> 21 | 25 | 2
--> 50 | NULL | NULL
--> NULL | NULL | NULL

SELECT k FROM l JOIN r ON l.k = r.k;
--> error: AMBIGUOUS_REFERENCE

-- More rows than a vector holds.
-- Too many pairs for a nested loop (default plan only).
SELECT count(*), sum(x.id), sum(y.id) FROM range(50000) x JOIN range(0, 90000, 3) y ON x.id = y.id;
--> count(1): bigint not null | sum(id): bigint | sum(id): bigint
--> 16667 | 416658333 | 416658333

-- Too many pairs for a nested loop (default plan only).
SELECT count(*), count(x.id), count(y.id) FROM range(9000) x FULL JOIN range(4000, 20000) y ON x.id = y.id AND x.id % 2 = 0;
--> count(1): bigint not null | count(id): bigint not null | count(id): bigint not null
--> 22500 | 9000 | 16000

SELECT count(*), sum(y.id) FROM range(3) x JOIN range(15000) y ON x.id = y.id % 3;
--> count(1): bigint not null | sum(id): bigint
--> 15000 | 112492500

SELECT count(*), count(x.id), count(y.id) FROM range(5000) x FULL JOIN range(4900, 5200) y ON x.id = y.id AND x.id % 2 = 0;
--> count(1): bigint not null | count(id): bigint not null | count(id): bigint not null
--> 5250 | 5000 | 300

-- Each left row is settled by its first matches, however many candidates it has.
-- Too many pairs for a nested loop (default plan only).
SELECT count(*) FROM range(20000) AS a
LEFT SEMI JOIN range(300000) AS b ON a.id % 2 = b.id % 2 AND a.id <> b.id;
--> count(1): bigint not null
--> 20000

-- A runtime filter that reaches only some of the inputs invents no group and no unmatched row.
SELECT k, share FROM (
  SELECT k, 10 DIV sum(v) AS share FROM (
    SELECT id AS k, 0 AS v FROM range(2, 9)
    UNION ALL SELECT station_id, 1 FROM parquet.`examples/data/stations.parquet`)
  GROUP BY k)
JOIN VALUES (3), (5) AS wanted(k) USING (k);
--> k: bigint | share: bigint
--> 3 | 10
--> 5 | 10

SELECT k, share FROM (
  SELECT k, 10 DIV (SELECT count(*) FROM parquet.`examples/data/stations.parquet` WHERE station_id = k) AS share
  FROM VALUES (2), (3), (4), (5), (6), (7), (8) AS keys(k))
JOIN VALUES (3), (5) AS wanted(k) USING (k);
--> k: int not null | share: bigint
--> 3 | 10
--> 5 | 10
