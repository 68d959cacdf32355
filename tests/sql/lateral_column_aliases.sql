CREATE TEMPORARY VIEW pay AS VALUES (1, 10, 1), (1, 20, 2), (2, 30, NULL) AS t(dept, salary, bonus);

SELECT salary * 2 AS twice, twice + 1 AS more, more + twice, twice FROM pay;
--> twice: int not null | more: int not null | (lateralAliasReference(more) + lateralAliasReference(twice)): int not null | twice: int not null
--> 20 | 21 | 41 | 20
--> 40 | 41 | 81 | 40
--> 60 | 61 | 121 | 60

-- A column comes before an alias.
SELECT salary + 1 AS bonus, bonus AS which FROM pay;
--> bonus: int not null | which: int
--> 11 | 1
--> 21 | 2
--> 31 | NULL

SELECT later + 1, salary AS later FROM pay;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT 1 AS one, 2 AS one, one + 1;
--> error: AMBIGUOUS_LATERAL_COLUMN_ALIAS

SELECT 1 AS one, one, ONE;
--> one: int not null | one: int not null | ONE: int not null
--> 1 | 1 | 1

SELECT named_struct('x', salary) AS s, s.x, s.x + 1 FROM pay;
--> s: struct<x:int> not null | x: int not null | (lateralAliasReference(x) + 1): int not null
--> {"x":10} | 10 | 11
--> {"x":20} | 20 | 21
--> {"x":30} | 30 | 31

SELECT same = again FROM (SELECT rand() AS same, same AS again FROM pay);
--> (same = again): boolean not null
--> true
--> true
--> true

SELECT salary AS s, s + 1 AS t FROM pay ORDER BY bonus DESC, t;
--> s: int not null | t: int not null
--> 20 | 21
--> 10 | 11
--> 30 | 31

SELECT dept AS d, sum(salary) AS total, total + d AS both, both + count(*) FROM pay GROUP BY dept;
--> d: int not null | total: bigint | both: bigint | (lateralAliasReference(both) + count(1)): bigint
--> 1 | 30 | 31 | 33
--> 2 | 30 | 32 | 33

SELECT sum(salary) AS total, total / count(*) AS mean FROM pay;
--> total: bigint | mean: double
--> 60 | 20.0

SELECT dept, sum(salary) AS total, total * 2 AS twice FROM pay GROUP BY dept HAVING twice > 0 AND max(bonus) > 1;
--> dept: int not null | total: bigint | twice: bigint
--> 1 | 30 | 60

SELECT sum(salary) AS total, total + dept AS more FROM pay GROUP BY dept ORDER BY min(salary) DESC;
--> total: bigint | more: bigint
--> 30 | 32
--> 30 | 31

SELECT dept AS d, d + 1 AS e, count(*) FROM pay GROUP BY ROLLUP (dept);
--> d: int | e: int | count(1): bigint not null
--> 1 | 2 | 2
--> 2 | 3 | 1
--> NULL | NULL | 3

SELECT dept AS d, d + salary FROM pay GROUP BY dept;
--> error: MISSING_AGGREGATION

SELECT salary AS s, sum(s) FROM pay GROUP BY salary;
--> error: UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC

SELECT dept AS d, d + 1 FROM pay GROUP BY 1, 2;
--> error: UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_GROUP_BY

SELECT rank() OVER (ORDER BY salary) AS place, place * 10 AS points FROM pay;
--> place: int not null | points: int not null
--> 1 | 10
--> 2 | 20
--> 3 | 30

SELECT dept, sum(salary) AS total, rank() OVER (ORDER BY dept) + total AS score FROM pay GROUP BY dept;
--> dept: int not null | total: bigint | score: bigint
--> 1 | 30 | 31
--> 2 | 30 | 32

SELECT salary AS s, sum(s) OVER () FROM pay;
--> error: UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_WINDOW

SELECT dept AS d, rank() OVER (ORDER BY d) FROM pay GROUP BY dept;
--> error: UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_WINDOW

SELECT explode(array(1, 2)) AS e, e + 1 AS f;
--> e: int not null | f: int not null
--> 1 | 2
--> 2 | 3

-- An alias comes before a column of the enclosing query.
SELECT salary FROM pay WHERE salary IN (SELECT twice FROM (SELECT 10 AS salary, salary * 2 AS twice));
--> salary: int not null
--> 20

SELECT 1 AS one, (SELECT one + 1);
--> error: UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

SET spark.sql.lateralColumnAlias.enableImplicitResolution = false;
--> key: string not null | value: string not null
--> spark.sql.lateralColumnAlias.enableImplicitResolution | false

SELECT 1 AS one, one + 1;
--> error: UNRESOLVED_COLUMN.WITHOUT_SUGGESTION
