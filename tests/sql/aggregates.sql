--IMPORT setup/staff.sql

SELECT count(*), count(pay), sum(pay), avg(pay), min(name), max(hired) FROM staff;
--> count(1): bigint not null | count(pay): bigint not null | sum(pay): decimal(15,2) | avg(pay): decimal(9,6) | min(name): string | max(hired): date
--> 6 | 5 | 625.75 | 125.150000 | Ada | 2021-12-01

SELECT team, count(*), sum(pay), avg(id), min(pay), max(name) FROM staff GROUP BY team;
--> team: int | count(1): bigint not null | sum(pay): decimal(15,2) | avg(id): double | min(pay): decimal(5,2) | max(name): string
--> 10 | 2 | 200.50 | 1.5 | 80.00 | Ben
--> 20 | 2 | 80.00 | 3.5 | 80.00 | Di
--> 40 | 1 | 300.00 | 6.0 | 300.00 | NULL
--> NULL | 1 | 45.25 | 5.0 | 45.25 | Ed

-- With no rows, there is one result without GROUP BY and none with it.
SELECT count(*), sum(id), avg(pay), min(name) FROM staff WHERE id < 0;
--> count(1): bigint not null | sum(id): bigint | avg(pay): decimal(9,6) | min(name): string
--> 0 | NULL | NULL | NULL

SELECT team, count(*) FROM staff WHERE id < 0 GROUP BY team;
--> team: int | count(1): bigint not null

SELECT count(*) FROM staff WHERE id < 0 GROUP BY 'constant';
--> count(1): bigint not null

-- What may be grouped by.
SELECT id % 2, sum(pay) / count(*) FROM staff GROUP BY id % 2;
--> (id % 2): int | (sum(pay) / count(1)): decimal(36,23)
--> 0 | 126.66666666666666666666667
--> 1 | 81.91666666666666666666667

SELECT id % 2 AS parity, team, count(*) FROM staff GROUP BY parity, 2;
--> parity: int | team: int | count(1): bigint not null
--> 0 | 10 | 1
--> 0 | 20 | 1
--> 0 | 40 | 1
--> 1 | 10 | 1
--> 1 | 20 | 1
--> 1 | NULL | 1

SELECT team + 1 FROM staff GROUP BY team;
--> (team + 1): int
--> 11
--> 21
--> 41
--> NULL

SELECT count(*) FROM staff GROUP BY pay, hired IS NULL;
--> count(1): bigint not null
--> 1
--> 1
--> 1
--> 1
--> 2

SELECT d, count(*) FROM VALUES (0D), (-0D), (double('NaN')), (double('NaN')), (NULL) t(d) GROUP BY d;
--> d: double | count(1): bigint not null
--> 0.0 | 2
--> NULL | 1
--> NaN | 2

-- HAVING.
SELECT team FROM staff GROUP BY team HAVING sum(pay) > 100;
--> team: int
--> 10
--> 40

SELECT team, count(*) AS n FROM staff GROUP BY team HAVING n > 1 AND team > 10;
--> team: int | n: bigint not null
--> 20 | 2

SELECT sum(id) FROM staff GROUP BY team HAVING team IS NULL;
--> sum(id): bigint
--> 5

SELECT count(*) FROM staff HAVING min(id) > 1;
--> count(1): bigint not null

SELECT 1 FROM staff HAVING true;
--> 1: int not null
--> 1

-- DISTINCT and FILTER.
SELECT DISTINCT team FROM staff;
--> team: int
--> 10
--> 20
--> 40
--> NULL

SELECT DISTINCT team IS NULL, pay FROM staff;
--> (team IS NULL): boolean not null | pay: decimal(5,2)
--> false | 120.50
--> false | 300.00
--> false | 80.00
--> false | NULL
--> true | 45.25

SELECT count(DISTINCT pay), sum(DISTINCT pay), count(*) FROM staff;
--> count(DISTINCT pay): bigint not null | sum(DISTINCT pay): decimal(15,2) | count(1): bigint not null
--> 4 | 545.75 | 6

SELECT team, count(DISTINCT pay), max(id) FROM staff GROUP BY team;
--> team: int | count(DISTINCT pay): bigint not null | max(id): int
--> 10 | 2 | 2
--> 20 | 1 | 4
--> 40 | 1 | 6
--> NULL | 1 | 5

SELECT count(DISTINCT team), count(DISTINCT pay), sum(id) FROM staff;
--> count(DISTINCT team): bigint not null | count(DISTINCT pay): bigint not null | sum(id): bigint
--> 3 | 4 | 21

SELECT count(DISTINCT team, pay) FROM staff;
--> count(DISTINCT team, pay): bigint not null
--> 4

SELECT count(*) FILTER (WHERE pay > 50), sum(id) FILTER (WHERE team = 99) FROM staff;
--> count(1) FILTER (WHERE (pay > 50)): bigint not null | sum(id) FILTER (WHERE (team = 99)): bigint
--> 4 | NULL

-- More groups than a vector holds.
SELECT count(*), sum(n), max(s) FROM (SELECT count(*) n, sum(id) s FROM range(100000) GROUP BY id % 30011);
--> count(1): bigint not null | sum(n): bigint | max(s): bigint
--> 30011 | 100000 | 219930

SELECT count(DISTINCT 'a key that is long ' || CAST(id % 7001 AS STRING)) FROM range(50000);
--> count(DISTINCT concat(a key that is long , CAST((id % 7001) AS STRING))): bigint not null
--> 7001

-- Mistakes.
SELECT name, count(*) FROM staff GROUP BY team;
--> error: MISSING_AGGREGATION

SELECT name, count(*) FROM staff;
--> error: MISSING_GROUP_BY

SELECT id FROM staff WHERE sum(pay) > 1;
--> error: INVALID_WHERE_CONDITION

SELECT sum(max(id)) FROM staff;
--> error: NESTED_AGGREGATE_FUNCTION

SELECT team FROM staff GROUP BY 2;
--> error: GROUP_BY_POS_OUT_OF_RANGE

SELECT count(*) FROM staff GROUP BY 1;
--> error: GROUP_BY_POS_AGGREGATE

SELECT sum(v) FROM VALUES (9223372036854775807L), (1L) t(v);
--> error: ARITHMETIC_OVERFLOW
