-- The less common ways to write a query, and what the parser refuses.

CREATE TEMPORARY VIEW t AS SELECT * FROM VALUES (1, 'x'), (2, NULL), (3, 'z') AS t(a, b);

FROM t;
--> a: int not null | b: string
--> 1 | x
--> 2 | NULL
--> 3 | z

FROM t SELECT b WHERE a > 1 ORDER BY a DESC LIMIT 1;
--> b: string
--> z

FROM t u SELECT u.a WHERE a = 1 SELECT max(a) + 10;
--> a: int
--> 1
--> 13

SELECT * FROM (FROM t LATERAL VIEW explode(array(a, -a)) v AS n SELECT n WHERE a = 2);
--> n: int not null
--> -2
--> 2

TABLE t EXCEPT FROM t SELECT * WHERE a > 1;
--> a: int not null | b: string
--> 1 | x

-- INTERSECT binds more tightly than UNION and EXCEPT.
VALUES 1 UNION VALUES 2 INTERSECT VALUES 3;
--> col1: int not null
--> 1

VALUES 1, 1, 2 MINUS ALL VALUES 1 UNION ALL VALUES 2;
--> col1: int not null
--> 1
--> 2
--> 2

SELECT count(*) FROM (t JOIN (t u CROSS JOIN t v) ON t.a = u.a) j;
--> count(1): bigint not null
--> 9

SELECT IDENTIFIER('t.a'), IDENTIFIER('upper')(b) AS IDENTIFIER('`big b`')
FROM IDENTIFIER('' || 't') WHERE IDENTIFIER('a') = 1;
--> a: int not null | big b: string
--> 1 | X

SELECT * FROM IDENTIFIER('t WHERE a = 1');
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM IDENTIFIER('');
--> error: PARSE_EMPTY_STATEMENT

SELECT 1 AS IDENTIFIER('a.b');
--> error: IDENTIFIER_TOO_MANY_NAME_PARTS

SELECT * FROM IDENTIFIER(1);
--> error: NOT_A_CONSTANT_STRING.WRONG_TYPE

SELECT * FROM IDENTIFIER(NULL);
--> error: NOT_A_CONSTANT_STRING.WRONG_TYPE

SELECT /*+ unknown(t, 1) other, more */ /* comment */ /*+ last */ a FROM t WHERE a = 1;
--> a: int not null
--> 1

SELECT a /*+ misplaced */ FROM t;
--> error: PARSE_SYNTAX_ERROR

SELECT /*+ */ a FROM t;
--> error: PARSE_SYNTAX_ERROR

SELECT first(b IGNORE NULLS), last(b) RESPECT NULLS FROM t WHERE a > 1;
--> first(b): string | last(b): string
--> z | z

SELECT first(b IGNORE NULLS) OVER (ORDER BY a) FROM t;
--> error: PARSE_SYNTAX_ERROR

SELECT a, sum(a) OVER (w), count(*) OVER v FROM t
WINDOW w AS (SORT BY a ROWS 1 PRECEDING), v AS w;
--> a: int not null | sum(a) OVER (ORDER BY a ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW): bigint | count(1) OVER (ORDER BY a ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW): bigint not null
--> 1 | 1 | 1
--> 2 | 3 | 2
--> 3 | 5 | 2

SELECT sum(a) OVER w FROM t WINDOW w AS v;
--> error: INVALID_SQL_SYNTAX.UNRESOLVED_WINDOW_REFERENCE

SELECT sum(a) OVER w FROM t WINDOW w AS v, v AS u, u AS ();
--> error: INVALID_SQL_SYNTAX.INVALID_WINDOW_REFERENCE

SELECT sum(a) OVER (ORDER BY a ROWS a PRECEDING) FROM t;
--> error: _LEGACY_ERROR_TEMP_0064

SELECT sum(a) OVER (ORDER BY a ROWS 1 + 1 PRECEDING) FROM t;
--> sum(a) OVER (ORDER BY a ASC NULLS FIRST ROWS BETWEEN (1 + 1) PRECEDING AND CURRENT ROW): bigint
--> 1
--> 3
--> 6

SELECT sum(a) OVER (ORDER BY a ROWS abs(1) PRECEDING) FROM t;
--> error: _LEGACY_ERROR_TEMP_0064

SELECT sum(a) OVER (ORDER BY a ROWS BETWEEN -(1) FOLLOWING AND CURRENT ROW) FROM t;
--> sum(a) OVER (ORDER BY a ASC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND CURRENT ROW): bigint
--> 1
--> 3
--> 5

SELECT a over, a for, a window, a pivot, a select, a insert FROM t pivot WHERE a = 1;
--> over: int not null | for: int not null | window: int not null | pivot: int not null | select: int not null | insert: int not null
--> 1 | 1 | 1 | 1 | 1 | 1

SELECT (a, b AS c).c, (t).a, array(b)[0]::string FROM t WHERE a = 1;
--> named_struct(a, a, c, b AS c).c: string | a: int not null | CAST(array(b)[0] AS STRING): string
--> x | 1 | x

SELECT (1 AS a);
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM VALUES (1 AS a);
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM VALUES struct(1, 2), (3 AS c, 4);
--> col1: int not null | col2: int not null
--> 1 | 2
--> 3 | 4

SELECT transform(array(1), (x) -> x);
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM t ORDER BY a SORT BY b;
--> error: UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES

SELECT * FROM t CLUSTER BY a DISTRIBUTE BY b;
--> error: UNSUPPORTED_FEATURE.COMBINATION_QUERY_RESULT_CLAUSES

SELECT count(*) FROM t TABLESAMPLE (2 ROWS) u;
--> count(1): bigint not null
--> 2

SELECT count(*) FROM t TABLESAMPLE (BUCKET 4 OUT OF 4) REPEATABLE (7);
--> count(1): bigint not null
--> 3

SELECT * FROM t TABLESAMPLE ();
--> error: _LEGACY_ERROR_TEMP_0014

SELECT * FROM t TABLESAMPLE (101 PERCENT);
--> error: _LEGACY_ERROR_TEMP_0064

SELECT * FROM t TABLESAMPLE (10M);
--> error: _LEGACY_ERROR_TEMP_0015

SELECT * FROM t TABLESAMPLE (10);
--> error: _LEGACY_ERROR_TEMP_0016

SELECT * FROM t TABLESAMPLE (BUCKET 1 OUT OF 2 ON a);
--> error: _LEGACY_ERROR_TEMP_0015

SELECT * FROM range(3) TABLESAMPLE (1 ROWS);
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM LATERAL t WHERE a = 1;
--> a: int not null | b: string
--> 1 | x

SELECT * FROM t, LATERAL t u;
--> error: INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC

SELECT * FROM t, LATERAL VALUES (1);
--> error: INVALID_SQL_SYNTAX.LATERAL_WITHOUT_SUBQUERY_OR_TABLE_VALUED_FUNC

SELECT * FROM t RIGHT JOIN LATERAL (SELECT a);
--> error: INVALID_LATERAL_JOIN_TYPE

SELECT * FROM t NATURAL JOIN LATERAL (SELECT a);
--> error: INCOMPATIBLE_JOIN_TYPES

SELECT a FROM t GROUP BY a AS c;
--> error: PARSE_SYNTAX_ERROR

SELECT count(*) FROM t GROUP BY ();
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM t WHERE a = ANY (SELECT 1);
--> error: PARSE_SYNTAX_ERROR

-- Switches for scripts that older versions of Spark read in another way.
SET spark.sql.legacy.setopsPrecedence.enabled=true;
--> key: string not null | value: string not null
--> spark.sql.legacy.setopsPrecedence.enabled | true

VALUES 1 UNION VALUES 2 INTERSECT VALUES 2;
--> col1: int not null
--> 2

SET spark.sql.legacy.parser.havingWithoutGroupByAsWhere=true;
--> key: string not null | value: string not null
--> spark.sql.legacy.parser.havingWithoutGroupByAsWhere | true

SELECT b FROM t HAVING a = 3;
--> b: string
--> z
