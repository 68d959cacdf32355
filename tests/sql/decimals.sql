CREATE TEMPORARY VIEW prices AS
SELECT CAST(p AS DECIMAL(15, 2)) AS price, CAST(r AS DECIMAL(5, 4)) AS rate
FROM VALUES (19.99, 0.075), (-0.05, 0.5), (9999999999999.99, 0.3333), (NULL, 1) AS t(p, r);

CREATE TEMPORARY VIEW wide AS VALUES (99999999999999999999999999999999999999), (1), (-5) AS t(v);

SELECT price + rate, price - rate, price * rate, price / rate, price % rate, -price FROM prices;
--> (price + rate): decimal(18,4) | (price - rate): decimal(18,4) | (price * rate): decimal(21,6) | (price / rate): decimal(25,8) | (price % rate): decimal(5,4) | (- price): decimal(15,2)
--> 0.4500 | -0.5500 | -0.025000 | -0.10000000 | -0.0500 | 0.05
--> 10000000000000.3233 | 9999999999999.6567 | 3332999999999.996667 | 30003000300029.97299730 | 0.3243 | -9999999999999.99
--> 20.0650 | 19.9150 | 1.499250 | 266.53333333 | 0.0400 | -19.99
--> NULL | NULL | NULL | NULL | NULL | NULL

SELECT price * (1 - rate) * (1 + rate), price * 2, price / 3, price + 1L, price * 1e0 FROM prices;
--> ((price * (1 - rate)) * (1 + rate)): decimal(29,10) | (price * 2): decimal(17,2) | (price / 3): decimal(19,6) | (price + 1): decimal(16,2) | (price * 1.0): double
--> -0.0375000000 | -0.10 | -0.016667 | 0.95 | -0.05
--> 19.8775562500 | 39.98 | 6.663333 | 20.99 | 19.99
--> 8889111099999.9911108889 | 19999999999999.98 | 3333333333333.330000 | 10000000000000.99 | 9.99999999999999E12
--> NULL | NULL | NULL | NULL | NULL

SELECT price * price * price AS cube FROM prices WHERE price < 100;
--> cube: decimal(38,6)
--> -0.000125
--> 7988.005999

SELECT round(price, 1), round(price), round(price, -1), round(rate, 6) FROM prices;
--> round(price, 1): decimal(15,1) | round(price, 0): decimal(14,0) | round(price, -1): decimal(14,0) | round(rate, 6): decimal(6,4)
--> -0.1 | 0 | 0 | 0.5000
--> 10000000000000.0 | 10000000000000 | 10000000000000 | 0.3333
--> 20.0 | 20 | 20 | 0.0750
--> NULL | NULL | NULL | 1.0000

SELECT sum(price), avg(price), avg(rate), sum(price * rate), min(price), max(rate) FROM prices;
--> sum(price): decimal(25,2) | avg(price): decimal(19,6) | avg(rate): decimal(9,8) | sum((price * rate)): decimal(31,6) | min(price): decimal(15,2) | max(rate): decimal(5,4)
--> 10000000000019.93 | 3333333333339.976667 | 0.47707500 | 3333000000001.470917 | -0.05 | 1.0000

SELECT price FROM prices WHERE rate BETWEEN .08 - 0.01 AND .5 AND price < 20;
--> price: decimal(15,2)
--> -0.05
--> 19.99

SELECT price > rate, price = 19.990, price IN (19.99, 1) FROM prices;
--> (price > rate): boolean | (price = 19.990): boolean | (price IN (19.99, 1)): boolean
--> NULL | NULL | NULL
--> false | false | false
--> true | false | false
--> true | true | true

SELECT CAST(price AS DECIMAL(15, 1)), CAST(price AS BIGINT), CAST(price AS DOUBLE), CAST(rate AS STRING) FROM prices;
--> price: decimal(15,1) | price: bigint | price: double | rate: string
--> -0.1 | 0 | -0.05 | 0.5000
--> 10000000000000.0 | 9999999999999 | 9.99999999999999E12 | 0.3333
--> 20.0 | 19 | 19.99 | 0.0750
--> NULL | NULL | NULL | 1.0000

SELECT CASE WHEN rate > 0.4 THEN price ELSE rate END AS either, coalesce(price, 0) FROM prices;
--> either: decimal(17,4) | coalesce(price, 0): decimal(15,2) not null
--> -0.0500 | -0.05
--> 0.0750 | 19.99
--> 0.3333 | 9999999999999.99
--> NULL | 0.00

-- At the limit of 38 digits.
SELECT v - 1, v % 7 FROM wide;
--> (v - 1): decimal(38,0) | (v % 7): decimal(1,0)
--> -6 | -5
--> 0 | 1
--> 99999999999999999999999999999999999998 | 1

SELECT v / 3 FROM wide WHERE v < 10;
--> (v / 3): decimal(38,6)
--> -1.666667
--> 0.333333

SELECT v FROM wide ORDER BY v DESC;
--> v: decimal(38,0) not null
--> 99999999999999999999999999999999999999
--> 1
--> -5

SELECT v + 1 FROM wide;
--> error: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT sum(v) FROM wide WHERE v > 0;
--> error: ARITHMETIC_OVERFLOW

SELECT CAST(price AS DECIMAL(4, 2)) FROM prices;
--> error: NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT price / (rate - rate) FROM prices;
--> error: DIVIDE_BY_ZERO

SET spark.sql.ansi.enabled=false;
--> key: string not null | value: string not null
--> spark.sql.ansi.enabled | false

SELECT v + 1 FROM wide;
--> (v + 1): decimal(38,0)
--> -4
--> 2
--> NULL

SELECT sum(v) FROM wide WHERE v > 0;
--> sum(v): decimal(38,0)
--> NULL
