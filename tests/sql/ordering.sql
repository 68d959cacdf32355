--IMPORT setup/staff.sql

SELECT id, pay FROM staff ORDER BY pay, id;
--> id: int not null | pay: decimal(5,2)
--> 4 | NULL
--> 5 | 45.25
--> 2 | 80.00
--> 3 | 80.00
--> 1 | 120.50
--> 6 | 300.00

SELECT id, pay FROM staff ORDER BY pay DESC, id DESC;
--> id: int not null | pay: decimal(5,2)
--> 6 | 300.00
--> 1 | 120.50
--> 3 | 80.00
--> 2 | 80.00
--> 5 | 45.25
--> 4 | NULL

SELECT name FROM staff ORDER BY name NULLS LAST;
--> name: string
--> Ada
--> Ben
--> Cy
--> Di
--> Ed
--> NULL

SELECT hired FROM staff ORDER BY 1 DESC NULLS FIRST;
--> hired: date
--> NULL
--> 2021-12-01
--> 2021-01-15
--> 2020-02-29
--> 2019-03-31
--> 2018-07-04

-- Keys that are not in the select list, and an alias that hides a column.
SELECT name FROM staff ORDER BY id % 3, -id;
--> name: string
--> NULL
--> Cy
--> Di
--> Ada
--> Ed
--> Ben

SELECT -id AS id FROM staff ORDER BY id;
--> id: int not null
--> -6
--> -5
--> -4
--> -3
--> -2
--> -1

SELECT team FROM staff GROUP BY team ORDER BY sum(pay) DESC;
--> team: int
--> 40
--> 10
--> 20
--> NULL

SELECT team, max(id) AS top FROM staff GROUP BY team HAVING count(*) > 0 ORDER BY top DESC;
--> team: int | top: int
--> 40 | 6
--> NULL | 5
--> 20 | 4
--> 10 | 2

SELECT DISTINCT team FROM staff ORDER BY team DESC;
--> team: int
--> 40
--> 20
--> 10
--> NULL

SELECT d FROM VALUES (1D), (double('NaN')), (double('-Infinity')), (NULL), (double('Infinity')), (-2D) t(d) ORDER BY d;
--> d: double
--> NULL
--> -Infinity
--> -2.0
--> 1.0
--> Infinity
--> NaN

SELECT s FROM VALUES ('b'), ('B'), (''), ('é'), ('a long common prefix 2'), ('a long common prefix 10') t(s) ORDER BY s;
--> s: string not null
-->
--> B
--> a long common prefix 10
--> a long common prefix 2
--> b
--> é

SELECT id FROM staff SORT BY id DESC;
--> id: int not null
--> 1
--> 2
--> 3
--> 4
--> 5
--> 6

-- LIMIT and OFFSET.
SELECT id FROM staff ORDER BY id DESC LIMIT 2;
--> id: int not null
--> 6
--> 5

SELECT id FROM staff ORDER BY id LIMIT 1 + 1 OFFSET 3;
--> id: int not null
--> 4
--> 5

SELECT id FROM staff ORDER BY id LIMIT ALL OFFSET 4;
--> id: int not null
--> 5
--> 6

SELECT id FROM staff ORDER BY id LIMIT 0;
--> id: int not null

SELECT id FROM staff ORDER BY id LIMIT 5 OFFSET 10;
--> id: int not null

SELECT id FROM (SELECT id FROM staff ORDER BY id LIMIT 3) WHERE id > 1;
--> id: int not null
--> 2
--> 3

SELECT id FROM range(1000000) LIMIT 3;
--> id: bigint not null
--> 0
--> 1
--> 2

SELECT id FROM range(50000) ORDER BY id % 1000 DESC, id LIMIT 3;
--> id: bigint not null
--> 999
--> 1999
--> 2999

SELECT id FROM range(20000) ORDER BY -id OFFSET 19998;
--> id: bigint not null
--> 1
--> 0

SELECT count(*) FROM (SELECT * FROM range(10000) LIMIT 4500);
--> count(1): bigint not null
--> 4500

-- Mistakes.
SELECT id FROM staff ORDER BY 2;
--> error: ORDER_BY_POS_OUT_OF_RANGE

SELECT DISTINCT team FROM staff ORDER BY id;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT id FROM staff LIMIT -1;
--> error: INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE

SELECT id FROM staff LIMIT id;
--> error: INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE

SELECT id FROM staff LIMIT '1';
--> error: INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE

-- The rows after those that a limit takes raise no error.
SELECT 10 DIV (5 - id) AS share FROM range(0, 100, 1, 1) LIMIT 1;
--> share: bigint
--> 2

SELECT id FROM range(0, 1000000, 1, 1) WHERE id = 60000 OR 10 DIV (65536 - id) = 77 LIMIT 1;
--> id: bigint not null
--> 60000

SELECT id FROM range(0, 1000000, 1, 1) WHERE id = 60000 OR 10 DIV (65536 - id) = 77 LIMIT 2;
--> error: DIVIDE_BY_ZERO
