CREATE TEMPORARY VIEW t AS SELECT * FROM VALUES
  (1, 'north', 10, 1.50, 'a'), (2, 'north', 10, NULL, NULL), (3, 'north', 12, 2.25, 'c'),
  (4, 'north', NULL, 4.00, 'a rather long string'), (5, 'south', 7, NULL, 'e'),
  (6, 'south', 9, 0.75, NULL), (7, NULL, 9, 3.00, 'g'), (8, NULL, NULL, 1.25, 'h')
  AS t(id, k, o, v, s);

CREATE TEMPORARY VIEW events AS SELECT * FROM VALUES
  (1, DATE '2024-01-30', TIMESTAMP '2024-01-30 23:00:00'),
  (2, DATE '2024-01-31', TIMESTAMP '2024-01-31 00:30:00'),
  (3, DATE '2024-02-29', TIMESTAMP '2024-02-29 00:10:00'),
  (4, DATE '2024-03-01', TIMESTAMP '2024-02-29 23:30:00'), (5, NULL, NULL) AS events(id, d, ts);

-- Ranks
SELECT id, row_number() OVER (PARTITION BY k ORDER BY o, id) n, rank() OVER w r,
  dense_rank() OVER w d, percent_rank() OVER w p, cume_dist() OVER w c
FROM t WINDOW w AS (PARTITION BY k ORDER BY o);
--> id: int not null | n: int not null | r: int not null | d: int not null | p: double not null | c: double not null
--> 1 | 2 | 2 | 2 | 0.3333333333333333 | 0.75
--> 2 | 3 | 2 | 2 | 0.3333333333333333 | 0.75
--> 3 | 4 | 4 | 3 | 1.0 | 1.0
--> 4 | 1 | 1 | 1 | 0.0 | 0.25
--> 5 | 1 | 1 | 1 | 0.0 | 0.5
--> 6 | 2 | 2 | 2 | 1.0 | 1.0
--> 7 | 2 | 2 | 2 | 1.0 | 1.0
--> 8 | 1 | 1 | 1 | 0.0 | 0.5

SELECT id, rank() OVER (ORDER BY o DESC), rank() OVER (ORDER BY o NULLS LAST) FROM t;
--> id: int not null | RANK() OVER (ORDER BY o DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null | RANK() OVER (ORDER BY o ASC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null
--> 1 | 2 | 4
--> 2 | 2 | 4
--> 3 | 1 | 6
--> 4 | 7 | 7
--> 5 | 6 | 1
--> 6 | 4 | 2
--> 7 | 4 | 2
--> 8 | 7 | 7

SELECT id, ntile(3) OVER w a, ntile(20) OVER w b, ntile() OVER w FROM t WINDOW w AS (ORDER BY id);
--> id: int not null | a: int not null | b: int not null | ntile(1) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null
--> 1 | 1 | 1 | 1
--> 2 | 1 | 2 | 1
--> 3 | 1 | 3 | 1
--> 4 | 2 | 4 | 1
--> 5 | 2 | 5 | 1
--> 6 | 2 | 6 | 1
--> 7 | 3 | 7 | 1
--> 8 | 3 | 8 | 1

-- Values of other rows
SELECT id, lag(v) OVER w, lead(s, 2, 'none') OVER w b, lag(o, -1, id) OVER w c, lag(id, 0) OVER w d
FROM t WINDOW w AS (PARTITION BY k ORDER BY id);
--> id: int not null | lag(v, 1, NULL) OVER (PARTITION BY k ORDER BY id ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING): decimal(3,2) | b: string | c: int | d: int
--> 1 | NULL | c | 10 | 1
--> 2 | 1.50 | a rather long string | 12 | 2
--> 3 | NULL | none | NULL | 3
--> 4 | 2.25 | none | 4 | 4
--> 5 | NULL | none | 9 | 5
--> 6 | NULL | none | 6 | 6
--> 7 | NULL | none | NULL | 7
--> 8 | 3.00 | none | 8 | 8

SELECT id, lag(v) IGNORE NULLS OVER w, lead(v, 2, 0) IGNORE NULLS OVER w b,
  lead(v, 0, 9) IGNORE NULLS OVER w c, lag(s) RESPECT NULLS OVER w d
FROM t WINDOW w AS (ORDER BY id);
--> id: int not null | lag(v, 1, NULL) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING): decimal(3,2) | b: decimal(3,2) | c: decimal(3,2) | d: string
--> 1 | NULL | 4.00 | 1.50 | NULL
--> 2 | 1.50 | 4.00 | NULL | a
--> 3 | 1.50 | 0.75 | 2.25 | NULL
--> 4 | 2.25 | 3.00 | 4.00 | c
--> 5 | 4.00 | 3.00 | NULL | a rather long string
--> 6 | 4.00 | 1.25 | 0.75 | e
--> 7 | 0.75 | 0.00 | 3.00 | NULL
--> 8 | 3.00 | 0.00 | 1.25 | g

SELECT id, lag(id, 1, 8 DIV (id - 2)) OVER (ORDER BY id) a FROM t WHERE id <> 2;
--> id: int not null | a: int
--> 1 | -8
--> 3 | 1
--> 4 | 3
--> 5 | 4
--> 6 | 5
--> 7 | 6
--> 8 | 7

SELECT id, lag(id, 1, '7') OVER w a, lead(id, 1L, 2.5) OVER w b, lag(id, 2147483647) OVER w c,
  lag(s, 1, 5) OVER w d FROM t WINDOW w AS (ORDER BY id);
--> error: _LEGACY_ERROR_TEMP_1035

SELECT id, nth_value(v, 2) OVER w, nth_value(v, 2) IGNORE NULLS OVER w,
  nth_value(s, 2) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) c
FROM t WINDOW w AS (PARTITION BY k ORDER BY id);
--> id: int not null | nth_value(v, 2) OVER (PARTITION BY k ORDER BY id ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): decimal(3,2) | nth_value(v, 2) ignore nulls OVER (PARTITION BY k ORDER BY id ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): decimal(3,2) | c: string
--> 1 | NULL | NULL | NULL
--> 2 | NULL | NULL | NULL
--> 3 | NULL | 2.25 | c
--> 4 | NULL | 2.25 | a rather long string
--> 5 | NULL | NULL | e
--> 6 | 0.75 | NULL | NULL
--> 7 | NULL | NULL | g
--> 8 | 1.25 | 1.25 | h

SELECT id, first(v) OVER w a, first(v) IGNORE NULLS OVER w b, last(s) OVER w c,
  last_value(s, true) OVER w d FROM t WINDOW w AS (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING);
--> id: int not null | a: decimal(3,2) | b: decimal(3,2) | c: string | d: string
--> 1 | 1.50 | 1.50 | NULL | a
--> 2 | 1.50 | 1.50 | c | c
--> 3 | NULL | 2.25 | a rather long string | a rather long string
--> 4 | 2.25 | 2.25 | e | e
--> 5 | 4.00 | 4.00 | NULL | e
--> 6 | NULL | 0.75 | g | g
--> 7 | 0.75 | 0.75 | h | h
--> 8 | 3.00 | 3.00 | h | h

-- Frames
SELECT id, sum(v) OVER (), count(*) OVER (PARTITION BY k), avg(v) OVER (PARTITION BY k ORDER BY o)
FROM t;
--> id: int not null | sum(v) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): decimal(13,2) | count(1) OVER (PARTITION BY k ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint not null | avg(v) OVER (PARTITION BY k ORDER BY o ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): decimal(7,6)
--> 1 | 12.75 | 4 | 2.750000
--> 2 | 12.75 | 4 | 2.750000
--> 3 | 12.75 | 4 | 2.583333
--> 4 | 12.75 | 4 | 4.000000
--> 5 | 12.75 | 2 | NULL
--> 6 | 12.75 | 2 | 0.750000
--> 7 | 12.75 | 2 | 2.125000
--> 8 | 12.75 | 2 | 1.250000

SELECT id, sum(id) OVER (ORDER BY id ROWS 2 PRECEDING),
  max(s) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) b,
  count(v) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING) c,
  min(id) OVER (PARTITION BY k ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 2147483 FOLLOWING) d,
  sum(id) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND 1 PRECEDING) e
FROM t;
--> id: int not null | sum(id) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 2 PRECEDING AND CURRENT ROW): bigint | b: string | c: bigint not null | d: int | e: bigint
--> 1 | 1 | c | 0 | 3 | NULL
--> 2 | 3 | c | 0 | 4 | NULL
--> 3 | 6 | c | 1 | NULL | NULL
--> 4 | 9 | a rather long string | 1 | NULL | NULL
--> 5 | 12 | e | 1 | NULL | NULL
--> 6 | 15 | NULL | 2 | NULL | NULL
--> 7 | 18 | h | 1 | NULL | NULL
--> 8 | 21 | h | 1 | NULL | NULL

SELECT id, sum(id) OVER (ORDER BY o RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING),
  sum(id) OVER (ORDER BY o DESC RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING) b,
  sum(id) OVER (ORDER BY o NULLS LAST RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) c,
  sum(id) OVER (ORDER BY o DESC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) d,
  sum(id) OVER (ORDER BY k, o RANGE BETWEEN CURRENT ROW AND CURRENT ROW) e
FROM t;
--> id: int not null | sum(id) OVER (ORDER BY o ASC NULLS FIRST RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING): bigint | b: bigint | c: bigint | d: bigint | e: bigint
--> 1 | 19 | 16 | 15 | 15 | 3
--> 2 | 19 | 16 | 15 | 15 | 3
--> 3 | 3 | 6 | 12 | 12 | 3
--> 4 | 12 | 12 | 12 | 12 | 4
--> 5 | 18 | 5 | 31 | 31 | 5
--> 6 | 16 | 21 | 18 | 18 | 6
--> 7 | 16 | 21 | 18 | 18 | 7
--> 8 | 12 | 12 | 12 | 12 | 8

SELECT id, count(*) OVER (ORDER BY v RANGE BETWEEN 0.75 PRECEDING AND 1 FOLLOWING),
  count(*) OVER (ORDER BY double(v) DESC RANGE 1.5 PRECEDING) b FROM t;
--> id: int not null | count(1) OVER (ORDER BY v ASC NULLS FIRST RANGE BETWEEN (- 0.75) FOLLOWING AND 1 FOLLOWING): bigint not null | b: bigint not null
--> 1 | 4 | 3
--> 2 | 2 | 2
--> 3 | 3 | 2
--> 4 | 1 | 1
--> 5 | 2 | 2
--> 6 | 3 | 4
--> 7 | 3 | 2
--> 8 | 4 | 3

SELECT v, count(*) OVER (ORDER BY v RANGE BETWEEN CURRENT ROW AND 5 FOLLOWING) c FROM VALUES (1.5), (9.5), (7.0) t(v);
--> v: decimal(2,1) not null | c: bigint not null
--> 1.5 | 1
--> 7.0 | 2
--> 9.5 | 1

SELECT x, count(*) OVER (ORDER BY x RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) c,
  count(*) OVER (PARTITION BY x) p
FROM VALUES (double('NaN')), (double('NaN')), (double('inf')), (0D), (-0D), (1D) AS t(x);
--> x: double | c: bigint not null | p: bigint not null
--> -0.0 | 3 | 2
--> 0.0 | 3 | 2
--> 1.0 | 3 | 1
--> Infinity | 1 | 1
--> NaN | 2 | 2
--> NaN | 2 | 2

SELECT id, sum(id) OVER (ORDER BY d RANGE BETWEEN 1 PRECEDING AND 29 FOLLOWING) a,
  sum(id) OVER (ORDER BY d RANGE BETWEEN CURRENT ROW AND INTERVAL 1 MONTH FOLLOWING) b,
  sum(id) OVER (ORDER BY d DESC RANGE INTERVAL 1 DAY PRECEDING) c,
  sum(id) OVER (ORDER BY ts RANGE INTERVAL 2 HOURS PRECEDING) d,
  sum(id) OVER (ORDER BY ts RANGE BETWEEN CURRENT ROW AND INTERVAL 1 MONTH FOLLOWING) e,
  sum(id) OVER (ORDER BY ts - TIMESTAMP '2024-01-01' RANGE INTERVAL '1 00:00:00' DAY TO SECOND PRECEDING) f
FROM events;
--> id: int not null | a: bigint | b: bigint | c: bigint | d: bigint | e: bigint | f: bigint
--> 1 | 3 | 6 | 3 | 1 | 6 | 1
--> 2 | 6 | 5 | 2 | 3 | 5 | 3
--> 3 | 7 | 7 | 7 | 3 | 7 | 3
--> 4 | 7 | 4 | 4 | 4 | 4 | 7
--> 5 | 5 | 5 | 5 | 5 | 5 | 5

-- Only a frame's own sum can overflow.
SELECT id, sum(x) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND CURRENT ROW) s
FROM VALUES (1, 9223372036854775807), (2, 9223372036854775807) AS t(id, x);
--> id: int not null | s: bigint
--> 1 | 9223372036854775807
--> 2 | 9223372036854775807

SELECT sum(x) OVER () FROM VALUES (9223372036854775807), (1) AS t(x);
--> error: ARITHMETIC_OVERFLOW

SELECT count(*) OVER (ORDER BY x RANGE BETWEEN CURRENT ROW AND 1 FOLLOWING) FROM VALUES (2147483647) t(x);
--> error: ARITHMETIC_OVERFLOW

-- Windows in a query
SELECT k, sum(v) total, sum(sum(v)) OVER () whole, rank() OVER (ORDER BY count(*) DESC, k) r
FROM t GROUP BY k;
--> k: string | total: decimal(13,2) | whole: decimal(23,2) | r: int not null
--> NULL | 4.25 | 12.75 | 2
--> north | 7.75 | 12.75 | 1
--> south | 0.75 | 12.75 | 3

SELECT k, count(*) n, sum(count(*)) OVER () whole FROM t GROUP BY k HAVING max(id) > 4 AND n > 1;
--> k: string | n: bigint not null | whole: bigint
--> NULL | 2 | 4
--> south | 2 | 4

SELECT max(id) - sum(min(id)) OVER () x FROM t;
--> x: bigint
--> 7

SELECT rank() OVER (ORDER BY max(id)) r FROM t GROUP BY k ORDER BY k;
--> r: int not null
--> 3
--> 1
--> 2

SELECT id + sum(id) OVER (PARTITION BY o % 2) - row_number() OVER (ORDER BY -id) x FROM t ORDER BY s, id;
--> x: bigint
--> 1
--> 21
--> -1
--> 11
--> 3
--> 19
--> 23
--> 19

SELECT id, sum(row_number() OVER (ORDER BY id)) OVER (PARTITION BY k) x FROM t;
--> id: int not null | x: bigint
--> 1 | 10
--> 2 | 10
--> 3 | 10
--> 4 | 10
--> 5 | 11
--> 6 | 11
--> 7 | 15
--> 8 | 15

SELECT id, rank() OVER (ORDER BY count(*) OVER (PARTITION BY k)) x FROM t;
--> id: int not null | x: int not null
--> 1 | 5
--> 2 | 5
--> 3 | 5
--> 4 | 5
--> 5 | 1
--> 6 | 1
--> 7 | 1
--> 8 | 1

SELECT DISTINCT k, max(id) OVER (PARTITION BY k) m FROM t;
--> k: string | m: int
--> NULL | 8
--> north | 4
--> south | 6

SELECT id, sum(id + (SELECT max(id) FROM t)) OVER (PARTITION BY (SELECT 1) ORDER BY id) x FROM t;
--> id: int not null | x: bigint
--> 1 | 9
--> 2 | 19
--> 3 | 30
--> 4 | 42
--> 5 | 55
--> 6 | 69
--> 7 | 84
--> 8 | 100

SELECT id, sum(id) OVER w2 x FROM t WINDOW w1 AS (PARTITION BY k), w2 AS w1;
--> id: int not null | x: bigint
--> 1 | 10
--> 2 | 10
--> 3 | 10
--> 4 | 10
--> 5 | 11
--> 6 | 11
--> 7 | 15
--> 8 | 15

SELECT (SELECT max(n) FROM (SELECT row_number() OVER w n FROM t WINDOW w AS (ORDER BY id))) x;
--> x: int
--> 8

SELECT id, sum(id) OVER W x FROM t WINDOW w AS (PARTITION BY k);
--> error: MISSING_WINDOW_SPECIFICATION

SELECT id, count(*) OVER (PARTITION BY 1 ORDER BY 'x') c, rank() OVER (ORDER BY 1) r FROM t;
--> id: int not null | c: bigint not null | r: int not null
--> 1 | 8 | 1
--> 2 | 8 | 1
--> 3 | 8 | 1
--> 4 | 8 | 1
--> 5 | 8 | 1
--> 6 | 8 | 1
--> 7 | 8 | 1
--> 8 | 8 | 1

SELECT count(*) OVER (), row_number() OVER (ORDER BY id) FROM t WHERE id < 0;
--> count(1) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint not null | row_number() OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int not null

SELECT count(*) OVER () c FROM range(3);
--> c: bigint not null
--> 3
--> 3
--> 3

-- Filters and limits above a window
SELECT id, c FROM (SELECT *, count(*) OVER (PARTITION BY k) c FROM t) WHERE k = 'north' AND o > 10;
--> id: int not null | c: bigint not null
--> 3 | 4

SELECT id, r FROM (SELECT id, rank() OVER (PARTITION BY k ORDER BY o DESC) r FROM t) WHERE r <= 2;
--> id: int not null | r: int not null
--> 1 | 2
--> 2 | 2
--> 3 | 1
--> 5 | 2
--> 6 | 1
--> 7 | 1
--> 8 | 2

SELECT id, r, c FROM (
  SELECT id, dense_rank() OVER w r, count(*) OVER w c FROM t WINDOW w AS (ORDER BY o)) WHERE r = 3;
--> id: int not null | r: int not null | c: bigint not null
--> 6 | 3 | 5
--> 7 | 3 | 5

SELECT id, c FROM (
  SELECT id, row_number() OVER w n, cume_dist() OVER w c FROM t WINDOW w AS (ORDER BY id)) WHERE n < 3;
--> id: int not null | c: double not null
--> 1 | 0.125
--> 2 | 0.25

SELECT count(*) c, sum(id) s FROM (
  SELECT id, rank() OVER (PARTITION BY id % 7 ORDER BY id % 1000 DESC) r FROM range(100000)) WHERE r <= 20;
--> c: bigint not null | s: bigint
--> 200 | 10099700

SELECT count(*) c, sum(n) s FROM (SELECT count(*) OVER () n FROM t LIMIT 3);
--> c: bigint not null | s: bigint
--> 3 | 24

SELECT count(*) c, sum(s) s FROM range(3) r JOIN (
  SELECT id % 50 k, sum(id) OVER (PARTITION BY id % 50 ORDER BY id) s FROM range(50000)) w ON r.id = w.k;
--> c: bigint not null | s: bigint
--> 3000 | 25001476500

SELECT id, c FROM (SELECT *, count(*) OVER (PARTITION BY k) c FROM t)
WHERE k IN (SELECT k FROM t WHERE id = 5) AND id IN (SELECT id FROM events);
--> id: int not null | c: bigint not null
--> 5 | 2

-- Stacked windows share a sort, and what stands above may rely on its order.
SELECT sum(a * id) a, sum(b * id) b, sum(c * id) c FROM (
  SELECT id, rank() OVER (PARTITION BY id % 97 ORDER BY id % 13, id % 5) a,
    count(*) OVER (PARTITION BY id % 97, id % 13) b, max(id) OVER (PARTITION BY id % 13) c
  FROM range(100000));
--> a: bigint | b: bigint | c: bigint
--> 2542690817730 | 396520034760 | 499960001749976

SELECT sum(n * id) s FROM (
  SELECT id, row_number() OVER (PARTITION BY id % 2 ORDER BY string(id) DESC) n FROM range(150000));
--> s: bigint
--> 467788750104470

SELECT max(k - previous) step FROM (
  SELECT k, lag(k) OVER (ORDER BY k) previous FROM (
    SELECT k, count(*) OVER (PARTITION BY k) c FROM (SELECT id % 5000 k FROM range(60000) ORDER BY k)
    ORDER BY k) WHERE c > 0);
--> step: bigint
--> 1

SELECT /*+ MERGE(w) */ count(*) c, sum(n) n FROM (
  SELECT id % 500 k, row_number() OVER (PARTITION BY id % 500 ORDER BY id) n FROM range(40000)) w
JOIN range(0, 500, 3) r ON w.k = r.id;
--> c: bigint not null | n: bigint
--> 13360 | 541080

-- Arguments of other types
SELECT id, lag(id, 1, '7') OVER w a, lead(id, 1, 2.5) OVER w b, lag(id, 2147483647) OVER w c,
  lag(array(s), 1, array('z')) OVER w d, collect_list(o) OVER (ORDER BY id ROWS 5 PRECEDING) e
FROM t WINDOW w AS (ORDER BY id);
--> id: int not null | a: int | b: int | c: int | d: array<string> not null | e: array<int> not null
--> 1 | 7 | 2 | NULL | ["z"] | [10]
--> 2 | 1 | 3 | NULL | ["a"] | [10,10]
--> 3 | 2 | 4 | NULL | [null] | [10,10,12]
--> 4 | 3 | 5 | NULL | ["c"] | [10,10,12]
--> 5 | 4 | 6 | NULL | ["a rather long string"] | [10,10,12,7]
--> 6 | 5 | 7 | NULL | ["e"] | [10,10,12,7,9]
--> 7 | 6 | 8 | NULL | [null] | [10,12,7,9,9]
--> 8 | 7 | 2 | NULL | ["g"] | [12,7,9,9]

SELECT id, avg(ts) OVER (ORDER BY timestamp_seconds(id) RANGE INTERVAL 1 SECOND PRECEDING) a FROM events;
--> id: int not null | a: double
--> 1 | 1.7066556E9
--> 2 | 1.7066583E9
--> 3 | 1.7079132E9
--> 4 | 1.7092074E9
--> 5 | 1.7092494E9

SELECT timestamp_seconds(1), timestamp_seconds(1.25), timestamp_seconds(-1.5D), timestamp_seconds(double('NaN'));
--> timestamp_seconds(1): timestamp not null | timestamp_seconds(1.25): timestamp not null | timestamp_seconds(-1.5): timestamp | timestamp_seconds(NaN): timestamp
--> 1970-01-01 00:00:01 | 1970-01-01 00:00:01.25 | 1969-12-31 23:59:58.5 | NULL

-- No row is left to compare with the last row's bound, which would overflow.
SELECT x, count(*) OVER (ORDER BY x RANGE BETWEEN CURRENT ROW AND 1 FOLLOWING) c
FROM VALUES (2147483646), (2147483647) t(x);
--> x: int not null | c: bigint not null
--> 2147483646 | 2
--> 2147483647 | 1

-- Refused
SELECT rank() FROM t;
--> error: WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE

SELECT lag(id) FROM t;
--> error: WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE

SELECT rank() OVER () FROM t;
--> error: _LEGACY_ERROR_TEMP_1037

SELECT lag(id) OVER () FROM t;
--> error: _LEGACY_ERROR_TEMP_1037

SELECT nth_value(id, 1) OVER () FROM t;
--> error: _LEGACY_ERROR_TEMP_1037

SELECT abs(id) OVER () FROM t;
--> error: UNSUPPORTED_EXPR_FOR_WINDOW

SELECT sum(id) OVER w FROM t;
--> error: MISSING_WINDOW_SPECIFICATION

SELECT count(DISTINCT id) OVER () FROM t;
--> error: DISTINCT_WINDOW_FUNCTION_UNSUPPORTED

SELECT sum(id) FILTER (WHERE id > 4) OVER () x FROM t;
--> error: _LEGACY_ERROR_TEMP_1030

SELECT sum(id) FILTER (WHERE rank() OVER (ORDER BY id) > 1) FROM t;
--> error: INVALID_AGGREGATE_FILTER.CONTAINS_WINDOW_FUNCTION

SELECT rank() FILTER (WHERE id > 1) OVER (ORDER BY id) FROM t;
--> error: INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX

SELECT rank() IGNORE NULLS OVER (ORDER BY id) FROM t;
--> error: INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX

SELECT rank(id, k) OVER (ORDER BY id) r FROM t;
--> r: int not null
--> 1
--> 2
--> 3
--> 4
--> 5
--> 6
--> 7
--> 8

SELECT row_number(id) OVER (ORDER BY id) FROM t;
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT rank() OVER (ORDER BY id ROWS 1 PRECEDING) FROM t;
--> error: _LEGACY_ERROR_TEMP_1036

SELECT lag(id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t;
--> error: _LEGACY_ERROR_TEMP_1035

SELECT lag(id, id) OVER (ORDER BY id) FROM t;
--> error: DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT lag(id, NULL) OVER (ORDER BY id) x FROM t;
--> error: _LEGACY_ERROR_TEMP_1035

SELECT lag(id, 1, DATE '2024-01-01') OVER (ORDER BY id) FROM t;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT ntile(0) OVER (ORDER BY id) FROM t;
--> error: DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT ntile(2L) OVER (ORDER BY id) FROM t;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT nth_value(id, 0) OVER (ORDER BY id) FROM t;
--> error: DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT sum(id) OVER (ORDER BY id ROWS 1.5 PRECEDING) FROM t;
--> error: DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_UNACCEPTED_TYPE

SELECT sum(id) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING) FROM t;
--> error: DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON

SELECT sum(id) OVER (RANGE CURRENT ROW) FROM t;
--> error: DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER

SELECT sum(id) OVER (ORDER BY id, k RANGE 1 PRECEDING) FROM t;
--> error: DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER

SELECT sum(id) OVER (ORDER BY ts RANGE 1 PRECEDING) FROM events;
--> error: DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE

SELECT sum(id) OVER (ORDER BY id RANGE BETWEEN NULL PRECEDING AND CURRENT ROW) x FROM t;
--> x: bigint
--> 1
--> 10
--> 15
--> 21
--> 28
--> 3
--> 36
--> 6

SELECT sum(id) OVER (PARTITION BY map(1, id)) x FROM t;
--> error: EXPRESSION_TYPE_IS_NOT_ORDERABLE

SELECT id FROM t WHERE rank() OVER (ORDER BY id) = 1;
--> error: _LEGACY_ERROR_TEMP_1034

SELECT k FROM t GROUP BY k HAVING rank() OVER (ORDER BY k) = 1;
--> error: _LEGACY_ERROR_TEMP_1034

SELECT k, rank() OVER (ORDER BY k) r FROM t GROUP BY k HAVING r = 1;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT count(*) FROM t GROUP BY rank() OVER (ORDER BY id);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT rank() OVER (ORDER BY id), count(*) FROM t GROUP BY 1;
--> error: MISSING_AGGREGATION

SELECT t.id FROM t JOIN events e ON row_number() OVER (ORDER BY t.id) = e.id;
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT id FROM t ORDER BY rank() OVER (ORDER BY -id);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT k FROM t GROUP BY k ORDER BY rank() OVER (ORDER BY count(*), k);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT k FROM t GROUP BY k ORDER BY max(k) OVER (), k;
--> error: UNSUPPORTED_EXPR_FOR_WINDOW

SELECT id, rank() OVER (ORDER BY -id) r FROM t ORDER BY rank() OVER (ORDER BY -id);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT sum(rank() OVER (ORDER BY id)) FROM t;
--> error: _LEGACY_ERROR_TEMP_1031

SELECT k, sum(id) OVER () FROM t GROUP BY k;
--> error: MISSING_AGGREGATION

SELECT count(*) c FROM (SELECT sum(rand()) OVER (PARTITION BY rand() ORDER BY rand()) x FROM t) WHERE x < 9;
--> c: bigint not null
--> 8

SELECT * FROM VALUES (row_number() OVER (ORDER BY 1));
--> error: INVALID_INLINE_TABLE.CANNOT_EVALUATE_EXPRESSION_IN_INLINE_TABLE
