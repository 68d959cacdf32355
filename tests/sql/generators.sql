CREATE TEMPORARY VIEW things AS SELECT * FROM VALUES
  (1, array(10, 20, 30), map('a', 1, 'b', 2), array(named_struct('k', 1, 'v', 'p'), NULL)),
  (2, array(10, NULL), map('c', NULL), array()),
  (3, array(), map(), NULL),
  (4, NULL, NULL, array(named_struct('k', 2, 'v', 'q')))
  AS t(id, a, m, r);

-- In a select list.
SELECT explode(a), id FROM things;
--> col: int | id: int not null
--> 10 | 1
--> 10 | 2
--> 20 | 1
--> 30 | 1
--> NULL | 2

SELECT id, explode_outer(a) AS e, id + 1 AS next FROM things;
--> id: int not null | e: int | next: int not null
--> 1 | 10 | 2
--> 1 | 20 | 2
--> 1 | 30 | 2
--> 2 | 10 | 3
--> 2 | NULL | 3
--> 3 | NULL | 4
--> 4 | NULL | 5

SELECT posexplode(m) FROM things;
--> pos: int not null | key: string not null | value: int
--> 0 | a | 1
--> 0 | c | NULL
--> 1 | b | 2

SELECT id, posexplode_outer(a) AS (p, e) FROM things;
--> id: int not null | p: int | e: int
--> 1 | 0 | 10
--> 1 | 1 | 20
--> 1 | 2 | 30
--> 2 | 0 | 10
--> 2 | 1 | NULL
--> 3 | NULL | NULL
--> 4 | NULL | NULL

SELECT explode(m) AS (k, v) FROM things;
--> k: string not null | v: int
--> a | 1
--> b | 2
--> c | NULL

SELECT id, inline(r) FROM things;
--> id: int not null | k: int | v: string
--> 1 | 1 | p
--> 1 | NULL | NULL
--> 4 | 2 | q

SELECT id, inline_outer(r) FROM things;
--> id: int not null | k: int | v: string
--> 1 | 1 | p
--> 1 | NULL | NULL
--> 2 | NULL | NULL
--> 3 | NULL | NULL
--> 4 | 2 | q

SELECT posexplode(array(1, 2)), inline(array(struct(3, 4)));
--> pos: int not null | col: int not null | col1: int not null | col2: int not null
--> 0 | 1 | 3 | 4
--> 1 | 2 | 3 | 4

SELECT stack(2, id, 'a', id + 1, NULL) FROM things WHERE id < 3;
--> col0: int | col1: string
--> 1 | a
--> 2 | NULL
--> 2 | a
--> 3 | NULL

SELECT stack(2, NULL, 1, 2.5), stack(3, 1);
--> col0: decimal(2,1) | col1: int | col0: int
--> 2.5 | NULL | 1
--> 2.5 | NULL | NULL
--> 2.5 | NULL | NULL
--> NULL | 1 | 1
--> NULL | 1 | NULL
--> NULL | 1 | NULL

SELECT explode(a) AS x, explode(array(1, 2)) AS y FROM things;
--> x: int | y: int not null
--> 10 | 1
--> 10 | 1
--> 10 | 2
--> 10 | 2
--> 20 | 1
--> 20 | 2
--> 30 | 1
--> 30 | 2
--> NULL | 1
--> NULL | 2

SELECT explode(a) AS x FROM things ORDER BY id DESC, x;
--> x: int
--> NULL
--> 10
--> 10
--> 20
--> 30

SELECT DISTINCT explode(a) FROM things;
--> col: int
--> 10
--> 20
--> 30
--> NULL

SELECT explode(a) AS x, x + 1 AS y FROM things;
--> x: int | y: int
--> 10 | 11
--> 10 | 11
--> 20 | 21
--> 30 | 31
--> NULL | NULL

SELECT explode(array(*)) FROM VALUES (1, 2);
--> col: int not null
--> 1
--> 2

SELECT explode((SELECT array(1, 2)));
--> col: int not null
--> 1
--> 2

SELECT explode(array(rand() < 2));
--> col: boolean not null
--> true

-- With aggregates.
SELECT explode(array(min(id), max(id))) FROM things;
--> col: int
--> 1
--> 4

SELECT id % 2 AS parity, posexplode(array(sum(id), count(*))) AS (p, n), max(id) FROM things GROUP BY id % 2;
--> parity: int | p: int not null | n: bigint | max(id): int
--> 0 | 0 | 6 | 4
--> 0 | 1 | 2 | 4
--> 1 | 0 | 4 | 3
--> 1 | 1 | 2 | 3

SELECT explode(a), count(*) FROM things GROUP BY a;
--> col: int | count(1): bigint not null
--> 10 | 1
--> 10 | 1
--> 20 | 1
--> 30 | 1
--> NULL | 1

SELECT explode(a), count(*) FROM things GROUP BY id;
--> error: MISSING_AGGREGATION

SELECT id % 2 AS parity, explode(collect_list(id)) AS e FROM things GROUP BY 1;
--> parity: int | e: int not null
--> 0 | 2
--> 0 | 4
--> 1 | 1
--> 1 | 3

SELECT explode(array(max(id))) AS e FROM things GROUP BY id % 2 HAVING e > 3;
--> e: int
--> 4

SELECT explode(array(min(id))), explode(array(max(id))) FROM things GROUP BY id;
--> error: UNSUPPORTED_GENERATOR.MULTI_GENERATOR

-- Lateral views.
SELECT id, v.e FROM things LATERAL VIEW explode(a) v AS e;
--> id: int not null | e: int
--> 1 | 10
--> 1 | 20
--> 1 | 30
--> 2 | 10
--> 2 | NULL

SELECT id, v.* FROM things LATERAL VIEW OUTER posexplode(m) v;
--> id: int not null | pos: int | key: string | value: int
--> 1 | 0 | a | 1
--> 1 | 1 | b | 2
--> 2 | 0 | c | NULL
--> 3 | NULL | NULL | NULL
--> 4 | NULL | NULL | NULL

SELECT id, e, key FROM things LATERAL VIEW explode(a) v AS e LATERAL VIEW OUTER explode(m) w WHERE e > 10 OR id = 2;
--> id: int not null | e: int | key: string
--> 1 | 20 | a
--> 1 | 20 | b
--> 1 | 30 | a
--> 1 | 30 | b
--> 2 | 10 | c
--> 2 | NULL | c

SELECT * FROM range(2) LATERAL VIEW explode(array(array(id, 5), array())) v AS xs LATERAL VIEW explode_outer(xs) w AS x;
--> id: bigint not null | xs: array<bigint> not null | x: bigint
--> 0 | [0,5] | 0
--> 0 | [0,5] | 5
--> 0 | [] | NULL
--> 1 | [1,5] | 1
--> 1 | [1,5] | 5
--> 1 | [] | NULL

SELECT id FROM things LATERAL VIEW OUTER explode(a) v AS e WHERE e IS NULL AND id > 2;
--> id: int not null
--> 3
--> 4

SELECT count(*) FROM things LATERAL VIEW explode(a) v;
--> count(1): bigint not null
--> 5

-- Row 3 makes no rows, so nothing divides by zero.
SELECT id, e FROM things LATERAL VIEW explode(a) v AS e WHERE id < 4 AND e + 6 DIV (3 - id) > 15;
--> id: int not null | e: int
--> 1 | 20
--> 1 | 30
--> 2 | 10

SELECT l.e, r.e FROM (SELECT explode(a) AS e FROM things) l JOIN (SELECT explode(a) AS e FROM things) r ON l.e = r.e + 10;
--> e: int | e: int
--> 20 | 10
--> 20 | 10
--> 30 | 20

-- One array fills many batches.
SELECT count(*), sum(e), max(p) FROM range(3) LATERAL VIEW posexplode(sequence(1, 10000 * id)) v AS p, e;
--> count(1): bigint not null | sum(e): bigint | max(p): int
--> 30002 | 250015001 | 19999

SELECT explode(sequence(1, 100000)) LIMIT 3;
--> col: int not null
--> 1
--> 2
--> 3

-- As tables.
SELECT * FROM explode(array(1, 2));
--> col: int not null
--> 1
--> 2

SELECT t.k, v FROM explode(map('a', 1)) AS t(k, v);
--> k: string not null | v: int not null
--> a | 1

SELECT * FROM posexplode_outer(array());
--> pos: int | col: void
--> NULL | NULL

SELECT * FROM explode(collection => array(1, 2));
--> col: int not null
--> 1
--> 2

SELECT * FROM inline(input => array(struct(1, 2)));
--> col1: int not null | col2: int not null
--> 1 | 2

SELECT explode(collection => array(1, 2));
--> col: int not null
--> 1
--> 2

SELECT * FROM explode(input => array(1, 2));
--> error: UNRECOGNIZED_PARAMETER_NAME

SELECT id, e FROM things, LATERAL explode(a) AS t(e);
--> id: int not null | e: int
--> 1 | 10
--> 1 | 20
--> 1 | 30
--> 2 | 10
--> 2 | NULL

SELECT id, pos, col FROM things LEFT JOIN LATERAL posexplode(a) ON pos > 0;
--> id: int not null | pos: int | col: int
--> 1 | 1 | 20
--> 1 | 2 | 30
--> 2 | 1 | NULL
--> 3 | NULL | NULL
--> 4 | NULL | NULL

SELECT id, (SELECT sum(col) FROM explode(a)) AS total FROM things;
--> id: int not null | total: bigint
--> 1 | 60
--> 2 | 10
--> 3 | NULL
--> 4 | NULL

-- Mistakes.
SELECT * FROM explode(array(1)) AS t(a, b);
--> error: NUM_TABLE_VALUE_ALIASES_MISMATCH

SELECT explode(m) AS k FROM things;
--> error: UDTF_ALIAS_NUMBER_MISMATCH

SELECT * FROM things LATERAL VIEW explode(a) v AS p, q;
--> error: UDTF_ALIAS_NUMBER_MISMATCH

SELECT * FROM things LATERAL VIEW upper('a') v;
--> error: UNSUPPORTED_GENERATOR.NOT_GENERATOR

SELECT * FROM things LATERAL VIEW nothing(a) v;
--> error: ROUTINE_NOT_FOUND

SELECT * FROM upper('a');
--> error: UNRESOLVABLE_TABLE_VALUED_FUNCTION

SELECT id AS (p, q) FROM things;
--> error: MULTI_ALIAS_WITHOUT_GENERATOR

SELECT explode(a) + 1 FROM things;
--> error: UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS

SELECT sum(explode(a)) FROM things;
--> error: UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS

SELECT explode(explode(array(a))) FROM things;
--> error: UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS

SELECT id FROM things WHERE explode(a) > 1;
--> error: UNSUPPORTED_GENERATOR.OUTSIDE_SELECT

SELECT id FROM things ORDER BY explode(a);
--> error: UNSUPPORTED_GENERATOR.OUTSIDE_SELECT

SELECT count(*) FROM things GROUP BY explode(a);
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT explode(id) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT explode(nothing) FROM things;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT inline(a) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT explode(a, a) FROM things;
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT explode(DISTINCT a) FROM things;
--> error: INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX

SELECT stack(0, 1);
--> error: DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT stack(id, 1) FROM things;
--> error: DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT stack(2L, 1);
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT stack(2, 1, 2L);
--> error: DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES

SELECT * FROM things LATERAL VIEW explode(array(max(id))) v;
--> error: UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT explode(a), count(*) FROM things GROUP BY 1;
--> col: int | count(1): bigint not null
--> 10 | 1
--> 10 | 1
--> 20 | 1
--> 30 | 1
--> NULL | 1

SELECT * FROM explode(collection => array(1), array(2));
--> error: UNEXPECTED_POSITIONAL_ARGUMENT

SELECT upper(str => 'a');
--> error: NAMED_PARAMETERS_NOT_SUPPORTED

SELECT explode(a) AS e, count(*) OVER () AS n FROM things;
--> e: int | n: bigint not null
--> 10 | 5
--> 10 | 5
--> 20 | 5
--> 30 | 5
--> NULL | 5

SELECT id, e FROM things JOIN range(3) USING (id) LATERAL VIEW explode(array(things.id, id)) v AS e;
--> id: int not null | e: int not null
--> 1 | 1
--> 1 | 1
--> 2 | 2
--> 2 | 2
