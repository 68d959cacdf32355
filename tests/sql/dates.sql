CREATE TEMPORARY VIEW days AS VALUES (DATE '2024-01-31'), (DATE '2024-02-29'), (DATE '1969-12-31'), (NULL) AS t(d);

SELECT d + INTERVAL 1 MONTH, d - INTERVAL '1' YEAR, d - INTERVAL '90' DAY, d + INTERVAL 36 HOURS FROM days;
--> d + INTERVAL '1' MONTH: date | d - INTERVAL '1' YEAR: date | date_add(d, (- extractansiintervaldays(INTERVAL '90' DAY))): date | d + INTERVAL '36' HOUR: timestamp
--> 1970-01-31 | 1968-12-31 | 1969-10-02 | 1970-01-01 12:00:00
--> 2024-02-29 | 2023-01-31 | 2023-11-02 | 2024-02-01 12:00:00
--> 2024-03-29 | 2023-02-28 | 2023-12-01 | 2024-03-01 12:00:00
--> NULL | NULL | NULL | NULL

SELECT d + 1, d - 1, date_add(d, 30), d - DATE '2024-01-01', datediff(d, '2024-01-01') FROM days;
--> date_add(d, 1): date | date_sub(d, 1): date | date_add(d, 30): date | (d - DATE '2024-01-01'): interval day | datediff(d, 2024-01-01): int
--> 1970-01-01 | 1969-12-30 | 1970-01-30 | -19724 00:00:00.000000000 | -19724
--> 2024-02-01 | 2024-01-30 | 2024-03-01 | 30 00:00:00.000000000 | 30
--> 2024-03-01 | 2024-02-28 | 2024-03-30 | 59 00:00:00.000000000 | 59
--> NULL | NULL | NULL | NULL | NULL

SELECT year(d), month(d), day(d), extract(YEAR FROM d), EXTRACT(quarter FROM d) FROM days;
--> year(d): int | month(d): int | day(d): int | extract(YEAR FROM d): int | extract(quarter FROM d): int
--> 1969 | 12 | 31 | 1969 | 4
--> 2024 | 1 | 31 | 2024 | 1
--> 2024 | 2 | 29 | 2024 | 1
--> NULL | NULL | NULL | NULL | NULL

SELECT d FROM days WHERE d >= '2024-01-01' AND d < DATE '2024-01-01' + INTERVAL '1' MONTH;
--> d: date
--> 2024-01-31

SELECT d, d < TIMESTAMP '2024-01-31 00:00:01', CAST(d AS TIMESTAMP), CAST(d AS STRING) FROM days;
--> d: date | (d < TIMESTAMP '2024-01-31 00:00:01'): boolean | d: timestamp | d: string
--> 1969-12-31 | true | 1969-12-31 00:00:00 | 1969-12-31
--> 2024-01-31 | true | 2024-01-31 00:00:00 | 2024-01-31
--> 2024-02-29 | false | 2024-02-29 00:00:00 | 2024-02-29
--> NULL | NULL | NULL | NULL

SELECT year(d) AS y, count(*), min(d) FROM days GROUP BY y ORDER BY y;
--> y: int | count(1): bigint not null | min(d): date
--> NULL | 1 | NULL
--> 1969 | 1 | 1969-12-31
--> 2024 | 2 | 2024-01-31

SELECT TIMESTAMP '2024-03-01 00:00:00' - TIMESTAMP '2024-02-28 12:30:00' AS gap;
--> gap: interval day to second not null
--> 1 11:30:00.000000000

SELECT INTERVAL 1 DAY + INTERVAL 2 HOURS, INTERVAL 1 YEAR - INTERVAL 1 MONTH, INTERVAL 1 DAY * 1.5, -INTERVAL 1 DAY;
--> (INTERVAL '1' DAY + INTERVAL '02' HOUR): interval day to hour not null | (INTERVAL '1' YEAR - INTERVAL '1' MONTH): interval year to month not null | (INTERVAL '1' DAY * 1.5): interval day to second not null | (- INTERVAL '1' DAY): interval day not null
--> 1 02:00:00.000000000 | 0-11 | 1 12:00:00.000000000 | -1 00:00:00.000000000

SELECT CAST('2024-13-01' AS DATE);
--> error: CAST_INVALID_INPUT

SELECT d + d FROM days;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- The clocks of the session's zone skip an hour on this day.
SET TIME ZONE 'Europe/Paris';
--> key: string not null | value: string not null
--> spark.sql.session.timeZone | Europe/Paris

SELECT TIMESTAMP '2024-03-31 01:30:00' + INTERVAL 1 HOUR AS later, TIMESTAMP '2024-03-31 01:30:00Z' AS instant;
--> later: timestamp not null | instant: timestamp not null
--> 2024-03-31 03:30:00 | 2024-03-31 03:30:00

SELECT CAST(TIMESTAMP '2024-03-30 23:30:00Z' AS DATE) AS day, CAST(TIMESTAMP '1970-01-01 01:00:00' AS BIGINT) AS seconds;
--> day: date not null | seconds: bigint not null
--> 2024-03-31 | 0
