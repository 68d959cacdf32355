CREATE TEMPORARY VIEW t AS VALUES
  (1, named_struct('a', 10, 'b', named_struct('c', 'x', 'd', 1.5)), array(named_struct('e', 1)), map('k', 7)),
  (2, NULL, NULL, NULL) AS t(id, s, list, m);

SELECT s.a, t.s.B.c, list.e, m.k, s.a + 1, CAST(s.a AS STRING), (s.a), s['a'], list[0].e FROM t;
--> a: int | c: string | e: array<int> | k: int | (s.a + 1): int | CAST(s.a AS STRING): string | a: int | s.a: int | list[0].e: int
--> 10 | x | [1] | 7 | 11 | 10 | 10 | 10 | 1
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s.nothing FROM t;
--> error: FIELD_NOT_FOUND

SELECT id.a FROM t;
--> error: INVALID_EXTRACT_BASE_FIELD_TYPE

-- A table's column comes before a column's field.
SELECT s.a FROM t, VALUES (5) AS s(a);
--> a: int not null
--> 5
--> 5

SELECT id FROM t ORDER BY s.b.d DESC NULLS FIRST;
--> id: int not null
--> 2
--> 1

SELECT s.a, count(*) FROM t GROUP BY s HAVING s.b.c = 'x' ORDER BY s.b.d;
--> a: int | count(1): bigint not null
--> 10 | 1

SELECT count(*) FROM t GROUP BY s.a HAVING s.a > 1;
--> count(1): bigint not null
--> 1

SELECT s.b AS inner_part FROM t GROUP BY inner_part, inner_part.c;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT id FROM t WHERE EXISTS (SELECT 1 FROM range(11) r WHERE r.id = s.a);
--> id: int not null
--> 1

-- An alias that cannot be subscripted leaves the name to the input.
SELECT id AS list FROM t ORDER BY list[0].e;
--> list: int not null
--> 2
--> 1

SELECT max(id) AS list FROM t GROUP BY list ORDER BY list[0].e;
--> list: int
--> 2
--> 1

SELECT s.*, t.s.b.* FROM t;
--> a: int | b: struct<c:string,d:decimal(2,1)> | c: string | d: decimal(2,1)
--> 10 | {"c":"x","d":1.5} | x | 1.5
--> NULL | NULL | NULL | NULL

SELECT list.* FROM t;
--> error: _LEGACY_ERROR_TEMP_1050

SELECT nothing.* FROM t;
--> error: CANNOT_RESOLVE_STAR_EXPAND

SELECT * EXCEPT (list, t.m, s) FROM t;
--> id: int not null
--> 1
--> 2

SELECT * EXCEPT (s.b.c, list, m) FROM t;
--> id: int not null | s: struct<a:int,b:struct<d:decimal(2,1)>> not null
--> 1 | {"a":10,"b":{"d":1.5}}
--> 2 | {"a":null,"b":{"d":null}}

SELECT s.* EXCEPT (b.d) FROM t;
--> a: int | b: struct<c:string> not null
--> 10 | {"c":"x"}
--> NULL | {"c":null}

SELECT struct(* EXCEPT (s, list, m)), struct(s.*) AS copy, coalesce(s.b.* EXCEPT (d)) AS c FROM t;
--> struct(id): struct<id:int> not null | copy: struct<a:int,b:struct<c:string,d:decimal(2,1)>> not null | c: string
--> {"id":1} | {"a":10,"b":{"c":"x","d":1.5}} | x
--> {"id":2} | {"a":null,"b":null} | NULL

SELECT * EXCEPT (s.b, s.b.c) FROM t;
--> error: EXCEPT_OVERLAPPING_COLUMNS

SELECT * EXCEPT (list.e) FROM t;
--> error: EXCEPT_NESTED_COLUMN_INVALID_TYPE

SELECT * EXCEPT (nothing) FROM t;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT count(t.*) FROM t;
--> error: _LEGACY_ERROR_TEMP_1021

SELECT count(s.*) FROM t;
--> count(s.a AS a, s.b AS b): bigint not null
--> 1

SELECT id FROM t ORDER BY *;
--> error: INVALID_USAGE_OF_STAR_OR_REGEX

SELECT u.*, k FROM VALUES (1, 2) AS u(k, v) FULL JOIN VALUES (3, 4) AS w(k, x) USING (k);
--> k: int | v: int | k: int
--> 1 | 2 | 1
--> NULL | NULL | 3

SELECT id, s.a + 1, count(*), max(id) + id FROM t GROUP BY ALL ORDER BY ALL DESC;
--> id: int not null | (s.a + 1): int | count(1): bigint not null | (max(id) + id): int
--> 2 | NULL | 1 | 4
--> 1 | 11 | 1 | 2

SELECT id + count(*) FROM t GROUP BY ALL;
--> error: UNRESOLVED_ALL_IN_GROUP_BY

SELECT 1 AS one, count(*) FROM t WHERE id > 5 GROUP BY ALL;
--> one: int not null | count(1): bigint not null

SELECT count(*) FROM VALUES (1), (2) AS t(all) GROUP BY all;
--> count(1): bigint not null
--> 1
--> 1

SELECT count(*) FROM t GROUP BY m;
--> count(1): bigint not null
--> 1
--> 1

SELECT id FROM t ORDER BY m;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SET spark.sql.parser.quotedRegexColumnNames = true;
--> key: string not null | value: string not null
--> spark.sql.parser.quotedRegexColumnNames | true

SELECT `(s|list|m)?+.+`, t.`I.` FROM t;
--> id: int not null | id: int not null
--> 1 | 1
--> 2 | 2

SET spark.sql.groupByAliases = false;
--> key: string not null | value: string not null
--> spark.sql.groupByAliases | false

SELECT id AS key FROM t GROUP BY key;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION
