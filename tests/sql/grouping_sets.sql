-- ROLLUP, CUBE and GROUPING SETS.

CREATE TEMPORARY VIEW trips AS SELECT * FROM VALUES
  ('north', 'bus', 2, 10.50), ('north', 'bus', 3, 4.25), ('north', 'tram', 1, 7.00),
  ('south', 'bus', 5, NULL), (NULL, 'tram', 4, 1.75) AS t(zone, mode, riders, fare);

SELECT zone, mode, sum(riders), grouping(zone), grouping_id() FROM trips GROUP BY ROLLUP(zone, mode);
--> zone: string | mode: string | sum(riders): bigint | grouping(zone): tinyint not null | grouping_id(): bigint not null
--> NULL | NULL | 15 | 1 | 3
--> NULL | NULL | 4 | 0 | 1
--> NULL | tram | 4 | 0 | 0
--> north | NULL | 6 | 0 | 1
--> north | bus | 5 | 0 | 0
--> north | tram | 1 | 0 | 0
--> south | NULL | 5 | 0 | 1
--> south | bus | 5 | 0 | 0

SELECT zone, mode, count(*), grouping__id FROM trips GROUP BY zone, mode WITH CUBE;
--> zone: string | mode: string | count(1): bigint not null | grouping__id: bigint not null
--> NULL | NULL | 1 | 1
--> NULL | NULL | 5 | 3
--> NULL | bus | 3 | 2
--> NULL | tram | 1 | 0
--> NULL | tram | 2 | 2
--> north | NULL | 3 | 1
--> north | bus | 2 | 0
--> north | tram | 1 | 0
--> south | NULL | 1 | 1
--> south | bus | 1 | 0

SELECT zone, mode, avg(fare) FROM trips GROUP BY zone, mode WITH ROLLUP;
--> zone: string | mode: string | avg(fare): decimal(8,6)
--> NULL | NULL | 1.750000
--> NULL | NULL | 5.875000
--> NULL | tram | 1.750000
--> north | NULL | 7.250000
--> north | bus | 7.375000
--> north | tram | 7.000000
--> south | NULL | NULL
--> south | bus | NULL

SELECT zone, mode, count(*), grouping_id(mode, zone) FROM trips
GROUP BY mode, zone GROUPING SETS (zone, ());
--> zone: string | mode: string | count(1): bigint not null | grouping_id(mode, zone): bigint not null
--> NULL | NULL | 1 | 2
--> NULL | NULL | 5 | 3
--> north | NULL | 3 | 2
--> south | NULL | 1 | 2

SELECT zone, mode, grouping_id() FROM trips GROUP BY zone GROUPING SETS (mode);
--> zone: string | mode: string not null | grouping_id(): bigint not null
--> NULL | bus | 2
--> NULL | tram | 2

-- A list in parentheses comes and goes as one, and a comma multiplies the sets.
SELECT zone, mode, riders > 2 AS busy, count(*) FROM trips GROUP BY ROLLUP((zone, mode), riders > 2);
--> zone: string | mode: string | busy: boolean | count(1): bigint not null
--> NULL | NULL | NULL | 5
--> NULL | tram | NULL | 1
--> NULL | tram | true | 1
--> north | bus | NULL | 2
--> north | bus | false | 1
--> north | bus | true | 1
--> north | tram | NULL | 1
--> north | tram | false | 1
--> south | bus | NULL | 1
--> south | bus | true | 1

SELECT zone, mode, count(*) FROM trips GROUP BY mode, CUBE(zone);
--> zone: string | mode: string not null | count(1): bigint not null
--> NULL | bus | 3
--> NULL | tram | 1
--> NULL | tram | 2
--> north | bus | 2
--> north | tram | 1
--> south | bus | 1

SELECT zone, mode, count(*) FROM trips GROUP BY GROUPING SETS (ROLLUP(zone), GROUPING SETS (mode));
--> zone: string | mode: string | count(1): bigint not null
--> NULL | NULL | 1
--> NULL | NULL | 5
--> NULL | bus | 3
--> NULL | tram | 2
--> north | NULL | 3
--> south | NULL | 1

-- A set that is there twice gives its rows twice.
SELECT mode, count(*) FROM trips GROUP BY GROUPING SETS (mode, (mode, mode), (), ());
--> mode: string | count(1): bigint not null
--> NULL | 5
--> NULL | 5
--> bus | 3
--> bus | 3
--> tram | 2
--> tram | 2

-- Inside an aggregate call, a key keeps its value.
SELECT riders, sum(riders), count(DISTINCT riders), max(grouping(riders)) FROM trips
WHERE riders < 3 GROUP BY ROLLUP(riders);
--> riders: int | sum(riders): bigint | count(DISTINCT riders): bigint not null | max(grouping(riders)): tinyint
--> 1 | 1 | 1 | 0
--> 2 | 2 | 1 | 0
--> NULL | 3 | 2 | 1

SELECT (riders + 1) * 2, count(*) FROM trips WHERE riders < 3 GROUP BY ROLLUP((1 + riders) * 2);
--> ((riders + 1) * 2): int | count(1): bigint not null
--> 4 | 1
--> 6 | 1
--> NULL | 2

SELECT upper(mode) AS m, zone, count(*) FROM trips WHERE zone = 'north' GROUP BY CUBE(m, 2);
--> m: string | zone: string | count(1): bigint not null
--> BUS | NULL | 2
--> BUS | north | 2
--> NULL | NULL | 3
--> NULL | north | 3
--> TRAM | NULL | 1
--> TRAM | north | 1

SELECT trips.MODE, count(*) FROM trips GROUP BY ROLLUP(mode) ORDER BY trips.mode;
--> mode: string | count(1): bigint not null
--> NULL | 5
--> bus | 3
--> tram | 2

-- An empty input has no groups, not even for the empty set.
SELECT zone, count(*) FROM trips WHERE riders > 9 GROUP BY ROLLUP(zone);
--> zone: string | count(1): bigint not null

-- HAVING and ORDER BY
SELECT sum(riders) FROM trips GROUP BY ROLLUP(zone, mode) HAVING mode = 'bus';
--> sum(riders): bigint
--> 5
--> 5

SELECT zone, mode, sum(riders) FROM trips GROUP BY CUBE(zone, mode)
HAVING grouping(mode) = 1 AND grouping__id < 3;
--> zone: string | mode: string | sum(riders): bigint
--> NULL | NULL | 4
--> north | NULL | 6
--> south | NULL | 5

SELECT riders FROM trips GROUP BY ROLLUP(riders) HAVING sum(riders) > 4;
--> riders: int
--> 5
--> NULL

SELECT count(*) FROM trips GROUP BY ROLLUP(riders % 2) HAVING riders % 2 IS NULL;
--> count(1): bigint not null
--> 5

SELECT zone, mode, sum(riders) FROM trips GROUP BY ROLLUP(zone, mode)
ORDER BY grouping_id(zone, mode) DESC, grouping(zone), sum(riders), zone;
--> zone: string | mode: string | sum(riders): bigint
--> NULL | NULL | 15
--> NULL | NULL | 4
--> south | NULL | 5
--> north | NULL | 6
--> north | tram | 1
--> NULL | tram | 4
--> north | bus | 5
--> south | bus | 5

-- Unlike HAVING, ORDER BY reads a selected key as it is output, even inside a call.
SELECT riders FROM trips GROUP BY ROLLUP(riders) ORDER BY sum(riders);
--> riders: int
--> NULL
--> 1
--> 2
--> 3
--> 4
--> 5

SELECT mode FROM trips GROUP BY ROLLUP(mode) HAVING count(*) > 1 ORDER BY grouping__id DESC, mode;
--> mode: string
--> NULL
--> bus
--> tram

SELECT zone, mode, grouping(zone) + grouping(mode) AS depth,
  rank() OVER (PARTITION BY grouping(zone) + grouping(mode) ORDER BY sum(riders) DESC) AS place
FROM trips GROUP BY ROLLUP(zone, mode) ORDER BY grouping(mode), depth, place, zone, mode;
--> zone: string | mode: string | depth: tinyint not null | place: int not null
--> north | bus | 0 | 1
--> south | bus | 0 | 1
--> NULL | tram | 0 | 3
--> north | tram | 0 | 4
--> north | NULL | 1 | 1
--> south | NULL | 1 | 2
--> NULL | NULL | 1 | 3
--> NULL | NULL | 2 | 1

SELECT mode, sum(riders) AS total, total * 2 AS twice FROM trips GROUP BY ROLLUP(mode);
--> mode: string | total: bigint | twice: bigint
--> NULL | 15 | 30
--> bus | 10 | 20
--> tram | 5 | 10

SELECT * FROM (SELECT zone, mode, count(*) AS n FROM trips GROUP BY CUBE(zone, mode))
WHERE mode = 'tram';
--> zone: string | mode: string | n: bigint not null
--> NULL | tram | 1
--> NULL | tram | 2
--> north | tram | 1

SELECT n, count(*) FROM (SELECT riders AS n FROM trips) a
WHERE n < (SELECT max(c) FROM (SELECT count(*) AS c FROM trips GROUP BY CUBE(mode)) x) - 2
GROUP BY ROLLUP(n);
--> n: int | count(1): bigint not null
--> 1 | 1
--> 2 | 1
--> NULL | 2

WITH sets AS (SELECT mode, sum(riders) AS n FROM trips GROUP BY ROLLUP(mode))
SELECT a.mode, b.mode FROM sets a JOIN sets b ON a.n = b.n + 5;
--> mode: string | mode: string
--> NULL | bus
--> bus | tram

SELECT s.k, count(*) FROM (SELECT named_struct('k', mode) AS s FROM trips) GROUP BY CUBE(s.k);
--> k: string | count(1): bigint not null
--> NULL | 5
--> bus | 3
--> tram | 2

SELECT count(*) FROM trips GROUP BY ROLLUP(mode, rank() OVER (ORDER BY zone));
--> count(1): bigint not null
--> 1
--> 1
--> 1
--> 2
--> 2
--> 3
--> 5

-- Enough rows that the sets are merged from the finest grouping.
CREATE TEMPORARY VIEW many AS
SELECT id % 2 AS a, nullif(id % 3, 0) AS b, id AS n, CAST(id / 7 AS DECIMAL(12, 2)) AS d
FROM range(5000);

SELECT a, b, count(*), count(b), sum(n), avg(d), min(CAST(n AS STRING)), round(stddev(n), 6),
  sum(d) FILTER (WHERE n > 4998), count_if(n > 4990)
FROM many GROUP BY CUBE(a, b);
--> a: bigint | b: bigint | count(1): bigint not null | count(b): bigint not null | sum(n): bigint | avg(d): decimal(16,6) | min(CAST(n AS STRING)): string | round(stddev(n), 6): double | sum(d) FILTER (WHERE (n > 4998)): decimal(22,2) | count_if((n > 4990)): bigint not null
--> 0 | 1 | 833 | 833 | 2082500 | 357.142857 | 10 | 1443.664088 | NULL | 1
--> 0 | 2 | 833 | 833 | 2080834 | 356.857143 | 1004 | 1443.664088 | NULL | 1
--> 0 | NULL | 2500 | 1666 | 6247500 | 357.000000 | 0 | 1443.664319 | NULL | 4
--> 0 | NULL | 834 | 0 | 2084166 | 357.000000 | 0 | 1445.396139 | NULL | 2
--> 1 | 1 | 834 | 834 | 2085000 | 357.142854 | 1 | 1445.396139 | 714.14 | 2
--> 1 | 2 | 833 | 833 | 2083333 | 357.285714 | 1001 | 1443.664088 | NULL | 2
--> 1 | NULL | 2500 | 1667 | 6250000 | 357.142856 | 1 | 1443.664319 | 714.14 | 5
--> 1 | NULL | 833 | 0 | 2081667 | 357.000000 | 1005 | 1443.664088 | NULL | 1
--> NULL | 1 | 1667 | 1667 | 4167500 | 357.142855 | 1 | 1444.097296 | 714.14 | 3
--> NULL | 2 | 1666 | 1666 | 4164167 | 357.071429 | 1001 | 1443.23127 | NULL | 3
--> NULL | NULL | 1667 | 0 | 4165833 | 357.000000 | 0 | 1444.097296 | NULL | 3
--> NULL | NULL | 5000 | 3333 | 12497500 | 357.071428 | 0 | 1443.520003 | 714.14 | 9

SELECT a, b, avg(n) FROM many GROUP BY ROLLUP(a, b) HAVING b IS NULL;
--> a: bigint | b: bigint | avg(n): double
--> 0 | NULL | 2499.0
--> 0 | NULL | 2499.0
--> 1 | NULL | 2499.0
--> 1 | NULL | 2500.0
--> NULL | NULL | 2499.5

SELECT a, count(*) FROM many WHERE n * n < 0 GROUP BY ROLLUP(a);
--> a: bigint | count(1): bigint not null

SELECT a, sum(n + 2000000000000000) FROM many GROUP BY ROLLUP(a);
--> error: ARITHMETIC_OVERFLOW

-- Errors
SELECT grouping(zone) FROM trips GROUP BY zone;
--> error: UNSUPPORTED_GROUPING_EXPRESSION

SELECT grouping_id() FROM trips;
--> error: UNSUPPORTED_GROUPING_EXPRESSION

SELECT zone FROM trips WHERE grouping(zone) = 0 GROUP BY ROLLUP(zone);
--> error: UNSUPPORTED_GROUPING_EXPRESSION

SELECT zone FROM trips GROUP BY zone HAVING grouping__id = 0;
--> error: UNSUPPORTED_GROUPING_EXPRESSION

SELECT grouping(mode) FROM trips GROUP BY ROLLUP(zone);
--> error: GROUPING_COLUMN_MISMATCH

SELECT zone FROM trips GROUP BY ROLLUP(zone) HAVING grouping(mode) = 0;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT grouping_id(mode, zone) FROM trips GROUP BY ROLLUP(zone, mode);
--> error: GROUPING_ID_COLUMN_MISMATCH

SELECT grouping(zone, mode) FROM trips GROUP BY ROLLUP(zone, mode);
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT mode FROM trips GROUP BY ROLLUP(zone);
--> error: MISSING_AGGREGATION

SELECT zone FROM trips GROUP BY ROLLUP(zone, rand());
--> error: _LEGACY_ERROR_TEMP_1005

SELECT zone FROM trips GROUP BY ROLLUP(zone, ());
--> error: _LEGACY_ERROR_TEMP_0051

SELECT zone FROM trips GROUP BY ROLLUP(zone, 2);
--> error: GROUP_BY_POS_OUT_OF_RANGE

SELECT zone FROM trips GROUP BY ROLLUP(zone, sum(riders));
--> error: MISSING_GROUP_BY

SELECT zone, sum(riders) FROM trips GROUP BY ROLLUP(1, 2);
--> error: GROUP_BY_POS_AGGREGATE

SELECT zone FROM trips GROUP BY ROLLUP(zone, missing);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT zone FROM trips GROUP BY ROLLUP(zone, grouping(zone));
--> error: UNSUPPORTED_GROUPING_EXPRESSION
