--IMPORT setup/staff.sql

WITH rich AS (SELECT * FROM staff WHERE pay > 100) SELECT id FROM rich;
--> id: int not null
--> 1
--> 6

WITH totals(team, total) AS (SELECT team, sum(pay) FROM staff GROUP BY team)
SELECT team FROM totals WHERE total = (SELECT max(total) FROM totals);
--> team: int
--> 40

WITH a AS (SELECT id FROM range(3)), b AS (SELECT id + 1 AS id FROM a)
SELECT * FROM a JOIN b ON a.id = b.id JOIN a c ON c.id < b.id;
--> id: bigint not null | id: bigint not null | id: bigint not null
--> 1 | 1 | 0
--> 2 | 2 | 0
--> 2 | 2 | 1

-- A CTE hides a view and an outer CTE, but not from its own definition.
WITH staff AS (SELECT max(id) AS id FROM staff) SELECT * FROM staff;
--> id: int
--> 6

WITH t AS (SELECT 1 AS v) SELECT * FROM t, (WITH t AS (SELECT 2 AS w) SELECT * FROM t);
--> v: int not null | w: int not null
--> 1 | 2

WITH unused AS (SELECT 1 / 0) SELECT 1;
--> 1: int not null
--> 1

WITH t AS (SELECT 1), T AS (SELECT 2) SELECT * FROM t;
--> 2: int not null
--> 2

WITH t AS (SELECT 1), t AS (SELECT 2) SELECT * FROM t;
--> error: DUPLICATED_CTE_NAMES

WITH a AS (SELECT * FROM b), b AS (SELECT 1) SELECT * FROM a;
--> error: TABLE_OR_VIEW_NOT_FOUND

-- Unions.
SELECT team FROM staff UNION ALL SELECT team FROM teams;
--> team: int
--> 10
--> 10
--> 10
--> 20
--> 20
--> 20
--> 30
--> 40
--> NULL
--> NULL

SELECT team FROM staff UNION SELECT team FROM teams;
--> team: int
--> 10
--> 20
--> 30
--> 40
--> NULL

SELECT 1 AS v UNION ALL SELECT 2.5 UNION ALL SELECT NULL;
--> v: decimal(11,1)
--> 1.0
--> 2.5
--> NULL

SELECT 1 AS v UNION ALL SELECT 1 UNION SELECT 2 UNION ALL SELECT 2;
--> v: int not null
--> 1
--> 2
--> 2

(SELECT id FROM staff ORDER BY id LIMIT 1) UNION ALL (SELECT budget FROM teams) ORDER BY id DESC LIMIT 4;
--> id: int
--> 100
--> 70
--> 50
--> 1

SELECT * FROM (SELECT id, 'x' AS tag FROM staff UNION ALL SELECT id, 'y' FROM staff) WHERE id = 2;
--> id: int not null | tag: string not null
--> 2 | x
--> 2 | y

SELECT 1 UNION ALL SELECT 1, 2;
--> error: NUM_COLUMNS_MISMATCH

SELECT 1 UNION ALL SELECT DATE '2020-01-01';
--> error: INCOMPATIBLE_COLUMN_TYPE

-- Other sources of rows.
VALUES (1, 'a'), (2L, NULL);
--> col1: bigint not null | col2: string
--> 1 | a
--> 2 | NULL

VALUES 1, (1 + 1) * 2;
--> col1: int not null
--> 1
--> 4

VALUES (1), (2, 3);
--> error: INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH

TABLE teams;
--> team: int | region: string not null | budget: int
--> 10 | north | 100
--> 20 | south | 50
--> 30 | east | 70
--> NULL | none | NULL

SELECT * FROM range(10, 0, -4);
--> id: bigint not null
--> 10
--> 2
--> 6

SELECT n FROM range(2) AS r(n);
--> n: bigint not null
--> 0
--> 1
