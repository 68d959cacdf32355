-- PIVOT and UNPIVOT.

CREATE TEMPORARY VIEW harvest AS SELECT * FROM VALUES
  ('hill', 'pear', 2021, 4), ('hill', 'pear', 2021, 1), ('hill', 'plum', 2022, 6),
  ('vale', 'pear', 2022, 3), ('vale', NULL, 2021, 9) AS t(farm, fruit, year, tons);

SELECT * FROM harvest PIVOT (sum(tons) FOR fruit IN ('pear', 'plum' AS blue, NULL));
--> farm: string not null | year: int not null | pear: bigint | blue: bigint | null: bigint
--> hill | 2021 | 5 | NULL | NULL
--> hill | 2022 | NULL | 6 | NULL
--> vale | 2021 | NULL | NULL | 9
--> vale | 2022 | 3 | NULL | NULL

SELECT * FROM (SELECT farm, year, tons FROM harvest)
PIVOT (sum(tons) AS total, round(avg(tons) / 2, 1) FOR year IN ('2021', 2020 + 2));
--> farm: string not null | 2021_total: bigint | 2021_round((avg(tons) / 2), 1): double | 2022_total: bigint | 2022_round((avg(tons) / 2), 1): double
--> hill | 5 | 1.3 | 6 | 3.0
--> vale | 9 | 4.5 | 3 | 1.5

SELECT * FROM harvest PIVOT (max(tons) FOR (fruit, year) IN (('pear', 2021), ('plum', 2022) late));
--> farm: string not null | {pear, 2021}: int | late: int
--> hill | 4 | 6
--> vale | NULL | NULL

-- Where no row has the value, a count is NULL, unless some aggregate is not a number.
SELECT * FROM (SELECT farm, fruit FROM harvest) PIVOT (count(*) FOR fruit IN ('plum'));
--> farm: string not null | plum: bigint
--> hill | 1
--> vale | NULL

SELECT * FROM (SELECT farm, fruit, year FROM harvest)
PIVOT (count(*) n, min(string(year)) y FOR fruit IN ('plum'));
--> farm: string not null | plum_n: bigint not null | plum_y: string
--> hill | 1 | 2022
--> vale | 0 | NULL

SELECT * FROM (SELECT year, farm, nullif(fruit, 'pear') AS fruit FROM harvest)
PIVOT (first(fruit) f, count(DISTINCT fruit) n FOR farm IN ('hill'));
--> year: int not null | hill_f: string | hill_n: bigint not null
--> 2021 | NULL | 0
--> 2022 | plum | 1

SELECT * FROM (SELECT year, tons FROM harvest WHERE tons > 99) PIVOT (sum(tons) FOR year IN (2021));
--> 2021: bigint
--> NULL

SELECT harvest.farm, pear, size FROM harvest PIVOT (sum(tons + year) FOR fruit IN ('pear'))
JOIN VALUES ('hill', 7) AS sizes(name, size) ON farm = name;
--> farm: string not null | pear: bigint | size: int not null
--> hill | 4047 | 7

SELECT * FROM harvest PIVOT (tons + sum(tons) FOR year IN (2021));
--> error: _LEGACY_ERROR_TEMP_1006

SELECT * FROM harvest PIVOT (sum(max(tons)) FOR year IN (2021));
--> error: NESTED_AGGREGATE_FUNCTION

SELECT * FROM harvest PIVOT (sum(tons) FOR year IN (tons));
--> error: NON_LITERAL_PIVOT_VALUES

SELECT * FROM harvest PIVOT (sum(tons) FOR year IN (array(1)));
--> error: PIVOT_VALUE_DATA_TYPE_MISMATCH

SELECT * FROM harvest PIVOT (sum(tons) FOR year IN ('never'));
--> error: CAST_INVALID_INPUT

SELECT * FROM harvest PIVOT (sum(tons) FOR month IN (1));
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * FROM (SELECT map(1, 2) AS m) PIVOT (count(*) FOR m IN (map(1, 2)));
--> error: INCOMPARABLE_PIVOT_COLUMN

SELECT * FROM harvest LATERAL VIEW explode(array(1)) v AS n PIVOT (sum(tons) FOR n IN (1));
--> error: NOT_ALLOWED_IN_FROM.LATERAL_WITH_PIVOT

CREATE TEMPORARY VIEW readings AS SELECT * FROM VALUES
  (1, 10, 2.5, 'wet', 'dry'), (2, NULL, 4.0, NULL, 'wet'), (3, 7, NULL, 'dry', NULL)
  AS t(id, early, late, early_sky, late_sky);

SELECT id, time, level FROM readings UNPIVOT (level FOR time IN (EARLY, readings.late AS night));
--> id: int not null | time: string not null | level: decimal(11,1)
--> 1 | EARLY | 10.0
--> 1 | night | 2.5
--> 2 | night | 4.0
--> 3 | EARLY | 7.0

SELECT u.* FROM (SELECT id, early, late FROM readings)
UNPIVOT INCLUDE NULLS (level FOR time IN (early, late)) u;
--> id: int not null | time: string not null | level: decimal(11,1)
--> 1 | early | 10.0
--> 1 | late | 2.5
--> 2 | early | NULL
--> 2 | late | 4.0
--> 3 | early | 7.0
--> 3 | late | NULL

SELECT * FROM readings
UNPIVOT EXCLUDE NULLS ((level, sky) FOR time IN ((early, early_sky), (late, late_sky) night));
--> id: int not null | time: string not null | level: decimal(11,1) | sky: string
--> 1 | early_early_sky | 10.0 | wet
--> 1 | night | 2.5 | dry
--> 2 | night | 4.0 | wet
--> 3 | early_early_sky | 7.0 | dry

SELECT id, level FROM readings UNPIVOT (level FOR time IN (early, late)) WHERE time = 'late';
--> id: int not null | level: decimal(11,1)
--> 1 | 2.5
--> 2 | 4.0

SELECT * FROM (SELECT id, early, late FROM readings) UNPIVOT (level FOR time IN (early, late))
PIVOT (sum(level) FOR id IN (1, 2));
--> time: string not null | 1: decimal(21,1) | 2: decimal(21,1)
--> early | 10.0 | NULL
--> late | 2.5 | 4.0

SELECT * FROM readings UNPIVOT (level FOR time IN (early, late_sky));
--> error: UNPIVOT_VALUE_DATA_TYPE_MISMATCH

SELECT * FROM readings UNPIVOT (level FOR time IN (noon));
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * FROM (SELECT named_struct('a', 1) AS s) UNPIVOT (v FOR k IN (s.a));
--> error: UNPIVOT_REQUIRES_ATTRIBUTES
