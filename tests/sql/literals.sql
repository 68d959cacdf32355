SELECT 1, -2147483648, 2147483648, 9223372036854775808, 1Y, -1S, 1L;
--> 1: int not null | -2147483648: int not null | 2147483648: bigint not null | 9223372036854775808: decimal(19,0) not null | 1: tinyint not null | -1: smallint not null | 1: bigint not null
--> 1 | -2147483648 | 2147483648 | 9223372036854775808 | 1 | -1 | 1

SELECT 1.50, .06, 5., 1.5BD, 1e2BD, 1e3, 1.5E-7, 2D, 2.5F;
--> 1.50: decimal(3,2) not null | 0.06: decimal(2,2) not null | 5: decimal(1,0) not null | 1.5: decimal(2,1) not null | 100: decimal(3,0) not null | 1000.0: double not null | 1.5E-7: double not null | 2.0: double not null | 2.5: float not null
--> 1.50 | 0.06 | 5 | 1.5 | 100 | 1000.0 | 1.5E-7 | 2.0 | 2.5

SELECT 128Y;
--> error: INVALID_NUMERIC_LITERAL_RANGE

SELECT 9223372036854775808L;
--> error: INVALID_NUMERIC_LITERAL_RANGE

SELECT 1e999;
--> error: INVALID_NUMERIC_LITERAL_RANGE

SELECT 123456789012345678901234567890123456789;
--> error: DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION

SELECT TRUE, false, NULL, X'4869';
--> true: boolean not null | false: boolean not null | NULL: void | X'4869': binary not null
--> true | false | NULL | Hi

SELECT 'a' "b" 'c' AS adjacent, 'it''s' AS doubled, 'it\'s' AS escaped, r'\n' AS raw, '\%\q' AS kept;
--> adjacent: string not null | doubled: string not null | escaped: string not null | raw: string not null | kept: string not null
--> abc | it's | it's | \n | \%q

SELECT '\u00e9\101\U0001F600\uD83D\uDE00' AS codes, length('\0\t\n') AS controls;
--> codes: string not null | controls: int not null
--> éA😀😀 | 3

SELECT X'4G';
--> error: INVALID_TYPED_LITERAL

SELECT DATE '2024-02-29', DATE '2024', TIMESTAMP '2024-02-29 01:02:03.5', TIMESTAMP_NTZ '2024-02-29T01:02';
--> DATE '2024-02-29': date not null | DATE '2024-01-01': date not null | TIMESTAMP '2024-02-29 01:02:03.5': timestamp not null | TIMESTAMP_NTZ '2024-02-29 01:02:00': timestamp_ntz not null
--> 2024-02-29 | 2024-01-01 | 2024-02-29 01:02:03.5 | 2024-02-29 01:02:00

SELECT TIMESTAMP '2024-02-29 01:02:03+02:00' AS shifted;
--> shifted: timestamp not null
--> 2024-02-28 23:02:03

SELECT DATE '2023-02-29';
--> error: INVALID_TYPED_LITERAL

SELECT COLOUR 'red';
--> error: UNSUPPORTED_TYPED_LITERAL

SELECT INTERVAL 1 YEAR, INTERVAL '3' MONTH, INTERVAL 1 YEAR -2 MONTHS, INTERVAL -'1-2' YEAR TO MONTH;
--> INTERVAL '1' YEAR: interval year not null | INTERVAL '3' MONTH: interval month not null | INTERVAL '0-10' YEAR TO MONTH: interval year to month not null | INTERVAL '-1-2' YEAR TO MONTH: interval year to month not null
--> 1-0 | 0-3 | 0-10 | -1-2

SELECT INTERVAL 2 WEEKS, INTERVAL '1 day 2 hours', INTERVAL 1.5 SECONDS, INTERVAL '1 02:03' DAY TO MINUTE;
--> INTERVAL '14' DAY: interval day not null | INTERVAL '1 02' DAY TO HOUR: interval day to hour not null | INTERVAL '01.5' SECOND: interval second not null | INTERVAL '1 02:03' DAY TO MINUTE: interval day to minute not null
--> 14 00:00:00.000000000 | 1 02:00:00.000000000 | 0 00:00:01.500000000 | 1 02:03:00.000000000

SELECT INTERVAL 1 MONTH 1 DAY;
--> error: _LEGACY_ERROR_TEMP_0029

SELECT INTERVAL 'soon';
--> error: INVALID_TYPED_LITERAL

SELECT INTERVAL '1' YEAR TO DAY;
--> error: INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION

SELECT INTERVAL '1 x' DAY TO HOUR;
--> error: INVALID_INTERVAL_FORMAT.UNMATCHED_FORMAT_STRING_WITH_NOTICE
