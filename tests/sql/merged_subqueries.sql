CREATE TEMP VIEW sales AS
SELECT id, id % 10 AS kind, nullif(id % 7, 0) AS price, id % 13 AS shop FROM range(2000);

CREATE TEMP VIEW shops(shop, town) AS VALUES (1L, 'a'), (2L, 'a'), (2L, 'b'), (3L, 'b'), (NULL, 'a'), (99L, 'c');

CREATE TEMP VIEW numbers(n) AS VALUES (0), (1), (2), (2), (3), (NULL), (2147483647);

CREATE TEMP VIEW facts AS SELECT id, id & 7 AS kind, nullif(id & 3, 0) AS shop FROM range(2000);

SELECT (SELECT min(price) FROM sales) AS low, (SELECT max(price) + 1 FROM sales) AS high, (SELECT count(*) FROM sales) AS n;
--> low: bigint | high: bigint | n: bigint
--> 1 | 7 | 2000

SELECT (SELECT sum(price) FROM sales WHERE kind < 3) AS few, (SELECT avg(price) FROM sales WHERE kind < 3) AS mean,
  (SELECT sum(price) FROM sales WHERE kind > 1) AS many, (SELECT count(*) FROM sales WHERE kind > 99) AS none,
  (SELECT max(price) FROM sales WHERE kind > 99) AS nothing;
--> few: bigint | mean: double | many: bigint | none: bigint | nothing: bigint
--> 1795 | 3.492217898832685 | 4800 | 0 | NULL

SELECT n FROM numbers WHERE n > (SELECT min(n) FROM numbers WHERE n > 0) AND n < (SELECT max(n) FROM numbers WHERE n > 1);
--> n: int
--> 2
--> 2
--> 3

SELECT * FROM (SELECT count(*) AS low FROM facts WHERE kind < 2), numbers, (SELECT count(*) AS high FROM facts WHERE kind > 2) WHERE n = 2;
--> low: bigint not null | n: int | high: bigint not null
--> 500 | 2 | 1250
--> 500 | 2 | 1250

SELECT * FROM (SELECT count(*) AS low FROM facts WHERE kind < 2) JOIN (SELECT count(*) AS high FROM facts WHERE kind > 2) ON low > high;
--> low: bigint not null | high: bigint not null

SELECT * FROM (SELECT sum(id) FILTER (WHERE shop = 1) AS a FROM facts WHERE kind < 2), (SELECT sum(id) AS b FROM facts);
--> a: bigint | b: bigint
--> 249250 | 1999000

-- DISTINCT, with filters that overlap and one that passes nothing
SELECT * FROM (SELECT count(DISTINCT shop) AS a, sum(id) AS b FROM facts WHERE kind < 3),
  (SELECT count(DISTINCT shop) AS c, sum(id) AS d FROM facts WHERE kind BETWEEN 2 AND 2),
  (SELECT count(DISTINCT shop) AS e, sum(id) AS f FROM facts WHERE kind = 3 AND shop = 1);
--> a: bigint not null | b: bigint | c: bigint not null | d: bigint | e: bigint not null | f: bigint
--> 2 | 747750 | 1 | 249500 | 0 | NULL

SELECT (SELECT count(DISTINCT shop) FROM facts WHERE kind = 1) AS a, (SELECT sum(DISTINCT kind) FROM facts WHERE kind > 5) AS b;
--> a: bigint | b: bigint
--> 1 | 13

-- Joins
SELECT * FROM (SELECT count(*) AS a FROM facts JOIN shops USING (shop) WHERE town = 'a'),
  (SELECT count(*) AS b FROM shops s, facts f WHERE s.shop = f.shop AND town = 'b');
--> a: bigint not null | b: bigint not null
--> 1000 | 1000

SELECT (SELECT count(*) FROM numbers l, numbers r WHERE l.n < r.n AND l.n = 1) AS a,
  (SELECT count(*) FROM numbers l, numbers r WHERE l.n < r.n AND r.n = 1) AS b;
--> a: bigint | b: bigint
--> 4 | 1

-- Only one joins a table, which has two matches for some rows and none for others.
SELECT * FROM (SELECT sum(id) AS a, count(town) AS b FROM facts JOIN shops USING (shop) WHERE id < 40),
  (SELECT sum(id) AS c, count(*) AS d FROM facts WHERE id < 40);
--> a: bigint | b: bigint not null | c: bigint | d: bigint not null
--> 800 | 40 | 780 | 40

SELECT (SELECT count(*) FROM facts WHERE id < 40) AS a, (SELECT count(*) FROM facts JOIN shops USING (shop) WHERE id < 30 AND town = 'a') AS b,
  (SELECT count(*) FROM facts JOIN shops ON kind = shops.shop WHERE id < 40) AS c;
--> a: bigint | b: bigint | c: bigint
--> 40 | 15 | 20

-- Each call and each filter keeps its guard.
SELECT (SELECT sum(6 DIV n) FROM numbers WHERE n <> 0) AS a, (SELECT max(n + 1) FROM numbers WHERE n < 9) AS b;
--> a: bigint | b: int
--> 14 | 4

SELECT (SELECT count(*) FROM numbers WHERE n > 0 AND 6 DIV n = 3) AS a, (SELECT count(*) FROM numbers WHERE n = 0) AS b;
--> a: bigint | b: bigint
--> 2 | 1

SELECT (SELECT sum(DISTINCT 6 DIV n) FROM numbers WHERE n > 0) AS a, (SELECT count(DISTINCT n) FROM numbers WHERE n >= 0) AS b;
--> a: bigint | b: bigint
--> 11 | 5

-- ColumnPruning drops the subquery that fails (default plan only).
SELECT b FROM (SELECT (SELECT sum(6 DIV n) FROM numbers) AS a, (SELECT count(*) FROM numbers) AS b, (SELECT min(n) FROM numbers) AS c);
--> b: bigint
--> 7
