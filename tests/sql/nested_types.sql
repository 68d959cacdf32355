CREATE TEMPORARY VIEW things AS SELECT * FROM VALUES
  (1, array(1, 2, 3), map('a', 1, 'b', 2), named_struct('x', 1, 'y', 'a string that is not inline'), array(named_struct('k', 1, 'v', 'p'), NULL)),
  (2, array(1, NULL), map('b', NULL), named_struct('x', NULL, 'y', 'two'), array()),
  (3, array(), map(), named_struct('x', 1, 'y', 'a string that is not inline'), NULL),
  (4, NULL, NULL, NULL, array(named_struct('k', NULL, 'v', 'q'))),
  (5, array(1, 2, 3), map('c', 3), named_struct('x', 0, 'y', NULL), array(named_struct('k', 7, 'v', 'r')))
  AS t(id, a, m, s, r);

-- Constructors.
SELECT array(), map(), struct(), array(NULL), array(1, 2.5, 3L), map(1, 'a', 2L, NULL);
--> array(): array<void> not null | map(): map<void,void> not null | struct(): struct<> not null | array(NULL): array<void> not null | array(1, 2.5, 3): array<decimal(21,1)> not null | map(1, a, 2, NULL): map<bigint,string> not null
--> [] | {} | {} | [null] | [1.0,2.5,3.0] | {1:"a",2:null}

SELECT array(id, id + 1), map(id, a), struct(id, s.x, m['a'], id + 1, id AS n), (id, 'c') FROM things;
--> array(id, (id + 1)): array<int> not null | map(id, a): map<int,array<int>> not null | struct(id, s.x, m[a], (id + 1), id AS n): struct<id:int,x:int,a:int,col4:int,n:int> not null | named_struct(id, id, col2, c): struct<id:int,col2:string> not null
--> [1,2] | {1:[1,2,3]} | {"id":1,"x":1,"a":1,"col4":2,"n":1} | {"id":1,"col2":"c"}
--> [2,3] | {2:[1,null]} | {"id":2,"x":null,"a":null,"col4":3,"n":2} | {"id":2,"col2":"c"}
--> [3,4] | {3:[]} | {"id":3,"x":1,"a":null,"col4":4,"n":3} | {"id":3,"col2":"c"}
--> [4,5] | {4:null} | {"id":4,"x":null,"a":null,"col4":5,"n":4} | {"id":4,"col2":"c"}
--> [5,6] | {5:[1,2,3]} | {"id":5,"x":0,"a":null,"col4":6,"n":5} | {"id":5,"col2":"c"}

SELECT named_struct('a', id, concat('b', 'c'), array(s)) AS s FROM things;
--> s: struct<a:int,bc:array<struct<x:int,y:string>>> not null
--> {"a":1,"bc":[{"x":1,"y":"a string that is not inline"}]}
--> {"a":2,"bc":[{"x":null,"y":"two"}]}
--> {"a":3,"bc":[{"x":1,"y":"a string that is not inline"}]}
--> {"a":4,"bc":[null]}
--> {"a":5,"bc":[{"x":0,"y":null}]}

SELECT struct(*), struct(s.*, 1 AS one) FROM (SELECT id, s FROM things);
--> struct(id, s): struct<id:int,s:struct<x:int,y:string>> not null | struct(s.x AS x, s.y AS y, 1 AS one): struct<x:int,y:string,one:int> not null
--> {"id":1,"s":{"x":1,"y":"a string that is not inline"}} | {"x":1,"y":"a string that is not inline","one":1}
--> {"id":2,"s":{"x":null,"y":"two"}} | {"x":null,"y":"two","one":1}
--> {"id":3,"s":{"x":1,"y":"a string that is not inline"}} | {"x":1,"y":"a string that is not inline","one":1}
--> {"id":4,"s":null} | {"x":null,"y":null,"one":1}
--> {"id":5,"s":{"x":0,"y":null}} | {"x":0,"y":null,"one":1}

SELECT array(1, '2'), map(1, 1, '2', '2');
--> array(1, 2): array<bigint> not null | map(1, 1, 2, 2): map<bigint,bigint> not null
--> [1,2] | {1:1,2:2}

SELECT array(1, DATE '2020-01-01');
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT map(1, 2, 3);
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT map(1, 2, DATE '2020-01-01', 3);
--> error: DATATYPE_MISMATCH.CREATE_MAP_KEY_DIFF_TYPES

SELECT map(1, 2, 3, DATE '2020-01-01');
--> error: DATATYPE_MISMATCH.CREATE_MAP_VALUE_DIFF_TYPES

SELECT map(map(1, 2), 3);
--> error: DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE

SELECT map(id % 2, 1, 1, 2) FROM things;
--> error: DUPLICATED_MAP_KEY

SELECT map(s.x, 1) FROM things;
--> error: NULL_MAP_KEY

SELECT map(0.0D, 1, double('NaN'), 2)[double('NaN')] AS v;
--> v: int
--> 2

SELECT map(0.0D, 1, -0.0D, 2) AS v;
--> error: DUPLICATED_MAP_KEY

SELECT named_struct('a');
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT named_struct(1, 2);
--> error: DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING

SELECT named_struct(string(id), 2) FROM things;
--> error: DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING

SELECT named_struct(CAST(NULL AS STRING), 2);
--> error: DATATYPE_MISMATCH.UNEXPECTED_NULL

SELECT named_struct();
--> named_struct(): struct<> not null
--> {}

-- Fields and subscripts.
SELECT id, s.x, things.s.Y, s['x'], r.k, r['v'], m.a, m['b'] FROM things;
--> id: int not null | x: int | Y: string | s.x: int | k: array<int> | r.v: array<string> | a: int | m[b]: int
--> 1 | 1 | a string that is not inline | 1 | [1,null] | ["p",null] | 1 | 2
--> 2 | NULL | two | NULL | [] | [] | NULL | NULL
--> 3 | 1 | a string that is not inline | 1 | NULL | NULL | NULL | NULL
--> 4 | NULL | NULL | NULL | [null] | ["q"] | NULL | NULL
--> 5 | 0 | NULL | 0 | [7] | ["r"] | NULL | NULL

SELECT id, a[0], a[id - 1], r[0].v FROM things WHERE id = 1;
--> id: int not null | a[0]: int | a[(id - 1)]: int | r[0].v: string
--> 1 | 1 | 1 | p

SELECT IF(id > 0, NULL, array(1, 2))[1L] AS v, array(id, 2)[id - id], map(1, 2)[1], struct(id).id FROM range(1);
--> v: int | array(id, 2)[(id - id)]: bigint not null | map(1, 2)[1]: int | struct(id).id: bigint not null
--> 2 | 0 | 2 | 0

SELECT a[2] FROM things;
--> error: INVALID_ARRAY_INDEX

SELECT a[-1] FROM things;
--> error: INVALID_ARRAY_INDEX

SELECT IF(size(a) > 2, a[2], -1) AS v FROM things;
--> v: int
--> -1
--> -1
--> -1
--> 3
--> 3

SELECT array(1, 2)['1'];
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT array(1, 2)[1.0];
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT a[NULL], m[NULL] FROM things WHERE id = 1;
--> a[NULL]: int | m[NULL]: int
--> NULL | NULL

SELECT map(1L, 'a')[1], map(1, 'a')['1'], map('1', 'a')[1], map(1, 'a')[1.5], map(array(1), 'b')[array(1)];
--> map(1, a)[1]: string | map(1, a)[1]: string | map(1, a)[1]: string | map(1, a)[1.5]: string | map(array(1), b)[array(1)]: string
--> a | a | a | a | b

SELECT map(1, 'a')[DATE '2020-01-01'];
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT s.z FROM things;
--> error: FIELD_NOT_FOUND

SELECT s[1] FROM things;
--> error: INVALID_EXTRACT_FIELD_TYPE

SELECT id[0] FROM things;
--> error: INVALID_EXTRACT_BASE_FIELD_TYPE

SELECT named_struct('a', 1, 'A', 2).a;
--> error: AMBIGUOUS_REFERENCE_TO_FIELDS

-- Casts.
SELECT CAST(a AS ARRAY<STRING>), CAST(m AS MAP<STRING, DOUBLE>), CAST(s AS STRUCT<p: BIGINT, q: STRING>) FROM things;
--> a: array<string> | m: map<string,double> | s: struct<p:bigint,q:string>
--> NULL | NULL | NULL
--> ["1","2","3"] | {"a":1.0,"b":2.0} | {"p":1,"q":"a string that is not inline"}
--> ["1","2","3"] | {"c":3.0} | {"p":0,"q":null}
--> ["1",null] | {"b":null} | {"p":null,"q":"two"}
--> [] | {} | {"p":1,"q":"a string that is not inline"}

SELECT string(a), string(m), string(s), string(r) FROM things;
--> a: string | m: string | s: string | r: string
--> NULL | NULL | NULL | [{null, q}]
--> [1, 2, 3] | {a -> 1, b -> 2} | {1, a string that is not inline} | [{1, p}, null]
--> [1, 2, 3] | {c -> 3} | {0, null} | [{7, r}]
--> [1, null] | {b -> null} | {null, two} | []
--> [] | {} | {1, a string that is not inline} | NULL

SELECT CAST(array('1', 'x') AS ARRAY<INT>);
--> error: CAST_INVALID_INPUT

SELECT TRY_CAST(array('1', 'x') AS ARRAY<INT>) AS a, TRY_CAST(struct('x', '1') AS STRUCT<a: INT, b: INT>) AS s;
--> a: array<int> | s: struct<a:int,b:int>
--> [1,null] | {"a":null,"b":1}

SELECT CAST(s AS STRUCT<p: INT>) FROM things;
--> error: DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

-- Widening.
SELECT a FROM things WHERE id = 2 UNION ALL SELECT array(2.5);
--> a: array<decimal(11,1)>
--> [1.0,null]
--> [2.5]

SELECT named_struct('a', 1) AS s UNION ALL SELECT named_struct('A', 2L);
--> s: struct<a:bigint> not null
--> {"a":1}
--> {"a":2}

SELECT named_struct('a', 1) AS s UNION ALL SELECT named_struct('b', 2);
--> s: struct<a:int> not null
--> {"a":1}
--> {"a":2}

SELECT named_struct('a', 1) AS s UNION ALL SELECT named_struct('b', 2L);
--> error: INCOMPATIBLE_COLUMN_TYPE

SELECT CASE WHEN id = 1 THEN array(1.5) WHEN id = 2 THEN a END AS c, coalesce(m, map('z', 0L)) AS n FROM things;
--> c: array<decimal(11,1)> | n: map<string,bigint> not null
--> NULL | {"c":3}
--> NULL | {"z":0}
--> NULL | {}
--> [1.0,null] | {"b":null}
--> [1.5] | {"a":1,"b":2}

SELECT IF(id = 1, s, named_struct('X', 5, 'Y', 'other')) AS s FROM things;
--> s: struct<x:int,y:string>
--> {"x":1,"y":"a string that is not inline"}
--> {"x":5,"y":"other"}
--> {"x":5,"y":"other"}
--> {"x":5,"y":"other"}
--> {"x":5,"y":"other"}

SELECT IF(true, named_struct('a', 1), named_struct('b', 1));
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT * FROM VALUES (array(1), (1, 2)), (array(2.5), (3L, NULL));
--> col1: array<decimal(11,1)> not null | col2: struct<col1:bigint,col2:int> not null
--> [1.0] | {"col1":1,"col2":2}
--> [2.5] | {"col1":3,"col2":null}

-- Comparison.
SELECT id, a = array(1, 2, 3), a < array(1, 2), a <=> NULL, a = array(1, NULL), s > named_struct('x', 0, 'y', 'z') FROM things;
--> id: int not null | (a = array(1, 2, 3)): boolean | (a < array(1, 2)): boolean | (a <=> NULL): boolean not null | (a = array(1, NULL)): boolean | (s > named_struct(x, 0, y, z)): boolean
--> 1 | true | false | false | false | true
--> 2 | false | true | false | true | false
--> 3 | false | true | false | false | true
--> 4 | NULL | NULL | true | NULL | NULL
--> 5 | true | false | false | false | false

SELECT array(1) = array(1L), array(1) < array(1.5D), array(0.0D) = array(-0.0D), array(double('NaN')) = array(double('NaN'));
--> (array(1) = array(1)): boolean not null | (array(1) < array(1.5)): boolean not null | (array(0.0) = array(-0.0)): boolean not null | (array(NaN) = array(NaN)): boolean not null
--> true | true | true | true

SELECT array(1) = array(1.5);
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT array(1) = array('1');
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT named_struct('a', 1) = named_struct('b', 1) AS same, named_struct('a', 1) < named_struct('b', 2) AS less;
--> same: boolean not null | less: boolean not null
--> true | true

SELECT named_struct('a', 1) = named_struct('b', 1L);
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT m = m FROM things;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT id FROM things WHERE (id, s.x) IN ((1, 1), (2, NULL), (5, 1));
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT id FROM things WHERE (id, s.x) IN ((1, 1), (3, 1), (5, 1));
--> id: int not null
--> 1
--> 3

SELECT id FROM range(3) WHERE (id, id) IN ((1, 1));
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT id, a IN (array(1, 2, 3), NULL), a NOT IN (array(1L), array()) FROM things;
--> id: int not null | (a IN (array(1, 2, 3), NULL)): boolean | (NOT (a IN (array(1), array()))): boolean
--> 1 | true | true
--> 2 | NULL | true
--> 3 | NULL | false
--> 4 | NULL | NULL
--> 5 | true | true

SELECT greatest(a, array(1, 2)), least(s, named_struct('x', 1, 'y', 'a')) FROM things;
--> greatest(a, array(1, 2)): array<int> not null | least(s, named_struct(x, 1, y, a)): struct<x:int,y:string> not null
--> [1,2,3] | {"x":0,"y":null}
--> [1,2,3] | {"x":1,"y":"a"}
--> [1,2] | {"x":1,"y":"a"}
--> [1,2] | {"x":1,"y":"a"}
--> [1,2] | {"x":null,"y":"two"}

-- Keys.
SELECT a, count(*) FROM things GROUP BY a;
--> a: array<int> | count(1): bigint not null
--> NULL | 1
--> [1,2,3] | 2
--> [1,null] | 1
--> [] | 1

SELECT s.x, count(*) FROM things GROUP BY s.X;
--> x: int | count(1): bigint not null
--> 0 | 1
--> 1 | 2
--> NULL | 2

SELECT s.y, count(*) FROM things GROUP BY s;
--> y: string | count(1): bigint not null
--> NULL | 1
--> NULL | 1
--> a string that is not inline | 2
--> two | 1

SELECT x, count(*) FROM VALUES (map(1, 2, 3, 4)), (map(3, 4, 1, 2)), (map(1, 2)) AS t(x) GROUP BY x;
--> x: map<int,int> not null | count(1): bigint not null
--> {1:2,3:4} | 2
--> {1:2} | 1

SELECT count(DISTINCT a), count(DISTINCT s), count(DISTINCT r) FROM things;
--> count(DISTINCT a): bigint not null | count(DISTINCT s): bigint not null | count(DISTINCT r): bigint not null
--> 3 | 3 | 4

SELECT DISTINCT s FROM things;
--> s: struct<x:int,y:string>
--> NULL
--> {"x":0,"y":null}
--> {"x":1,"y":"a string that is not inline"}
--> {"x":null,"y":"two"}

SELECT DISTINCT m FROM things;
--> error: UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE

SELECT count(*) FROM (SELECT DISTINCT * FROM VALUES (array(0.0D)), (array(-0.0D)));
--> count(1): bigint not null
--> 1

SELECT l.id, r.id FROM things l JOIN things r ON l.a = r.a AND l.id < r.id;
--> id: int not null | id: int not null
--> 1 | 5

SELECT l.id, r.id FROM things l FULL JOIN things r ON l.s = r.s AND l.id <> r.id;
--> id: int | id: int
--> 1 | 3
--> 2 | NULL
--> 3 | 1
--> 4 | NULL
--> 5 | NULL
--> NULL | 2
--> NULL | 4
--> NULL | 5

SELECT id FROM things ORDER BY a DESC, s;
--> id: int not null
--> 5
--> 1
--> 2
--> 3
--> 4

SELECT id, r FROM things ORDER BY r NULLS LAST LIMIT 3;
--> id: int not null | r: array<struct<k:int,v:string>>
--> 2 | []
--> 4 | [{"k":null,"v":"q"}]
--> 1 | [{"k":1,"v":"p"},null]

SELECT id FROM things ORDER BY m;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT min(a), max(a), min(s), max(struct(s.x, id)).id, first(m), last(r) FROM things;
--> min(a): array<int> | max(a): array<int> | min(s): struct<x:int,y:string> | max(struct(s.x, id)).id: int | first(m): map<string,int> | last(r): array<struct<k:int,v:string>>
--> [] | [1,2,3] | {"x":null,"y":"two"} | 3 | {"a":1,"b":2} | [{"k":7,"v":"r"}]

SELECT s, count(*) OVER (PARTITION BY s) AS n, lag(a) OVER (ORDER BY a, id) AS previous FROM things;
--> s: struct<x:int,y:string> | n: bigint not null | previous: array<int>
--> NULL | 1 | NULL
--> {"x":0,"y":null} | 1 | [1,2,3]
--> {"x":1,"y":"a string that is not inline"} | 2 | NULL
--> {"x":1,"y":"a string that is not inline"} | 2 | [1,null]
--> {"x":null,"y":"two"} | 1 | []

SELECT id FROM things WHERE s IN (SELECT s FROM things WHERE id > 2);
--> id: int not null
--> 1
--> 3
--> 5

SELECT id, (SELECT max(a) FROM things u WHERE u.s = t.s) AS a FROM things t;
--> id: int not null | a: array<int>
--> 1 | [1,2,3]
--> 2 | [1,null]
--> 3 | [1,2,3]
--> 4 | NULL
--> 5 | [1,2,3]

SELECT a FROM things EXCEPT ALL SELECT array(1, 2, 3);
--> a: array<int>
--> NULL
--> [1,2,3]
--> [1,null]
--> []

SELECT count(*), count(DISTINCT k) FROM (SELECT struct(id % 700, array(string(id % 3))) AS k FROM range(10000) GROUP BY 1);
--> count(1): bigint not null | count(DISTINCT k): bigint not null
--> 2100 | 2100

SELECT struct(id, string(id)) AS s FROM range(10000) WHERE id % 7 = 0 ORDER BY array(id % 3, -id) LIMIT 2;
--> s: struct<id:bigint,col2:string> not null
--> {"id":9996,"col2":"9996"}
--> {"id":9975,"col2":"9975"}

SELECT * FROM VALUES (1, struct(1 AS a, array(struct('x' AS b)) AS c)) AS t(id, s);
--> id: int not null | s: struct<a:int,c:array<struct<b:string>>> not null
--> 1 | {"a":1,"c":[{"b":"x"}]}

SET spark.sql.mapKeyDedupPolicy = LAST_WIN;
--> key: string not null | value: string not null
--> spark.sql.mapKeyDedupPolicy | LAST_WIN

SELECT map(id % 2, 1, 5, 5, 1, 2) FROM things;
--> map((id % 2), 1, 5, 5, 1, 2): map<int,int> not null
--> {0:1,1:2,5:5}
--> {0:1,1:2,5:5}
--> {1:2,5:5}
--> {1:2,5:5}
--> {1:2,5:5}

SET spark.sql.ansi.enabled = false;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | false

SELECT a[2], a[-1], element_at(a, 3), size(a), cardinality(m), array_size(a) FROM things;
--> a[2]: int | a[-1]: int | element_at(a, 3): int | size(a): int not null | cardinality(m): int not null | array_size(a): int
--> 3 | NULL | 3 | 3 | 1 | 3
--> 3 | NULL | 3 | 3 | 2 | 3
--> NULL | NULL | NULL | -1 | -1 | NULL
--> NULL | NULL | NULL | 0 | 0 | 0
--> NULL | NULL | NULL | 2 | 1 | 2

SELECT array(1, 'x'), CAST(array('1', 'x') AS ARRAY<INT>) AS c;
--> array(1, x): array<string> not null | c: array<int> not null
--> ["1","x"] | [1,null]

SELECT array(1, 2)['1'];
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT map(1, 'a')['1'], map('1', 'a')[1], map(1, 'a')[1.5];
--> map(1, a)[1]: string | map(1, a)[1]: string | map(1, a)[1.5]: string
--> a | a | a
