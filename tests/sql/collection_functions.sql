CREATE TEMPORARY VIEW things AS SELECT * FROM VALUES
  (1, array(3, 1, 2, 1), array('c', 'a string that is not inline'), map('a', 1, 'b', 2)),
  (2, array(0, NULL, 0), array(NULL, 'x', 'y'), map('b', NULL)),
  (3, array(), array('z'), map()),
  (4, NULL, NULL, NULL)
  AS t(id, a, b, m);

SELECT size(a), cardinality(m), array_size(b), size(array(id)) FROM things;
--> size(a): int | cardinality(m): int | array_size(b): int | size(array(id)): int not null
--> 0 | 0 | 1 | 1
--> 3 | 1 | 3 | 1
--> 4 | 2 | 2 | 1
--> NULL | NULL | NULL | 1

SELECT size(NULL);
--> size(NULL): int
--> NULL

SELECT size(id) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT element_at(b, 1), element_at(b, -1), element_at(m, 'b'), try_element_at(a, id), get(a, id) FROM things;
--> element_at(b, 1): string | element_at(b, -1): string | element_at(m, b): int | try_element_at(a, id): int | get(a, id): int
--> NULL | NULL | NULL | NULL | NULL
--> NULL | y | NULL | NULL | 0
--> c | a string that is not inline | 2 | 3 | 1
--> z | z | NULL | NULL | NULL

SELECT element_at(a, '1') FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT element_at(map(1, 2), 1L), element_at(map(1.5, 2), 1), get(array(1), 0L);
--> error: DATATYPE_MISMATCH.MAP_FUNCTION_DIFF_TYPES

SELECT element_at(a, 4) FROM things;
--> error: INVALID_ARRAY_INDEX_IN_ELEMENT_AT

SELECT element_at(a, 0) FROM things;
--> error: INVALID_INDEX_OF_ZERO

SELECT element_at(a, 1L) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT element_at(m, 1) FROM things;
--> error: DATATYPE_MISMATCH.MAP_FUNCTION_DIFF_TYPES

SELECT element_at(id, 1) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT element_at(NULL, 1);
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT array_contains(a, 1), array_contains(a, 0.0), array_contains(array(id), 2L), array_position(a, 1), array_contains(array(a), array(0, NULL, 0)) FROM things;
--> array_contains(a, 1): boolean | array_contains(a, 0.0): boolean | array_contains(array(id), 2): boolean not null | array_position(a, 1): bigint | array_contains(array(a), array(0, NULL, 0)): boolean
--> NULL | NULL | false | NULL | NULL
--> NULL | true | true | 0 | true
--> false | false | false | 0 | false
--> true | false | false | 2 | false

SELECT array_contains(a, NULL) FROM things;
--> error: DATATYPE_MISMATCH.NULL_TYPE

SELECT array_contains(NULL, 1);
--> error: DATATYPE_MISMATCH.NULL_TYPE

SELECT array_contains(a, '1') FROM things;
--> error: DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES

SELECT array_contains(array(m), m) FROM things;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT array_contains(id, 1) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT concat(a, array(2.5), array()), a || a, concat(b, array(1)) AS c FROM things WHERE id = 4;
--> concat(a, array(2.5), array()): array<decimal(11,1)> | concat(a, a): array<int> | c: array<bigint>
--> NULL | NULL | NULL

SELECT concat(a, array(2.5), array()), a || a, concat(array(id)) FROM things;
--> concat(a, array(2.5), array()): array<decimal(11,1)> | concat(a, a): array<int> | concat(array(id)): array<int> not null
--> NULL | NULL | [4]
--> [0.0,null,0.0,2.5] | [0,null,0,0,null,0] | [2]
--> [2.5] | [] | [3]
--> [3.0,1.0,2.0,1.0,2.5] | [3,1,2,1,3,1,2,1] | [1]

SELECT concat(a, 1) FROM things;
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT concat(a, NULL) FROM things;
--> error: DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT sort_array(a), sort_array(b, false), array_min(a), array_max(b), reverse(a), reverse(b[0]) FROM things;
--> sort_array(a, true): array<int> | sort_array(b, false): array<string> | array_min(a): int | array_max(b): string | reverse(a): array<int> | reverse(b[0]): string
--> NULL | NULL | NULL | NULL | NULL | NULL
--> [1,1,2,3] | ["c","a string that is not inline"] | 1 | c | [1,2,1,3] | c
--> [] | ["z"] | NULL | z | [] | z
--> [null,0,0] | ["y","x",null] | 0 | y | [0,null,0] | NULL

SELECT sort_array(array(m)) FROM things;
--> error: DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT sort_array(a, id = 1) FROM things;
--> error: DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT slice(a, 2, 2), slice(a, -2, 5), slice(a, -9, 2), slice(a, 9, 2), flatten(array(a, array(id))) FROM things;
--> slice(a, 2, 2): array<int> | slice(a, -2, 5): array<int> | slice(a, -9, 2): array<int> | slice(a, 9, 2): array<int> | flatten(array(a, array(id))): array<int>
--> NULL | NULL | NULL | NULL | NULL
--> [1,2] | [2,1] | [] | [] | [3,1,2,1,1]
--> [] | [] | [] | [] | [3]
--> [null,0] | [null,0] | [] | [] | [0,null,0,2]

SELECT slice(a, 0, 1) FROM things;
--> error: INVALID_PARAMETER_VALUE.START

SELECT slice(a, 1, -1) FROM things;
--> error: INVALID_PARAMETER_VALUE.LENGTH

SELECT array_join(b, '-'), array_join(b, '-', '?'), array_join(a, ''), array_repeat(a, id - 2) FROM things;
--> array_join(b, -): string | array_join(b, -, ?): string | array_join(a, ): string | array_repeat(a, (id - 2)): array<array<int>> not null
--> NULL | NULL | NULL | [null,null]
--> c-a string that is not inline | c-a string that is not inline | 3121 | []
--> x-y | ?-x-y | 00 | []
--> z | z |  | [[]]

SELECT array_append(a, 9), array_prepend(a, NULL), array_append(array(1), 2L), array_remove(a, 0), array_compact(a) FROM things;
--> array_append(a, 9): array<int> | array_prepend(a, NULL): array<int> | array_append(array(1), 2): array<bigint> not null | array_remove(a, 0): array<int> | array_compact(a): array<int>
--> NULL | NULL | [1,2] | NULL | NULL
--> [0,null,0,9] | [null,0,null,0] | [1,2] | [null] | [0,0]
--> [3,1,2,1,9] | [null,3,1,2,1] | [1,2] | [3,1,2,1] | [3,1,2,1]
--> [9] | [null] | [1,2] | [] | []

SELECT array_distinct(a), array_union(a, array(1, 5, NULL)), array_intersect(a, array(1, 2, NULL)), array_except(a, array(1)), arrays_overlap(a, array(2)) FROM things;
--> array_distinct(a): array<int> | array_union(a, array(1, 5, NULL)): array<int> | array_intersect(a, array(1, 2, NULL)): array<int> | array_except(a, array(1)): array<int> | arrays_overlap(a, array(2)): boolean
--> NULL | NULL | NULL | NULL | NULL
--> [0,null] | [0,null,1,5] | [null] | [0,null] | NULL
--> [3,1,2] | [3,1,2,5,null] | [1,2] | [3,2] | true
--> [] | [1,5,null] | [] | [] | false

SELECT size(array_distinct(concat(sequence(1, 30), sequence(20, 50)))) AS n, array_except(sequence(1, 30), sequence(2, 29)) AS ends;
--> n: int not null | ends: array<int> not null
--> 50 | [1,30]

SELECT array_union(a, b) FROM things;
--> error: DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES

SELECT array_union(array(1), array(2.5));
--> error: DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES

SELECT sequence(1, id), sequence(id, 1), sequence(1L, 10, id * 3), sequence(1Y, 1Y, 0Y) FROM things;
--> sequence(1, id): array<int> not null | sequence(id, 1): array<int> not null | sequence(1, 10, (id * 3)): array<bigint> not null | sequence(1, 1, 0): array<tinyint> not null
--> [1,2,3,4] | [4,3,2,1] | [1] | [1]
--> [1,2,3] | [3,2,1] | [1,10] | [1]
--> [1,2] | [2,1] | [1,7] | [1]
--> [1] | [1] | [1,4,7,10] | [1]

SELECT sequence(9223372036854775806, 9223372036854775807), sequence(127Y, -128Y, -128Y), sequence(1, NULL);
--> sequence(9223372036854775806, 9223372036854775807): array<bigint> not null | sequence(127, -128, -128): array<tinyint> not null | sequence(1, NULL): array<int>
--> [9223372036854775806,9223372036854775807] | [127,-1] | NULL

SELECT sequence(1, 10000000000);
--> error: COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER

SELECT sequence(1.0, 2.0);
--> error: DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES

SELECT sequence(DATE '2020-01-31', DATE '2020-04-30', INTERVAL 1 MONTH) AS m, sequence(DATE '2020-03-01', DATE '2020-02-28') AS d,
  sequence(DATE '2020-01-01', DATE '2020-01-08', INTERVAL 3 DAY) AS e;
--> m: array<date> not null | d: array<date> not null | e: array<date> not null
--> [2020-01-31,2020-02-29,2020-03-31,2020-04-30] | [2020-03-01,2020-02-29,2020-02-28] | [2020-01-01,2020-01-04,2020-01-07]

SELECT sequence(TIMESTAMP '2020-01-01 00:00:00', TIMESTAMP '2020-01-01 12:00:00', INTERVAL 5 HOUR) AS h,
  sequence(TIMESTAMP_NTZ '2020-01-02 01:00:00', DATE '2020-01-01') AS d;
--> h: array<timestamp> not null | d: array<timestamp_ntz>
--> [2020-01-01 00:00:00,2020-01-01 05:00:00,2020-01-01 10:00:00] | [2020-01-02 01:00:00,2020-01-01 01:00:00]

SELECT sequence(DATE '2020-01-01', DATE '2020-01-02', INTERVAL 1 HOUR);
--> error: _LEGACY_ERROR_TEMP_3242

SELECT split('a,b,,c,,', ','), split('a1b22c', '[0-9]+', 2), split('aéc', ''), split('abc', '', 2), split('', ','), split('', ''), split(',a', ',', 0);
--> split(a,b,,c,,, ,, -1): array<string> not null | split(a1b22c, [0-9]+, 2): array<string> not null | split(aéc, , -1): array<string> not null | split(abc, , 2): array<string> not null | split(, ,, -1): array<string> not null | split(, , -1): array<string> not null | split(,a, ,, 0): array<string> not null
--> ["a","b","","c","",""] | ["a","b22c"] | ["a","é","c"] | ["a","bc"] | [""] | [""] | ["","a"]

SELECT split('abc', '(?=b)'), split('abc', 'x*'), split('a.b', '.'), split('abc', '^'), split(b[0], ' ', id) FROM things;
--> split(abc, (?=b), -1): array<string> not null | split(abc, x*, -1): array<string> not null | split(a.b, ., -1): array<string> not null | split(abc, ^, -1): array<string> not null | split(b[0],  , id): array<string>
--> ["a","bc"] | ["a","b","c",""] | ["","","",""] | ["abc"] | NULL
--> ["a","bc"] | ["a","b","c",""] | ["","","",""] | ["abc"] | NULL
--> ["a","bc"] | ["a","b","c",""] | ["","","",""] | ["abc"] | ["c"]
--> ["a","bc"] | ["a","b","c",""] | ["","","",""] | ["abc"] | ["z"]

SELECT map_keys(m), map_values(m), map_entries(m), map_contains_key(m, 'a'), map_from_entries(map_entries(m)) AS same FROM things;
--> map_keys(m): array<string> | map_values(m): array<int> | map_entries(m): array<struct<key:string,value:int>> | map_contains_key(m, a): boolean | same: map<string,int>
--> NULL | NULL | NULL | NULL | NULL
--> ["a","b"] | [1,2] | [{"key":"a","value":1},{"key":"b","value":2}] | true | {"a":1,"b":2}
--> ["b"] | [null] | [{"key":"b","value":null}] | false | {"b":null}
--> [] | [] | [] | false | {}

SELECT map_from_arrays(array(id, -id), array(a, NULL)), map_concat(m, map('z', 1.5)), map_concat() FROM things;
--> map_from_arrays(array(id, (- id)), array(a, NULL)): map<int,array<int>> not null | map_concat(m, map(z, 1.5)): map<string,decimal(11,1)> | map_concat(): map<string,string> not null
--> {-1:null,1:[3,1,2,1]} | {"a":1.0,"b":2.0,"z":1.5} | {}
--> {-2:null,2:[0,null,0]} | {"b":null,"z":1.5} | {}
--> {-3:null,3:[]} | {"z":1.5} | {}
--> {-4:null,4:null} | NULL | {}

SELECT map_from_arrays(array(1), array(1, 2));
--> error: _LEGACY_ERROR_TEMP_2128

SELECT map_from_arrays(array(1, NULL), array(1, 2));
--> error: NULL_MAP_KEY

SELECT map_from_entries(array((1, 2), NULL));
--> map_from_entries(array(named_struct(col1, 1, col2, 2), NULL)): map<int,int>
--> NULL

SELECT map_concat(m, m) FROM things;
--> error: DUPLICATED_MAP_KEY

SELECT map_concat(m, a) FROM things;
--> error: DATATYPE_MISMATCH.MAP_CONCAT_DIFF_TYPES

SELECT map_keys(NULL);
--> map_keys(NULL): array<void>
--> NULL

SELECT map_keys(a) FROM things;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- Aggregates.
SELECT collect_list(a), array_agg(m['b']), sort_array(collect_set(id % 2)) AS s, collect_list(id) FILTER (WHERE id > 9) AS e FROM things;
--> collect_list(a): array<array<int>> not null | collect_list(m[b]): array<int> not null | s: array<int> not null | e: array<int> not null
--> [[3,1,2,1],[0,null,0],[]] | [2] | [0,1] | []

SELECT id % 2, collect_list(struct(id, b)), size(collect_set(array(id > 0))), collect_list(DISTINCT id > 0) FROM things GROUP BY 1;
--> (id % 2): int | collect_list(struct(id, b)): array<struct<id:int,b:array<string>>> not null | size(collect_set(array((id > 0)))): int not null | collect_list(DISTINCT (id > 0)): array<boolean> not null
--> 0 | [{"id":2,"b":[null,"x","y"]},{"id":4,"b":null}] | 1 | [true]
--> 1 | [{"id":1,"b":["c","a string that is not inline"]},{"id":3,"b":["z"]}] | 1 | [true]

SELECT id % 3, collect_list(id) = sequence(id % 3, 29999, 3) AS ordered, size(collect_set(id % 300)) FROM range(30000) GROUP BY id % 3;
--> (id % 3): bigint | ordered: boolean | size(collect_set((id % 300))): int not null
--> 0 | true | 100
--> 1 | true | 100
--> 2 | true | 100

SELECT id, collect_list(id) OVER (ORDER BY id ROWS 1 PRECEDING) AS l, size(collect_set(id DIV 2) OVER (ORDER BY id)) AS s FROM things;
--> id: int not null | l: array<int> not null | s: int not null
--> 1 | [1] | 1
--> 2 | [1,2] | 2
--> 3 | [2,3] | 2
--> 4 | [3,4] | 3

SELECT collect_set(m) FROM things;
--> error: DATATYPE_MISMATCH.UNSUPPORTED_INPUT_TYPE

SELECT bit_and(id + 4), bit_or(id), bit_xor(tinyint(id)), bit_or(a[0]) FILTER (WHERE false) AS e FROM things;
--> bit_and((id + 4)): int | bit_or(id): int | bit_xor(id): tinyint | e: int
--> 0 | 7 | 4 | NULL

SELECT bit_and(1.5);
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT round(corr(x, y), 9), covar_pop(x, y), round(covar_samp(x, y), 9), round(skewness(x), 9), round(kurtosis(y), 9)
FROM VALUES (1, 2), (3, 2), (3, 6), (9, 6), (NULL, 4) AS t(x, y);
--> round(corr(x, y), 9): double | covar_pop(x, y): double | round(covar_samp(x, y), 9): double | round(skewness(x), 9): double | round(kurtosis(y), 9): double
--> 0.666666667 | 4.0 | 5.333333333 | 0.888888889 | -1.75

SELECT corr(1, 2), covar_samp(1, 2), covar_pop(1, 2), skewness(1), kurtosis(1);
--> corr(1, 2): double | covar_samp(1, 2): double | covar_pop(1, 2): double | skewness(1): double | kurtosis(1): double
--> NULL | NULL | 0.0 | NULL | NULL

SELECT corr(1, id) FROM things;
--> error: DIVIDE_BY_ZERO

SELECT regr_count(y, x), regr_avgx(y, x), regr_avgy(y, x), round(regr_sxx(y, x), 9), regr_syy(y, x), regr_sxy(y, x),
  round(regr_slope(y, x), 9), round(regr_intercept(y, x), 9), round(regr_r2(y, x), 9)
FROM VALUES (1, 2), (3, 2), (3, 6), (9, 6), (NULL, 4) AS t(x, y);
--> regr_count(y, x): bigint not null | regr_avgx(y, x): double | regr_avgy(y, x): double | round(regr_sxx(y, x), 9): double | regr_syy(y, x): double | regr_sxy(y, x): double | round(regr_slope(y, x), 9): double | round(regr_intercept(y, x), 9): double | round(regr_r2(y, x), 9): double
--> 4 | 4.0 | 4.0 | 36.0 | 16.0 | 16.0 | 0.444444444 | 2.222222222 | 0.444444444
