-- Keywords are names wherever that leaves no doubt.
SELECT value, year, date, order, interval, end FROM VALUES (1, 2, 3, 4, 5, 6) t(value, year, date, order, interval, end) ORDER BY order;
--> value: int not null | year: int not null | date: int not null | order: int not null | interval: int not null | end: int not null
--> 1 | 2 | 3 | 4 | 5 | 6

SELECT 1 year, 2 AS from, 3 `a b`, 4 `a``b`, 5 1st, 6 limit;
--> year: int not null | from: int not null | a b: int not null | a`b: int not null | 1st: int not null | limit: int not null
--> 1 | 2 | 3 | 4 | 5 | 6

SELECT order.id FROM range(1) order ORDER BY 1;
--> id: bigint not null
--> 0

SELECT /* outer /* inner */ still */ 1 -- the rest
  + 2 AS three;
--> three: int not null
--> 3

SELECT /*+ BROADCAST(t) */ * FROM range(1) t;
--> id: bigint not null
--> 0

-- Precedence.
SELECT 1 + 2 * 3, (1 + 2) * 3, 7 - 2 - 1, 7 DIV 2 * 2, - (1) + 2, 2 - -1;
--> (1 + (2 * 3)): int not null | ((1 + 2) * 3): int not null | ((7 - 2) - 1): int not null | ((7 div 2) * 2): bigint | ((- 1) + 2): int not null | (2 - -1): int not null
--> 7 | 9 | 4 | 6 | 1 | 3

SELECT 1 | 2 ^ 3 & 4 << 1 AS bits, 'a' || 'b' = 'ab' AS joined, NOT 1 = 2 AND false OR true AS logic;
--> bits: int not null | joined: boolean not null | logic: boolean not null
--> 3 | true | true

SELECT 2 BETWEEN 1 AND 3 AND false AS inside, 1 = 1 IS NULL AS tested, '1'::INT + 1 AS typed;
--> inside: boolean not null | tested: boolean not null | typed: int
--> false | false | 2

SELECT ((SELECT 1) + 1) AS summed, ((SELECT 1) UNION (SELECT 1)) AS united, 1 IN ((SELECT 1), 2) AS listed;
--> summed: int | united: int | listed: boolean
--> 2 | 1 | true

-- Mistakes.
SELEC 1;
--> error: PARSE_SYNTAX_ERROR

SELECT 1 +;
--> error: PARSE_SYNTAX_ERROR

SELECT (1;
--> error: PARSE_SYNTAX_ERROR

SELECT 1 2;
--> error: PARSE_SYNTAX_ERROR

SELECT CASE WHEN true THEN 1;
--> error: PARSE_SYNTAX_ERROR

SELECT * FROM range(1) LEFT range(2);
--> error: PARSE_SYNTAX_ERROR

SELECT id, FROM range(1);
--> error: PARSE_SYNTAX_ERROR

SELECT id, FROM numbers;
--> error: TRAILING_COMMA_IN_SELECT

SELECT * FROM my-table;
--> error: INVALID_IDENTIFIER

SELECT * FROM range(1) NATURAL CROSS JOIN range(2);
--> error: INCOMPATIBLE_JOIN_TYPES

SELECT CAST(1 AS NUMBER);
--> error: UNSUPPORTED_DATATYPE

SELECT CAST(1 AS VARCHAR);
--> error: DATATYPE_MISSING_SIZE

SELECT CAST(NULL AS ARRAY);
--> error: INCOMPLETE_TYPE_DEFINITION.ARRAY

SELECT nme FROM VALUES (1) t(name);
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * FROM missing;
--> error: TABLE_OR_VIEW_NOT_FOUND

SELECT lenght('a');
--> error: UNRESOLVED_ROUTINE

SELECT abs(1, 2);
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT 1 WHERE 1;
--> error: DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN

SELECT true + 1;
--> error: DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
