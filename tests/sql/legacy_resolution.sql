-- The switches that bring back older ways to resolve names.

CREATE TEMP VIEW u AS SELECT * FROM VALUES (1, 'x'), (2, 'y'), (2, 'z'), (4, NULL) AS u(a, d);

SET spark.sql.legacy.allowStarWithSingleTableIdentifierInCount=true;
--> key: string not null | value: string not null
--> spark.sql.legacy.allowStarWithSingleTableIdentifierInCount | true

SELECT count(u.*) FROM u;
--> count(a, d): bigint not null
--> 3

SET spark.sql.legacy.ctePrecedencePolicy=LEGACY;
--> key: string not null | value: string not null
--> spark.sql.legacy.ctePrecedencePolicy | LEGACY

WITH x AS (SELECT 1 i), y AS (WITH x AS (SELECT 2 i) SELECT * FROM x) SELECT * FROM y;
--> i: int not null
--> 1

WITH x AS (SELECT 1 i) SELECT (WITH x AS (SELECT 2 i) SELECT * FROM x) k;
--> k: int
--> 1

WITH x AS (SELECT 1 i) SELECT * FROM (WITH x AS (SELECT 2 i) SELECT * FROM x);
--> i: int not null
--> 2

WITH x AS (SELECT 1 i) SELECT * FROM x WHERE i IN (WITH x AS (SELECT 2 i) SELECT * FROM x);
--> i: int not null
--> 1

WITH x AS (SELECT 1 i), y AS (WITH z AS (SELECT * FROM x) SELECT * FROM z) SELECT * FROM y;
--> error: TABLE_OR_VIEW_NOT_FOUND

WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 2) SELECT * FROM r;
--> error: RECURSIVE_CTE_IN_LEGACY_MODE

SET spark.sql.legacy.ctePrecedencePolicy=EXCEPTION;
--> key: string not null | value: string not null
--> spark.sql.legacy.ctePrecedencePolicy | EXCEPTION

WITH x AS (SELECT 1 i), y AS (WITH x AS (SELECT 2 i) SELECT * FROM x) SELECT * FROM y;
--> error: AMBIGUOUS_ALIAS_IN_NESTED_CTE

WITH x AS (SELECT 1 i) SELECT (WITH x AS (SELECT 2 i) SELECT * FROM x) k;
--> error: AMBIGUOUS_ALIAS_IN_NESTED_CTE

WITH x AS (SELECT 1 i) SELECT * FROM (WITH x AS (SELECT 2 i) SELECT * FROM x);
--> i: int not null
--> 2

WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 2) SELECT * FROM r;
--> i: int
--> 1
--> 2
