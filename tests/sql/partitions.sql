-- Adaptive execution would join small partitions, so Spark answers without it.
SET spark.sql.adaptive.enabled=false;
--> key: string not null | value: string not null
--> spark.sql.adaptive.enabled | false

SET spark.sql.leafNodeDefaultParallelism=3;
--> key: string not null | value: string not null
--> spark.sql.leafNodeDefaultParallelism | 3

SET spark.sql.shuffle.partitions=4;
--> key: string not null | value: string not null
--> spark.sql.shuffle.partitions | 4

-- A join's partitions depend on its operator.
SET cerium.join.force=NONE;
--> key: string not null | value: string not null
--> cerium.join.force | NONE

CREATE TEMP VIEW t AS SELECT id AS a, id % 3 AS b, concat('row ', id * 7 % 5) AS s FROM range(8);

-- Leaves
SELECT id, spark_partition_id(), monotonically_increasing_id() FROM range(8);
--> id: bigint not null | SPARK_PARTITION_ID(): int not null | monotonically_increasing_id(): bigint not null
--> 0 | 0 | 0
--> 1 | 0 | 1
--> 2 | 1 | 8589934592
--> 3 | 1 | 8589934593
--> 4 | 1 | 8589934594
--> 5 | 2 | 17179869184
--> 6 | 2 | 17179869185
--> 7 | 2 | 17179869186

SELECT id, spark_partition_id() AS p FROM range(10, 0, -3, 5);
--> id: bigint not null | p: int not null
--> 1 | 4
--> 10 | 1
--> 4 | 3
--> 7 | 2

SELECT x, spark_partition_id() AS p, monotonically_increasing_id() AS n FROM VALUES (1), (2), (3), (4) v(x);
--> x: int not null | p: int not null | n: bigint not null
--> 1 | 0 | 0
--> 2 | 0 | 1
--> 3 | 0 | 2
--> 4 | 0 | 3

SELECT id, inner_p, spark_partition_id() AS p FROM (
  SELECT id, spark_partition_id() AS inner_p FROM range(0, 2, 1, 2)
  UNION ALL SELECT id, spark_partition_id() FROM range(2, 5));
--> id: bigint not null | inner_p: int not null | p: int not null
--> 0 | 0 | 0
--> 1 | 1 | 1
--> 2 | 0 | 2
--> 3 | 1 | 3
--> 4 | 2 | 4

SELECT p, count(*) AS n, max(m) AS last FROM (
  SELECT spark_partition_id() AS p, monotonically_increasing_id() AS m FROM range(300000)) GROUP BY p;
--> p: int not null | n: bigint not null | last: bigint
--> 0 | 100000 | 99999
--> 1 | 100000 | 8590034591
--> 2 | 100000 | 17179969183

SELECT id, monotonically_increasing_id() AS n FROM range(1000000000000) LIMIT 2;
--> id: bigint not null | n: bigint not null
--> 0 | 0
--> 1 | 1

-- Exchanges
SELECT a, spark_partition_id() AS p FROM (SELECT * FROM t DISTRIBUTE BY s, b);
--> a: bigint not null | p: int not null
--> 0 | 0
--> 1 | 3
--> 2 | 1
--> 3 | 2
--> 4 | 3
--> 5 | 3
--> 6 | 3
--> 7 | 2

SELECT a, monotonically_increasing_id() AS n FROM (SELECT * FROM t DISTRIBUTE BY b SORT BY a DESC);
--> a: bigint not null | n: bigint not null
--> 0 | 8589934597
--> 1 | 8589934596
--> 2 | 1
--> 3 | 8589934595
--> 4 | 8589934594
--> 5 | 0
--> 6 | 8589934593
--> 7 | 8589934592

SELECT s, monotonically_increasing_id() AS n FROM (SELECT s FROM t CLUSTER BY s);
--> s: string | n: bigint not null
--> row 0 | 17179869184
--> row 0 | 17179869185
--> row 1 | 8589934592
--> row 2 | 25769803776
--> row 2 | 25769803777
--> row 3 | 17179869186
--> row 4 | 25769803778
--> row 4 | 25769803779

SELECT a, monotonically_increasing_id() AS n FROM (SELECT a FROM t SORT BY s, a);
--> a: bigint not null | n: bigint not null
--> 0 | 0
--> 1 | 1
--> 2 | 8589934594
--> 3 | 8589934592
--> 4 | 8589934593
--> 5 | 17179869184
--> 6 | 17179869185
--> 7 | 17179869186

SELECT a, spark_partition_id() AS p FROM (SELECT a FROM t DISTRIBUTE BY b);
--> a: bigint not null | p: int not null
--> 0 | 1
--> 1 | 1
--> 2 | 0
--> 3 | 1
--> 4 | 1
--> 5 | 0
--> 6 | 1
--> 7 | 1

SELECT a, spark_partition_id() AS p FROM (SELECT a FROM t DISTRIBUTE BY rand(3));
--> a: bigint not null | p: int not null
--> 0 | 3
--> 1 | 1
--> 2 | 1
--> 3 | 1
--> 4 | 3
--> 5 | 2
--> 6 | 1
--> 7 | 3

-- OptimizeRepartition makes one partition for a constant key (default plan only).
SELECT a, spark_partition_id() AS p FROM (SELECT a FROM t DISTRIBUTE BY 1);
--> a: bigint not null | p: int not null
--> 0 | 0
--> 1 | 0
--> 2 | 0
--> 3 | 0
--> 4 | 0
--> 5 | 0
--> 6 | 0
--> 7 | 0

SELECT a, spark_partition_id() AS p FROM (SELECT /*+ REPARTITION(5, a) */ a FROM t);
--> a: bigint not null | p: int not null
--> 0 | 0
--> 1 | 4
--> 2 | 3
--> 3 | 2
--> 4 | 0
--> 5 | 3
--> 6 | 0
--> 7 | 1

SELECT a, spark_partition_id() AS p FROM (SELECT /*+ REPARTITION_BY_RANGE(3, s, a) */ * FROM t);
--> a: bigint not null | p: int not null
--> 0 | 0
--> 1 | 1
--> 2 | 2
--> 3 | 0
--> 4 | 1
--> 5 | 0
--> 6 | 1
--> 7 | 2

SELECT p, count(*) AS n FROM (
  SELECT spark_partition_id() AS p FROM (SELECT /*+ REPARTITION(4) */ * FROM range(0, 10, 1, 1))) GROUP BY p;
--> p: int not null | n: bigint not null
--> 0 | 2
--> 1 | 3
--> 2 | 3
--> 3 | 2

SELECT id, monotonically_increasing_id() AS n FROM (SELECT /*+ COALESCE(2) */ * FROM range(0, 5, 1, 5));
--> id: bigint not null | n: bigint not null
--> 0 | 0
--> 1 | 1
--> 2 | 8589934592
--> 3 | 8589934593
--> 4 | 8589934594

SELECT id, spark_partition_id() AS p FROM (SELECT /*+ COALESCE(9) */ * FROM range(3));
--> id: bigint not null | p: int not null
--> 0 | 0
--> 1 | 1
--> 2 | 2

SELECT /*+ REBALANCE(b) */ a, b FROM t WHERE a < 3;
--> a: bigint not null | b: bigint
--> 0 | 0
--> 1 | 1
--> 2 | 2

SELECT /*+ REPARTITION_BY_RANGE(3, a) */ a FROM t WHERE a < 0;
--> a: bigint not null

-- Partitions above operators that run without them
SELECT a, monotonically_increasing_id() AS n FROM (SELECT a FROM t ORDER BY s DESC, a);
--> a: bigint not null | n: bigint not null
--> 0 | 25769803776
--> 1 | 8589934593
--> 2 | 0
--> 3 | 17179869185
--> 4 | 8589934592
--> 5 | 25769803777
--> 6 | 17179869184
--> 7 | 1

SELECT s, count(*) AS n, spark_partition_id() AS p FROM t GROUP BY s;
--> s: string | n: bigint not null | p: int not null
--> row 0 | 2 | 2
--> row 1 | 1 | 1
--> row 2 | 2 | 3
--> row 3 | 1 | 2
--> row 4 | 2 | 3

SELECT a, spark_partition_id() AS p FROM (SELECT /*+ SHUFFLE_HASH(y) */ x.a FROM t x JOIN t y ON x.a = y.b);
--> a: bigint not null | p: int not null
--> 0 | 1
--> 0 | 1
--> 0 | 1
--> 1 | 1
--> 1 | 1
--> 1 | 1
--> 2 | 0
--> 2 | 0

SELECT x.a, spark_partition_id() AS p FROM t x JOIN (SELECT /*+ BROADCAST */ * FROM range(5)) y ON x.a = y.id;
--> a: bigint not null | p: int not null
--> 0 | 0
--> 1 | 0
--> 2 | 1
--> 3 | 1
--> 4 | 1

SELECT a, monotonically_increasing_id() AS n FROM (SELECT a FROM t ORDER BY a DESC LIMIT 3);
--> a: bigint not null | n: bigint not null
--> 5 | 2
--> 6 | 1
--> 7 | 0

-- Random numbers
SELECT id, rand(7), round(randn(7), 12) AS normal FROM range(6);
--> id: bigint not null | rand(7): double not null | normal: double
--> 0 | 0.28188121484885875 | -1.77375555611
--> 1 | 0.45998819035056326 | -0.32537852999
--> 2 | 0.4836508543933039 | -0.121085923389
--> 3 | 0.734216416644485 | 1.734666248892
--> 4 | 0.7145670158242735 | 1.803968366841
--> 5 | 0.46621774950712846 | -0.284023669788

SELECT rand(0), random(1L), rand(1 + 1), rand(NULL);
--> rand(0): double not null | rand(1): double not null | rand((1 + 1)): double not null | rand(NULL): double not null
--> 0.7604953758285915 | 0.6363787615254752 | 0.5311207224659675 | 0.7604953758285915

SELECT id, CASE WHEN id % 2 = 0 THEN rand(1) END AS r FROM range(0, 5, 1, 1);
--> id: bigint not null | r: double
--> 0 | 0.6363787615254752
--> 1 | NULL
--> 2 | 0.5993846534021868
--> 3 | NULL
--> 4 | 0.134842710012538

SELECT count(*) AS n, sum(id) AS total FROM range(200000) WHERE rand(11) < 0.25;
--> n: bigint not null | total: bigint
--> 49823 | 4981912078

SELECT id FROM range(5) ORDER BY rand(2);
--> id: bigint not null
--> 4
--> 1
--> 0
--> 2
--> 3

SELECT count(DISTINCT x) AS n, count_if(x = y) AS same FROM (SELECT rand() AS x, rand() AS y FROM range(1000));
--> n: bigint not null | same: bigint not null
--> 1000 | 0

SELECT rand() < 1, randn() < 100;
--> (rand() < 1): boolean not null | (randn() < 100): boolean not null
--> true | true

SELECT rand(a) FROM t;
--> error: SEED_EXPRESSION_IS_UNFOLDABLE

SELECT rand('1');
--> error: DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT rand(1, 2);
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

-- Samples
SELECT a FROM t TABLESAMPLE (50 PERCENT) REPEATABLE (1);
--> a: bigint not null
--> 3
--> 4
--> 5

SELECT a FROM t TABLESAMPLE (50 PERCENT) REPEATABLE (1) WHERE b > 0;
--> a: bigint not null
--> 4
--> 5

SELECT count(*) AS n, sum(id) AS total FROM (SELECT * FROM range(100000)) TABLESAMPLE (BUCKET 1 OUT OF 8) REPEATABLE (5);
--> n: bigint not null | total: bigint
--> 12388 | 622075631

SELECT x FROM (VALUES (1), (2), (3), (4), (5), (6), (7) v(x)) TABLESAMPLE (60 PERCENT) REPEATABLE (9);
--> x: int not null
--> 2
--> 3
--> 5
--> 6
--> 7

SELECT count(*) AS n FROM t TABLESAMPLE (3 ROWS);
--> n: bigint not null
--> 3

SELECT count(*) AS n FROM t TABLESAMPLE (100 PERCENT);
--> n: bigint not null
--> 8

SELECT count(*) AS n FROM t TABLESAMPLE (0 PERCENT);
--> n: bigint not null
--> 0

SELECT * FROM t TABLESAMPLE (101 PERCENT);
--> error: _LEGACY_ERROR_TEMP_0064

SELECT * FROM t TABLESAMPLE (-1 ROWS);
--> error: INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE

-- Murmur3
SELECT hash(true) AS b, hash(-1Y) AS y, hash(300S) AS s, hash(7) AS i, hash(-7L) AS l, hash(NULL) AS n, hash(1, NULL, 'a') AS many;
--> b: int not null | y: int not null | s: int not null | i: int not null | l: int not null | n: int not null | many: int not null
--> -559580957 | -1604776387 | -2133297984 | 1079293707 | 222034016 | 42 | -936062819

SELECT x, hash(x) AS d, hash(float(x)) AS f FROM VALUES (0D), (double('-0.0')), (double('NaN')), (2.5D) v(x);
--> x: double | d: int not null | f: int not null
--> -0.0 | -1670924195 | 933211791
--> 0.0 | -1670924195 | 933211791
--> 2.5 | -892273744 | 204117216
--> NaN | -1281358385 | -349261430

SELECT x, hash(x) AS h, hash(binary(x)) AS b FROM VALUES (''), ('é'), ('four'), ('more than twelve bytes') v(x);
--> x: string not null | h: int not null | b: int not null
-->  | 142593372 | 142593372
--> four | -1292538757 | -1292538757
--> more than twelve bytes | 567874669 | 567874669
--> é | 2119106806 | 2119106806

SELECT x, hash(CAST(x AS DECIMAL(18, 0))) AS narrow, hash(CAST(x AS DECIMAL(19, 0))) AS wide, hash(CAST(x AS DECIMAL(38, 25))) AS long
FROM VALUES (0), (127), (128), (-128), (-129), (1000000) v(x);
--> x: int not null | narrow: int not null | wide: int not null | long: int not null
--> -128 | 684229342 | 775851899 | -1295504163
--> -129 | -1627571634 | -771458971 | 1394491784
--> 0 | -1670924195 | -783713497 | -783713497
--> 1000000 | -1715802514 | 387382461 | 518637184
--> 127 | -351318305 | 1185089389 | 698525707
--> 128 | -1794377518 | -544401882 | 452896907

SELECT hash(DATE '2024-02-29') AS d, hash(TIMESTAMP '2024-02-29 01:02:03') AS t, hash(INTERVAL 3 MONTH) AS m, hash(INTERVAL 3 HOUR) AS h;
--> d: int not null | t: int not null | m: int not null | h: int not null
--> 653915859 | -1016786881 | -1823081949 | 1503587006

SELECT hash(array(id, NULL, 2)) AS a, hash(named_struct('x', id, 'y', array('a', 'b'))) AS s FROM range(2);
--> a: int not null | s: int not null
--> -1181176833 | -771768294
--> -7020233 | -86566672

SELECT hash(map(1, 2));
--> error: DATATYPE_MISMATCH.HASH_MAP_TYPE

SELECT hash();
--> error: WRONG_NUM_ARGS.WITHOUT_SUGGESTION

-- An offset drops the rows that it skips.
SELECT id FROM (SELECT id FROM range(150000) UNION ALL SELECT -id FROM range(150000)) OFFSET 299998;
--> id: bigint not null
--> -149998
--> -149999

SELECT id FROM range(500000) WHERE id % 2 = 1 LIMIT 2 OFFSET 100000;
--> id: bigint not null
--> 200001
--> 200003

-- The same rows with every exchange materialized, in tiny batches
SET cerium.exchange.materialize=true;
--> key: string not null | value: string not null
--> cerium.exchange.materialize | true

SET cerium.execution.maxBatchRows=3;
--> key: string not null | value: string not null
--> cerium.execution.maxBatchRows | 3

SELECT x.b, count(*) AS n, count(DISTINCT y.s) AS names FROM t x FULL JOIN t y ON x.a = y.b GROUP BY x.b ORDER BY n, 1;
--> b: bigint | n: bigint not null | names: bigint not null
--> 2 | 3 | 2
--> 0 | 5 | 3
--> 1 | 5 | 3

SELECT sum(id) AS total FROM (SELECT id FROM range(0, 1000000000000, 1, 1) LIMIT 5);
--> total: bigint
--> 10
