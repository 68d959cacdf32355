-- What a query says twice may be computed once. Here that meets the other operators.
CREATE TABLE sales USING parquet PARTITIONED BY (day) AS
SELECT id AS amount, nullif(id % 6, 5) AS item, id % 4 AS day FROM range(60);

CREATE TABLE days USING parquet AS SELECT id AS day, id % 2 AS shift, id + 1 AS next FROM range(4);

CREATE TEMP VIEW by_item AS SELECT item, sum(amount) AS s FROM sales GROUP BY item;

-- A shared CTE inside and outside a recursion.
WITH RECURSIVE totals AS (SELECT day, sum(amount) AS s FROM sales GROUP BY day),
  running(day, s) AS (
    SELECT day, s FROM totals WHERE day = 0
    UNION ALL SELECT t.day, r.s + t.s FROM running r JOIN totals t ON t.day = r.day + 1)
SELECT day, r.s, t.s FROM running r JOIN totals t USING (day);
--> day: bigint | s: bigint | s: bigint
--> 0 | 420 | 420
--> 1 | 855 | 435
--> 2 | 1305 | 450
--> 3 | 1770 | 465

WITH RECURSIVE totals AS (SELECT day, count(*) AS n FROM sales GROUP BY day),
  steps(i) AS (
    SELECT 0L UNION ALL
    SELECT i + (SELECT min(n) FROM totals) FROM steps WHERE i < (SELECT sum(n) FROM totals))
SELECT i, (SELECT min(n) FROM totals) AS step FROM steps;
--> i: bigint | step: bigint
--> 0 | 15
--> 15 | 15
--> 30 | 15
--> 45 | 15
--> 60 | 15

WITH RECURSIVE totals AS (SELECT day, count(*) AS n FROM sales GROUP BY day),
  pairs AS (SELECT a.day, max(b.day) AS next FROM totals a JOIN totals b ON b.day = a.day + 1 GROUP BY a.day),
  walk(day) AS (SELECT min(day) FROM pairs UNION ALL SELECT next FROM walk JOIN pairs USING (day))
SELECT a.day, b.day FROM walk a JOIN walk b ON a.day + 1 = b.day;
--> day: bigint | day: bigint
--> 0 | 1
--> 1 | 2
--> 2 | 3

-- A recursion whose anchor is empty.
WITH RECURSIVE totals AS (SELECT day, count(*) AS n FROM sales GROUP BY day),
  walk(day) AS (
    SELECT day FROM totals WHERE n < 0 UNION ALL SELECT day + 1 FROM walk JOIN totals USING (day))
SELECT day FROM walk UNION ALL SELECT max(day) FROM totals;
--> day: bigint
--> 3

-- One subquery, and one exchange, before, in and after a recursion.
WITH RECURSIVE steps(i) AS (
  SELECT (SELECT max(day) FROM days)
  UNION ALL SELECT i + (SELECT max(day) FROM days) FROM steps WHERE i < 3 * (SELECT max(day) FROM days))
SELECT i - (SELECT max(day) FROM days) AS i FROM steps;
--> i: bigint
--> 0
--> 3
--> 6

WITH RECURSIVE walk(item, s) AS (
  SELECT item, s FROM by_item WHERE item IS NOT NULL AND s < 280
  UNION ALL SELECT b.item, w.s + b.s FROM walk w JOIN by_item b ON b.item = w.item + 1)
SELECT w.item, w.s, b.s FROM walk w JOIN by_item b ON w.item = b.item;
--> item: bigint | s: bigint | s: bigint
--> 0 | 270 | 270
--> 1 | 550 | 280
--> 2 | 840 | 290
--> 3 | 1140 | 300
--> 4 | 1450 | 310

WITH RECURSIVE walk(day) AS (
  SELECT 0L UNION ALL
  SELECT b.day FROM walk w JOIN days a ON w.day = a.day JOIN days b ON a.next = b.day)
SELECT w.day, d.shift FROM days d JOIN walk w ON w.day = d.day;
--> day: bigint | shift: bigint
--> 0 | 0
--> 1 | 1
--> 2 | 0
--> 3 | 1

-- Two recursions that differ only in their anchors.
WITH RECURSIVE
  x(n) AS (SELECT 0L UNION ALL SELECT /*+ BROADCAST(x) */ next FROM x JOIN days ON n = day),
  y(n) AS (SELECT 2L UNION ALL SELECT /*+ BROADCAST(y) */ next FROM y JOIN days ON n = day)
SELECT n, 'x' AS origin FROM x UNION ALL SELECT n, 'y' FROM y;
--> n: bigint | origin: string not null
--> 0 | x
--> 1 | x
--> 2 | x
--> 2 | y
--> 3 | x
--> 3 | y
--> 4 | x
--> 4 | y

-- One pruned join in the anchor and in the recursion.
WITH RECURSIVE walk(n) AS (
  SELECT min(amount) FROM sales s JOIN days d ON s.day = d.day WHERE d.shift = 1
  UNION ALL
  SELECT amount FROM sales s JOIN days d ON s.day = d.day JOIN walk ON amount = n + 14 WHERE d.shift = 1)
SELECT * FROM walk;
--> n: bigint
--> 1
--> 15
--> 29
--> 43
--> 57

-- A recursion inside a shared CTE, and inside another recursion.
WITH RECURSIVE walk(day) AS (SELECT 0L UNION ALL SELECT day + 2 FROM walk WHERE day < 4),
  totals AS (SELECT day, sum(amount) AS s FROM sales JOIN walk USING (day) GROUP BY day)
SELECT a.day, b.day, b.s - a.s FROM totals a, totals b;
--> day: bigint | day: bigint | (s - s): bigint
--> 0 | 0 | 0
--> 0 | 2 | 30
--> 2 | 0 | -30
--> 2 | 2 | 0

WITH RECURSIVE totals AS (SELECT day, count(*) AS n FROM sales GROUP BY day),
  inside(day) AS (SELECT 0L UNION ALL SELECT day + 1 FROM inside JOIN totals USING (day)),
  outside(day) AS (SELECT max(day) FROM totals UNION ALL SELECT day - 1 FROM outside JOIN inside USING (day))
SELECT * FROM outside;
--> day: bigint
--> -1
--> 0
--> 1
--> 2
--> 3

-- Merge joins and windows over a reused exchange.
SELECT /*+ MERGE(a, b) */ a.item, b.s FROM by_item a FULL JOIN by_item b ON a.item = b.item;
--> item: bigint | s: bigint
--> 0 | 270
--> 1 | 280
--> 2 | 290
--> 3 | 300
--> 4 | 310
--> NULL | 320
--> NULL | NULL

SELECT /*+ MERGE(a, b, c) */ count(*), sum(a.amount * b.amount - c.amount)
FROM sales a JOIN sales b ON a.item = b.item JOIN sales c ON a.item = c.item;
--> count(1): bigint not null | sum(((amount * amount) - amount)): bigint
--> 5000 | 4070000

WITH ranked AS (SELECT item, amount, row_number() OVER (PARTITION BY item ORDER BY amount) AS r FROM sales),
  reversed AS (SELECT item, amount, row_number() OVER (PARTITION BY item ORDER BY amount DESC) AS r FROM sales)
SELECT item, a.amount, b.amount FROM ranked a JOIN reversed b USING (item, r) WHERE r = 2;
--> item: bigint | amount: bigint | amount: bigint
--> 0 | 6 | 48
--> 1 | 7 | 49
--> 2 | 8 | 50
--> 3 | 9 | 51
--> 4 | 10 | 52

SELECT item, rank() OVER (ORDER BY s) AS r FROM by_item
UNION ALL SELECT item, -rank() OVER (ORDER BY s DESC) FROM by_item;
--> item: bigint | r: int not null
--> 0 | -6
--> 0 | 1
--> 1 | -5
--> 1 | 2
--> 2 | -4
--> 2 | 3
--> 3 | -3
--> 3 | 4
--> 4 | -2
--> 4 | 5
--> NULL | -1
--> NULL | 6

WITH totals AS (SELECT day, item, sum(amount) AS s FROM sales GROUP BY day, item),
  shares AS (SELECT day, item, s, sum(s) OVER (PARTITION BY day) AS whole FROM totals)
SELECT /*+ MERGE(a, b) */ a.item, a.whole, b.whole FROM shares a JOIN shares b ON a.item = b.item
WHERE a.day = 0 AND b.day = 2 AND a.item < 3 AND b.item < 3;
--> item: bigint | whole: bigint | whole: bigint
--> 0 | 420 | 450
--> 2 | 420 | 450

-- One consumer stops early, and the other needs every row.
WITH totals AS (SELECT amount, count(*) AS n FROM sales GROUP BY amount)
SELECT count(*) FROM (FROM totals LIMIT 2) UNION ALL SELECT sum(n) FROM totals;
--> count(1): bigint
--> 2
--> 60

SELECT count(*) FROM (SELECT /*+ REPARTITION(3, item) */ * FROM sales LIMIT 2)
UNION ALL SELECT count(amount + day + coalesce(item, 0)) FROM (SELECT /*+ REPARTITION(3, item) */ * FROM sales);
--> count(1): bigint not null
--> 2
--> 60

-- A shared CTE keeps its partitions and its order.
WITH parts AS (SELECT id, spark_partition_id() AS p FROM range(0, 6, 1, 3))
SELECT a.id, a.p, b.p FROM parts a JOIN parts b ON a.id + 1 = b.id;
--> id: bigint not null | p: int not null | p: int not null
--> 0 | 0 | 0
--> 1 | 0 | 1
--> 2 | 1 | 1
--> 3 | 1 | 2
--> 4 | 2 | 2

WITH top AS (SELECT item, sum(amount) AS s FROM sales GROUP BY item ORDER BY s DESC LIMIT 3)
SELECT item FROM top WHERE item < 4 UNION ALL SELECT item FROM top WHERE item = 0;
--> item: bigint
--> 3

-- Seeded draws are the same for each reference, whatever it filters.
WITH drawn AS (SELECT id, round(rand(7), 4) AS r FROM range(0, 10, 1, 2))
SELECT id, r FROM drawn WHERE id = 3 UNION ALL SELECT id, r FROM drawn WHERE id = 8;
--> id: bigint not null | r: double
--> 3 | 0.6631
--> 8 | 0.4313

WITH drawn AS (SELECT id FROM range(0, 40, 1, 2) WHERE rand(3) < 0.3)
SELECT a.id, b.id FROM drawn a JOIN drawn b ON a.id + 1 = b.id WHERE a.id > 4 AND b.id > 4;
--> id: bigint not null | id: bigint not null
--> 21 | 22
--> 38 | 39

WITH picked AS (SELECT id FROM (FROM range(0, 40, 1, 2)) TABLESAMPLE (30 PERCENT) REPEATABLE (5))
SELECT id FROM picked WHERE id < 9 UNION ALL SELECT id FROM picked WHERE id > 30;
--> id: bigint not null
--> 0
--> 1
--> 31
--> 36
--> 38
--> 5
--> 6
--> 8

WITH picked AS (SELECT amount, count(*) AS n FROM sales TABLESAMPLE (50 PERCENT) GROUP BY amount)
SELECT count(*) FROM picked a FULL JOIN picked b USING (amount) WHERE a.n IS NULL OR b.n IS NULL;
--> count(1): bigint not null
--> 0

WITH picked AS (SELECT id FROM (FROM range(200)) TABLESAMPLE (50 PERCENT))
FROM picked EXCEPT FROM picked;
--> id: bigint not null

-- Shared CTEs in correlated subqueries and in views.
WITH totals AS (SELECT day, item, sum(amount) AS s FROM sales GROUP BY day, item)
SELECT day, item FROM totals t
WHERE s = (SELECT max(s) FROM totals WHERE day = t.day) AND NOT EXISTS (SELECT 1 FROM totals WHERE day > t.day + 2);
--> day: bigint | item: bigint
--> 1 | 3
--> 2 | 4
--> 3 | NULL

WITH totals AS (SELECT day, item, sum(amount) AS s FROM sales GROUP BY day, item)
SELECT t.day, u.s FROM totals t, LATERAL (SELECT s FROM totals WHERE day > t.day ORDER BY s LIMIT 1) u WHERE t.item < 2;
--> day: bigint | s: bigint
--> 0 | 125
--> 1 | 130
--> 2 | 135

CREATE TEMP VIEW growth AS
WITH totals AS (SELECT day, sum(amount) AS s FROM sales GROUP BY day)
SELECT a.day, b.s - a.s AS gain FROM totals a JOIN totals b ON a.day + 1 = b.day;

SELECT x.day, y.day, x.gain FROM growth x JOIN growth y ON x.day < y.day WHERE x.gain = (SELECT max(gain) FROM growth);
--> day: bigint | day: bigint | gain: bigint
--> 0 | 1 | 15
--> 0 | 2 | 15
--> 1 | 2 | 15

-- Writing a query that shares.
CREATE TABLE gains USING parquet PARTITIONED BY (day) AS
WITH totals AS (SELECT day, sum(amount) AS s FROM sales GROUP BY day)
SELECT b.s - a.s AS gain, a.day FROM totals a JOIN totals b ON a.day + 1 = b.day;

INSERT INTO gains
WITH totals AS (SELECT day, sum(gain) AS s FROM gains GROUP BY day)
SELECT s + (SELECT sum(s) FROM totals), day FROM totals WHERE day > 0;

WITH totals AS (SELECT day, count(*) AS n FROM sales GROUP BY day)
INSERT INTO gains PARTITION (day = 9) SELECT max(n) FROM totals UNION ALL SELECT sum(n) FROM totals;

SELECT * FROM gains;
--> gain: bigint | day: bigint
--> 15 | 0
--> 15 | 1
--> 15 | 2
--> 15 | 9
--> 60 | 1
--> 60 | 2
--> 60 | 9

INSERT OVERWRITE gains
WITH drawn AS (SELECT id, rand() AS r FROM range(50))
SELECT count(*), 1 FROM drawn a JOIN drawn b USING (id, r);

SELECT * FROM gains;
--> gain: bigint | day: bigint
--> 50 | 1
