CREATE TEMPORARY VIEW truth AS VALUES (true), (false), (NULL) AS t(p);

CREATE TEMPORARY VIEW words AS VALUES ('apple'), ('Banana split'), ('50%'), ('  né  '), (''), (NULL) AS t(w);

CREATE TEMPORARY VIEW numbers AS VALUES (7, 2), (-7, 2), (1, 0), (NULL, 1) AS t(a, b);

-- Three-valued logic.
SELECT x.p, y.p, x.p AND y.p, x.p OR y.p, x.p = y.p, x.p <=> y.p FROM truth x, truth y;
--> p: boolean | p: boolean | (p AND p): boolean | (p OR p): boolean | (p = p): boolean | (p <=> p): boolean not null
--> NULL | NULL | NULL | NULL | NULL | true
--> NULL | false | false | NULL | NULL | false
--> NULL | true | NULL | true | NULL | false
--> false | NULL | false | NULL | NULL | false
--> false | false | false | false | true | true
--> false | true | false | true | false | false
--> true | NULL | NULL | true | NULL | false
--> true | false | false | true | false | false
--> true | true | true | true | true | true

SELECT p, NOT p, p IS TRUE, p IS NOT FALSE, p IS NULL, p IS DISTINCT FROM true FROM truth;
--> p: boolean | (NOT p): boolean | (p <=> true): boolean not null | (NOT (p <=> false)): boolean not null | (p IS NULL): boolean not null | (NOT (p <=> true)): boolean not null
--> NULL | NULL | false | true | true | true
--> false | true | false | false | false | true
--> true | false | true | true | false | false

SELECT a, a IN (1, 7), a IN (1, NULL), a NOT IN (1, NULL), a BETWEEN 0 AND 5, a NOT BETWEEN b AND 9 FROM numbers;
--> a: int | (a IN (1, 7)): boolean | (a IN (1, NULL)): boolean | (NOT (a IN (1, NULL))): boolean | between(a, 0, 5): boolean | (NOT between(a, b, 9)): boolean
--> -7 | false | NULL | NULL | false | true
--> 1 | true | true | false | true | false
--> 7 | true | NULL | NULL | false | false
--> NULL | NULL | NULL | NULL | NULL | NULL

-- A branch that no row reaches raises nothing.
SELECT CASE WHEN b = 0 THEN NULL ELSE a / b END AS ratio, if(b <> 0, a % b, 0) AS rest FROM numbers;
--> ratio: double | rest: int
--> -3.5 | -1
--> 3.5 | 1
--> NULL | 0
--> NULL | NULL

SELECT CASE a WHEN 7 THEN 'seven' WHEN 1 THEN 'one' END, coalesce(a, b, 0), nullif(b, 2) FROM numbers;
--> CASE WHEN (a = 7) THEN seven WHEN (a = 1) THEN one END: string | coalesce(a, b, 0): int not null | nullif(b, 2): int
--> NULL | -7 | NULL
--> NULL | 1 | 1
--> one | 1 | 0
--> seven | 7 | NULL

SELECT a / b, a DIV b, a % b, -a, abs(a) FROM numbers WHERE b <> 0;
--> (a / b): double | (a div b): bigint | (a % b): int | (- a): int | abs(a): int
--> -3.5 | -3 | -1 | 7 | 7
--> 3.5 | 3 | 1 | -7 | 7
--> NULL | NULL | NULL | NULL | NULL

SELECT 1Y + 1Y, 1Y + 1S, 1 + 1L, 1L + 1F, 1 + 1.0, 1.0 + 1D, '2' * 3;
--> (1 + 1): tinyint not null | (1 + 1): smallint not null | (1 + 1): bigint not null | (1 + 1.0): double not null | (1 + 1.0): decimal(3,1) | (1.0 + 1.0): double not null | (2 * 3): bigint
--> 2 | 2 | 2 | 2.0 | 2.0 | 2.0 | 6

-- Strings.
SELECT w, w LIKE '%a_a%', w NOT LIKE 'a%', w ILIKE 'b%', w LIKE '%!%' ESCAPE '!', w RLIKE '^[0-9]+' FROM words;
--> w: string | w LIKE %a_a%: boolean | (NOT w LIKE a%): boolean | ilike(w, b%): boolean | w LIKE %!% ESCAPE '!': boolean | RLIKE(w, ^[0-9]+): boolean
-->   né   | false | true | false | false | false
-->  | false | true | false | false | false
--> 50% | false | true | false | true | true
--> Banana split | true | true | true | false | false
--> NULL | NULL | NULL | NULL | NULL | NULL
--> apple | false | false | false | false | false

SELECT w, w LIKE ANY ('a%', '%t') AS any, w NOT LIKE ALL ('a%', '%t') AS none FROM words;
--> w: string | any: boolean | none: boolean
-->   né   | false | true
-->  | false | true
--> 50% | false | true
--> Banana split | true | false
--> NULL | NULL | NULL
--> apple | true | false

SELECT substring(w, 2, 3), substring(w FROM -2), substr(w, 1, 1), length(w), upper(w), w || '!' FROM words;
--> substring(w, 2, 3): string | substring(w, -2, 2147483647): string | substr(w, 1, 1): string | length(w): int | upper(w): string | concat(w, !): string
-->  né |    |   | 6 |   NÉ   |   né  !
-->  |  |  | 0 |  | !
--> 0% | 0% | 5 | 3 | 50% | 50%!
--> NULL | NULL | NULL | NULL | NULL | NULL
--> ana | it | B | 12 | BANANA SPLIT | Banana split!
--> ppl | le | a | 5 | APPLE | apple!

SELECT trim(w), trim(LEADING 'a' FROM w), trim(TRAILING FROM w), trim(BOTH ' n' FROM w), position('a' IN w) FROM words;
--> trim(w): string | TRIM(LEADING a FROM w): string | rtrim(w): string | TRIM(BOTH  n FROM w): string | locate(a, w, 1): int
-->  |  |  |  | 0
--> 50% | 50% | 50% | 50% | 0
--> Banana split | Banana split | Banana split | Banana split | 2
--> NULL | NULL | NULL | NULL | NULL
--> apple | pple | apple | apple | 1
--> né |   né   |   né | é | 0

SELECT regexp_extract(w, '([a-z])([a-z]+)', 2) FROM words;
--> regexp_extract(w, ([a-z])([a-z]+), 2): string
-->
-->
-->
--> NULL
--> nana
--> pple

-- Casts.
SELECT CAST(' 12 ' AS INT), CAST(1.9 AS INT), CAST(1e10 AS STRING), CAST('yes' AS BOOLEAN), TRY_CAST('x' AS INT);
--> CAST( 12  AS INT): int | CAST(1.9 AS INT): int | CAST(1.0E10 AS STRING): string not null | CAST(yes AS BOOLEAN): boolean | TRY_CAST(x AS INT): int
--> 12 | 1 | 1.0E10 | true | NULL

-- Errors under ANSI mode, and what takes their place without it.
SELECT a / b FROM numbers;
--> error: DIVIDE_BY_ZERO

SELECT a % b FROM numbers;
--> error: REMAINDER_BY_ZERO

SELECT a + 2147483647 FROM numbers;
--> error: ARITHMETIC_OVERFLOW

SELECT CAST(w AS INT) FROM words;
--> error: CAST_INVALID_INPUT

SELECT CAST(a * 100 AS TINYINT) FROM numbers;
--> error: CAST_OVERFLOW

SET spark.sql.ansi.enabled=false;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | false

SELECT a / b, a % b, a + 2147483647, CAST(a * 100 AS TINYINT) FROM numbers;
--> (a / b): double | (a % b): int | (a + 2147483647): int | CAST((a * 100) AS TINYINT): tinyint
--> -3.5 | -1 | 2147483640 | 68
--> 3.5 | 1 | -2147483642 | -68
--> NULL | NULL | -2147483648 | 100
--> NULL | NULL | NULL | NULL

SELECT CAST(w AS INT) FROM words;
--> w: int
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
--> NULL
