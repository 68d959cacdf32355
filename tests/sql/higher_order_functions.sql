CREATE TEMPORARY VIEW things AS SELECT * FROM VALUES
  (1, array(3, 1, 2), array('c', 'a string that is not inline'), map('a', 1, 'b', 2)),
  (2, array(0, NULL), array(NULL, 'x', 'y'), map('b', NULL)),
  (3, array(), array('z'), map()),
  (4, NULL, NULL, NULL)
  AS t(id, a, b, m);

SELECT transform(a, x -> x + id), transform(b, (x, i) -> concat(x, i)) AS c FROM things;
--> transform(a, lambdafunction((namedlambdavariable() + id), namedlambdavariable())): array<int> | c: array<string>
--> NULL | NULL
--> [2,null] | [null,"x1","y2"]
--> [4,2,3] | ["c0","a string that is not inline1"]
--> [] | ["z0"]

SELECT transform(array(1), x -> x) AS a, filter(array(1), x -> true) AS b, exists(array(1), x -> true) AS c,
  forall(array(1), x -> true) AS d, aggregate(array(1), 0, (s, x) -> s) AS e, array_sort(array(1)) AS f,
  zip_with(array(1), array(1), (x, y) -> 1) AS g;
--> a: array<int> not null | b: array<int> not null | c: boolean not null | d: boolean not null | e: int | f: array<int> not null | g: array<int> not null
--> [1] | [1] | true | true | 0 | [1] | [1]

SELECT transform(a, x -> transform(a, y -> x * y + id)) AS v FROM things;
--> v: array<array<int>>
--> NULL
--> [[10,4,7],[4,2,3],[7,3,5]]
--> [[2,null],[null,null]]
--> []

-- The nearest parameter hides an outer one, and a column.
SELECT transform(a, id -> transform(array(id, 7), id -> ID + things.id)) AS v FROM things;
--> v: array<array<int>>
--> NULL
--> [[2,9],[null,9]]
--> [[4,8],[2,8],[3,8]]
--> []

SELECT transform(array(named_struct('p', id, 'q', m)), s -> s.p + s.q.a) AS v FROM things;
--> v: array<int> not null
--> [2]
--> [null]
--> [null]
--> [null]

SELECT filter(a, x -> x > 1) AS v, filter(b, (x, i) -> i >= id - 1) AS w FROM things;
--> v: array<int> | w: array<string>
--> NULL | NULL
--> [3,2] | ["c","a string that is not inline"]
--> [] | ["x","y"]
--> [] | []

SELECT id, exists(a, x -> x > 2) AS e, forall(a, x -> x >= 0) AS f, forall(a, x -> x > 0) AS g FROM things;
--> id: int not null | e: boolean | f: boolean | g: boolean
--> 1 | true | true | true
--> 2 | NULL | NULL | false
--> 3 | false | true | true
--> 4 | NULL | NULL | NULL

-- An element after the deciding one is not looked at.
SELECT exists(a, x -> 6 DIV (x - 1) = 3) AS e, forall(a, x -> 6 DIV (x - 1) <> 3) AS f FROM things WHERE id = 1;
--> e: boolean | f: boolean
--> true | false

SELECT transform(a, x -> 6 DIV x) AS v FROM things;
--> error: DIVIDE_BY_ZERO

SELECT transform(a, x -> IF(x = 0, -1, 6 DIV x)) AS v, IF(id = 2, NULL, transform(a, x -> 6 DIV x)) AS w FROM things;
--> v: array<bigint> | w: array<bigint>
--> NULL | NULL
--> [-1,null] | NULL
--> [2,6,3] | [2,6,3]
--> [] | []

SELECT transform(a, x -> x + 6 DIV (3 - id)) AS v FROM things;
--> v: array<bigint>
--> NULL
--> [6,4,5]
--> [6,null]
--> []

SELECT aggregate(a, 0, (s, x) -> s + x * id), reduce(b, '', (s, x) -> concat(nvl(x, '-'), s), s -> length(s) + id) AS n FROM things;
--> aggregate(a, 0, lambdafunction((namedlambdavariable() + (namedlambdavariable() * id)), namedlambdavariable(), namedlambdavariable()), lambdafunction(namedlambdavariable(), namedlambdavariable())): int | n: int
--> 0 | 4
--> 6 | 29
--> NULL | 5
--> NULL | NULL

SELECT aggregate(a, CAST(array() AS ARRAY<INT>), (s, x) -> concat(array(x), s)) AS v FROM things;
--> v: array<int>
--> NULL
--> [2,1,3]
--> []
--> [null,0]

SELECT aggregate(a, 0, (s, x) -> s + 0.5) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT aggregate(a, 0L, (s, x) -> x) AS v FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT aggregate(sequence(1, 5000), 0L, (s, x) -> s + x) AS v;
--> v: bigint
--> 12502500

SELECT zip_with(a, b, (x, y) -> (x, y, id)) AS v FROM things;
--> v: array<struct<x:int,y:string,id:int>>
--> NULL
--> [{"x":0,"y":null,"id":2},{"x":null,"y":"x","id":2},{"x":null,"y":"y","id":2}]
--> [{"x":3,"y":"c","id":1},{"x":1,"y":"a string that is not inline","id":1},{"x":2,"y":null,"id":1}]
--> [{"x":null,"y":"z","id":3}]

SELECT array_sort(a), array_sort(b) AS b, array_sort(array(array(2), NULL, array(1, 5))) AS c FROM things;
--> array_sort(a, lambdafunction((IF(((namedlambdavariable() IS NULL) AND (namedlambdavariable() IS NULL)), 0, (IF((namedlambdavariable() IS NULL), 1, (IF((namedlambdavariable() IS NULL), -1, (IF((namedlambdavariable() < namedlambdavariable()), -1, (IF((namedlambdavariable() > namedlambdavariable()), 1, 0)))))))))), namedlambdavariable(), namedlambdavariable())): array<int> | b: array<string> | c: array<array<int>> not null
--> NULL | NULL | [[1,5],[2],null]
--> [0,null] | ["x","y",null] | [[1,5],[2],null]
--> [1,2,3] | ["a string that is not inline","c"] | [[1,5],[2],null]
--> [] | ["z"] | [[1,5],[2],null]

SELECT array_sort(b, (l, r) -> length(nvl(r, '')) - length(nvl(l, '')) * sign(id)::INT) AS v FROM things;
--> v: array<string>
--> NULL
--> ["a string that is not inline","c"]
--> ["x","y",null]
--> ["z"]

SELECT array_sort(sequence(1, 21), (l, r) -> l % 4 - r % 4) AS v;
--> v: array<int> not null
--> [4,8,12,16,20,1,5,9,13,17,21,2,6,10,14,18,3,7,11,15,19]

SELECT array_sort(a, (l, r) -> r - l) AS v FROM things WHERE id <> 2;
--> v: array<int>
--> NULL
--> [3,2,1]
--> []

SELECT array_sort(a, (l, r) -> l > r) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_RETURN_TYPE

SELECT array_sort(array(m)) FROM things;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT transform_keys(m, (k, v) -> concat(k, id)) AS k, transform_values(m, (k, v) -> (k, v + id)) AS v FROM things;
--> k: map<string,int> | v: map<string,struct<k:string,col2:int>>
--> NULL | NULL
--> {"a1":1,"b1":2} | {"a":{"k":"a","col2":2},"b":{"k":"b","col2":3}}
--> {"b2":null} | {"b":{"k":"b","col2":null}}
--> {} | {}

SELECT transform_keys(m, (k, v) -> 1) FROM things;
--> error: DUPLICATED_MAP_KEY

SELECT transform_keys(m, (k, v) -> v) FROM things;
--> error: NULL_MAP_KEY

SELECT map_filter(m, (k, v) -> v > id) AS v FROM things;
--> v: map<string,int>
--> NULL
--> {"b":2}
--> {}
--> {}

SELECT map_zip_with(m, map('b', 10, 'c', id), (k, l, r) -> concat(k, nvl(l, 0) + nvl(r, 0))) AS v FROM things;
--> v: map<string,string>
--> NULL
--> {"a":"a1","b":"b12","c":"c1"}
--> {"b":"b10","c":"c2"}
--> {"b":"b10","c":"c3"}

SELECT map_zip_with(map(1, 'a'), map(1L, 'b', 2L, 'c'), (k, l, r) -> k) AS v;
--> v: map<bigint,bigint> not null
--> {1:1,2:2}

SELECT map_zip_with(map(1, 'a'), map('1', 'b'), (k, l, r) -> k);
--> error: DATATYPE_MISMATCH.MAP_ZIP_WITH_DIFF_TYPES

-- A plain expression is a lambda that ignores its parameters.
SELECT transform(a, id), filter(a, id = 1) AS f FROM things;
--> transform(a, lambdafunction(id, namedlambdavariable())): array<int> | f: array<int>
--> NULL | NULL
--> [1,1,1] | [3,1,2]
--> [2,2] | []
--> [] | []

SELECT transform(a, x -> x + 1) AS v, count(*) FROM things GROUP BY transform(a, y -> y + 1);
--> v: array<int> | count(1): bigint not null
--> NULL | 1
--> [1,null] | 1
--> [4,2,3] | 1
--> [] | 1

SELECT transform(array(1, 2), x -> x + sum(id)) AS v, filter(collect_list(id), x -> x > 2) AS w FROM things;
--> v: array<bigint> not null | w: array<int> not null
--> [11,12] | [3,4]

SELECT id FROM things GROUP BY id, a HAVING exists(a, x -> x > id) ORDER BY aggregate(a, 0, (s, x) -> s + x);
--> id: int not null
--> 1

SELECT id FROM (SELECT id, transform(a, x -> x + 1) AS c FROM things) WHERE exists(c, x -> array_contains(transform(c, y -> y + x), 8));
--> id: int not null
--> 1

SELECT id FROM things t WHERE EXISTS (SELECT 1 FROM things u WHERE exists(u.a, x -> x = t.id));
--> id: int not null
--> 1
--> 2
--> 3

SELECT transform(a, x -> between(x, 1, 2)) AS v, transform(a, x -> nullif(x, id)) AS w FROM things;
--> v: array<boolean> | w: array<int>
--> NULL | NULL
--> [] | []
--> [false,null] | [0,null]
--> [false,true,true] | [3,null,2]

SELECT transform(NULL, x -> x);
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT filter(a, x -> NULL) AS v FROM things;
--> v: array<int>
--> NULL
--> []
--> []
--> []

SELECT filter(a, x -> 'true') AS v FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT transform(id, x -> x) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT transform(a, (x, y, z) -> x) FROM things;
--> error: INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH

SELECT zip_with(a, a, (x, X) -> x) FROM things;
--> error: INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES

SELECT zip_with(a, a, x -> x) FROM things;
--> error: INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH

SELECT transform(a, x -> nothing) FROM things;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT transform(a, x -> x + DATE '2020-01-01' * 2) FROM things;
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT transform(a) FROM things;
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT transform(x -> x, a) FROM things;
--> error: INVALID_LAMBDA_FUNCTION_CALL.PARAMETER_DOES_NOT_ACCEPT_LAMBDA_FUNCTION

SELECT upper(x -> x);
--> error: INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION

SELECT filter(a, x -> x) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT transform(a, x -> (SELECT 1)) FROM things;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT transform((SELECT array(1)), x -> x) AS v;
--> error: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT sum(size(filter(sequence(0, id % 50), x -> x % 3 = id % 3))) AS n FROM range(5000);
--> n: bigint
--> 42517

SELECT id AS k, transform(a, x -> x + k) AS v FROM things;
--> k: int not null | v: array<int>
--> 1 | [4,2,3]
--> 2 | [2,null]
--> 3 | []
--> 4 | NULL

SET spark.sql.caseSensitive = true;
--> key: string not null | value: string not null
--> spark.sql.caseSensitive | true

SELECT transform(a, ID -> ID + id) AS v, zip_with(a, a, (x, X) -> x + X) AS w FROM things;
--> v: array<int> | w: array<int>
--> NULL | NULL
--> [2,null] | [0,null]
--> [4,2,3] | [6,2,4]
--> [] | []
