CREATE TEMPORARY VIEW clicks AS SELECT * FROM VALUES
  ('ann', TIMESTAMP '2024-05-01 10:00:00', 1), ('ann', TIMESTAMP '2024-05-01 10:04:00', 2),
  ('ann', TIMESTAMP '2024-05-01 10:09:00', 3), ('ann', TIMESTAMP '2024-05-01 10:21:30', 4),
  ('bob', TIMESTAMP '2024-05-01 10:06:00', 5), ('bob', TIMESTAMP '1969-12-31 23:58:00', 6),
  ('bob', NULL, 7) AS clicks(who, ts, n);

SELECT string(window.start) s, string(window.end) e, sum(n) total FROM clicks GROUP BY window(ts, '10 minutes');
--> s: string | e: string | total: bigint
--> 1969-12-31 23:50:00 | 1970-01-01 00:00:00 | 6
--> 2024-05-01 10:00:00 | 2024-05-01 10:10:00 | 11
--> 2024-05-01 10:20:00 | 2024-05-01 10:30:00 | 4

SELECT string(window.start) s, sum(n) total FROM clicks GROUP BY window(ts, '10 minutes', '4 minutes', '1 minute');
--> s: string | total: bigint
--> 1969-12-31 23:49:00 | 6
--> 1969-12-31 23:53:00 | 6
--> 1969-12-31 23:57:00 | 6
--> 2024-05-01 09:53:00 | 1
--> 2024-05-01 09:57:00 | 8
--> 2024-05-01 10:01:00 | 10
--> 2024-05-01 10:05:00 | 8
--> 2024-05-01 10:09:00 | 3
--> 2024-05-01 10:13:00 | 4
--> 2024-05-01 10:17:00 | 4
--> 2024-05-01 10:21:00 | 4

SELECT string(window.start) s, sum(n) total FROM clicks GROUP BY window(ts, '1 hour', '1 hour', '-15 minutes');
--> s: string | total: bigint
--> 1969-12-31 23:45:00 | 6
--> 2024-05-01 09:45:00 | 15

SELECT window(ts, '1 day'), n FROM clicks WHERE n IN (1, 7);
--> window: struct<start:timestamp,end:timestamp> not null | n: int not null
--> {"start":2024-05-01 00:00:00,"end":2024-05-02 00:00:00} | 1

SELECT window(ts, '2 days', '1 day'), n FROM clicks WHERE n IN (1, 7);
--> window: struct<start:timestamp,end:timestamp> | n: int not null
--> {"start":2024-04-30 00:00:00,"end":2024-05-02 00:00:00} | 1
--> {"start":2024-05-01 00:00:00,"end":2024-05-03 00:00:00} | 1

SELECT window(ts, '1 day') w, count(*) c FROM clicks GROUP BY window(ts, '1 day');
--> w: struct<start:timestamp,end:timestamp> not null | c: bigint not null
--> {"start":1969-12-31 00:00:00,"end":1970-01-01 00:00:00} | 1
--> {"start":2024-05-01 00:00:00,"end":2024-05-02 00:00:00} | 5

SELECT window(ts, '1 day') w, count(*) c FROM clicks GROUP BY 1;
--> w: struct<start:timestamp,end:timestamp> not null | c: bigint not null
--> {"start":1969-12-31 00:00:00,"end":1970-01-01 00:00:00} | 1
--> {"start":2024-05-01 00:00:00,"end":2024-05-02 00:00:00} | 5

SELECT window(ts, '1 day') w, count(*) c FROM clicks GROUP BY w;
--> w: struct<start:timestamp,end:timestamp> not null | c: bigint not null
--> {"start":1969-12-31 00:00:00,"end":1970-01-01 00:00:00} | 1
--> {"start":2024-05-01 00:00:00,"end":2024-05-02 00:00:00} | 5

SELECT window(ts, '1 day').start, window FROM clicks WHERE n = 1;
--> window.start: timestamp | window: struct<start:timestamp,end:timestamp> not null
--> 2024-05-01 00:00:00 | {"start":2024-05-01 00:00:00,"end":2024-05-02 00:00:00}

SELECT window(TIMESTAMP_NTZ '2024-05-01 10:07:00', '5 minutes');
--> window: struct<start:timestamp_ntz,end:timestamp_ntz> not null
--> {"start":2024-05-01 10:05:00,"end":2024-05-01 10:10:00}

SELECT window('2024-05-01 10:07:00', 'interval 5 minutes'), 1;
--> window: struct<start:timestamp,end:timestamp> not null | 1: int not null
--> {"start":2024-05-01 10:05:00,"end":2024-05-01 10:10:00} | 1

SELECT window(DATE '2024-05-01', 3600000000);
--> window: struct<start:timestamp,end:timestamp> not null
--> {"start":2024-05-01 00:00:00,"end":2024-05-01 01:00:00}

SELECT window(ts, INTERVAL 5 MINUTES) FROM clicks WHERE n = 1;
--> error: _LEGACY_ERROR_TEMP_1207

SELECT window_time(window), total FROM (
  SELECT window, sum(n) total FROM clicks GROUP BY window(ts, '10 minutes'));
--> window_time(window): timestamp | total: bigint
--> 1969-12-31 23:59:59.999999 | 6
--> 2024-05-01 10:09:59.999999 | 11
--> 2024-05-01 10:29:59.999999 | 4

SELECT window, sum(total) total FROM (
  SELECT window w, sum(n) total FROM clicks GROUP BY window(ts, '10 minutes')) GROUP BY window(w, '1 hour');
--> window: struct<start:timestamp,end:timestamp> not null | total: bigint
--> {"start":1969-12-31 23:00:00,"end":1970-01-01 00:00:00} | 6
--> {"start":2024-05-01 10:00:00,"end":2024-05-01 11:00:00} | 15

SELECT who, session_window, sum(n) total FROM clicks GROUP BY who, session_window(ts, '5 minutes');
--> who: string not null | session_window: struct<start:timestamp,end:timestamp> not null | total: bigint
--> ann | {"start":2024-05-01 10:00:00,"end":2024-05-01 10:14:00} | 6
--> ann | {"start":2024-05-01 10:21:30,"end":2024-05-01 10:26:30} | 4
--> bob | {"start":1969-12-31 23:58:00,"end":1970-01-01 00:03:00} | 6
--> bob | {"start":2024-05-01 10:06:00,"end":2024-05-01 10:11:00} | 5

SELECT session_window, count(DISTINCT who) c FROM clicks GROUP BY session_window(ts, '3 minutes');
--> session_window: struct<start:timestamp,end:timestamp> not null | c: bigint not null
--> {"start":1969-12-31 23:58:00,"end":1970-01-01 00:01:00} | 1
--> {"start":2024-05-01 10:00:00,"end":2024-05-01 10:03:00} | 1
--> {"start":2024-05-01 10:04:00,"end":2024-05-01 10:12:00} | 2
--> {"start":2024-05-01 10:21:30,"end":2024-05-01 10:24:30} | 1

SELECT who, session_window, sum(n) total FROM clicks
GROUP BY who, session_window(ts, CASE WHEN n = 1 THEN '30 minutes' WHEN n = 5 THEN '0 seconds' ELSE '1 minute' END);
--> who: string not null | session_window: struct<start:timestamp,end:timestamp> not null | total: bigint
--> ann | {"start":2024-05-01 10:00:00,"end":2024-05-01 10:30:00} | 10
--> bob | {"start":1969-12-31 23:58:00,"end":1969-12-31 23:59:00} | 6

SELECT who, session_window, sum(n) total FROM clicks GROUP BY who, session_window(ts, '1 month');
--> who: string not null | session_window: struct<start:timestamp,end:timestamp> not null | total: bigint
--> ann | {"start":2024-05-01 10:00:00,"end":2024-06-01 10:21:30} | 10
--> bob | {"start":1969-12-31 23:58:00,"end":1970-01-31 23:58:00} | 6
--> bob | {"start":2024-05-01 10:06:00,"end":2024-06-01 10:06:00} | 5

SELECT who, session_window, sum(n) total FROM clicks GROUP BY who, session_window(ts, INTERVAL 5 MINUTES);
--> error: _LEGACY_ERROR_TEMP_1040

SELECT session_window(ts, '5 minutes'), n FROM clicks WHERE who = 'bob';
--> session_window: struct<start:timestamp,end:timestamp> not null | n: int not null
--> {"start":1969-12-31 23:58:00,"end":1970-01-01 00:03:00} | 6
--> {"start":2024-05-01 10:06:00,"end":2024-05-01 10:11:00} | 5

SELECT window_time(session_window) t FROM (SELECT session_window FROM clicks GROUP BY who, session_window(ts, '5 minutes'));
--> t: timestamp
--> 1970-01-01 00:02:59.999999
--> 2024-05-01 10:10:59.999999
--> 2024-05-01 10:13:59.999999
--> 2024-05-01 10:26:29.999999

SELECT window(ts, '1 month') FROM clicks;
--> error: _LEGACY_ERROR_TEMP_3231

SELECT window(ts, 'soon') FROM clicks;
--> error: CANNOT_PARSE_INTERVAL

SELECT window(ts, '0 minutes') FROM clicks;
--> error: DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT window(ts, '1 minute', '2 minutes') FROM clicks;
--> error: DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION

SELECT window(ts, '2 minutes', '1 minute', '1 minute') FROM clicks;
--> error: DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION

SELECT window(ts, who) FROM clicks;
--> error: _LEGACY_ERROR_TEMP_1207

SELECT window(n, '1 minute') FROM clicks;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT window(ts, '1 minute'), window(ts, '2 minutes') FROM clicks;
--> error: _LEGACY_ERROR_TEMP_1039

SELECT window_time(ts) FROM clicks;
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT window_time(named_struct('start', ts, 'end', ts)) FROM clicks;
--> error: _LEGACY_ERROR_TEMP_3101

SELECT count(*) FROM clicks GROUP BY session_window(ts, 5);
--> error: _LEGACY_ERROR_TEMP_1040
