CREATE TEMP VIEW l AS SELECT * FROM VALUES (1, 'a', 10), (2, 'b', 20), (2, 'b', 25), (NULL, 'c', 30), (4, NULL, 40) l(k, s, v);

CREATE TEMP VIEW r AS SELECT * FROM VALUES (2, 'b', 22), (2, 'x', 5), (3, 'c', 33), (NULL, 'c', 44), (4, NULL, 1) r(k, s, w);

SELECT /*+ MERGE(r) */ v, w FROM l JOIN r ON l.k = r.k;
--> v: int not null | w: int not null
--> 20 | 22
--> 20 | 5
--> 25 | 22
--> 25 | 5
--> 40 | 1

SELECT /*+ MERGE(r) */ v, w FROM l LEFT JOIN r ON l.k = r.k AND v < w;
--> v: int not null | w: int
--> 10 | NULL
--> 20 | 22
--> 25 | NULL
--> 30 | NULL
--> 40 | NULL

SELECT /*+ MERGEJOIN(l) */ v, w FROM l RIGHT JOIN r ON l.k = r.k AND v < w;
--> v: int | w: int not null
--> 20 | 22
--> NULL | 1
--> NULL | 33
--> NULL | 44
--> NULL | 5

SELECT /*+ SHUFFLE_MERGE(l, r) */ v, w FROM l FULL JOIN r ON l.k <=> r.k AND l.s = r.s;
--> v: int | w: int
--> 10 | NULL
--> 20 | 22
--> 25 | 22
--> 30 | 44
--> 40 | NULL
--> NULL | 1
--> NULL | 33
--> NULL | 5

SELECT /*+ MERGE(r) */ v FROM l LEFT SEMI JOIN r ON l.k = r.k AND v > w + 16;
--> v: int not null
--> 25
--> 40

SELECT /*+ MERGE(r) */ v FROM l LEFT ANTI JOIN r ON l.k = r.k;
--> v: int not null
--> 10
--> 30

SELECT v FROM l WHERE v = 10 OR EXISTS (SELECT /*+ MERGE(r) */ 1 FROM r WHERE r.k = l.k AND w > 2);
--> v: int not null
--> 10
--> 20
--> 25

SELECT v FROM l WHERE k IN (SELECT /*+ BROADCAST */ k FROM r WHERE r.s = l.s);
--> v: int not null
--> 20
--> 25

SELECT v FROM l WHERE k NOT IN (SELECT /*+ MERGE(r) */ k FROM r);
--> v: int not null

SELECT /*+ MERGE(r) */ v, w FROM l JOIN r ON struct(l.k, l.s) = struct(r.k, r.s);
--> v: int not null | w: int not null
--> 20 | 22
--> 25 | 22
--> 30 | 44
--> 40 | 1

SELECT /*+ MERGE(r) */ k, v, w FROM l FULL JOIN r USING (k) WHERE r.k IS NULL;
--> k: int | v: int | w: int
--> 1 | 10 | NULL
--> NULL | 30 | NULL
--> NULL | NULL | 44

SELECT /*+ MERGE(r, x) */ l.v, w, x.v AS other FROM l JOIN r ON l.k = r.k AND l.s = r.s JOIN l x ON x.s = r.s AND x.k = r.k;
--> v: int not null | w: int not null | other: int not null
--> 20 | 22 | 20
--> 20 | 22 | 25
--> 25 | 22 | 20
--> 25 | 22 | 25

SELECT /*+ MERGE(g) */ g.k, n, w FROM (SELECT k, count(*) AS n FROM l GROUP BY k) g JOIN r ON g.k = r.k;
--> k: int | n: bigint not null | w: int not null
--> 2 | 2 | 22
--> 2 | 2 | 5
--> 4 | 1 | 1

SELECT /*+ MERGE(a) */ count(*) AS n, sum(a.id) AS total FROM range(5000) a JOIN range(300) b ON a.id % 2 = b.id % 2;
--> n: bigint not null | total: bigint
--> 750000 | 1874625000

SELECT /*+ MERGE(a) */ a.id, b.id FROM range(0, 3, 1, 1) a FULL JOIN range(2, 4, 1, 1) b ON a.id = b.id;
--> id: bigint | id: bigint
--> 0 | NULL
--> 1 | NULL
--> 2 | 2
--> NULL | 3

SELECT /*+ MERGE(a) */ b.id FROM range(0, 4, 1, 1) a JOIN range(1, 9, 1, 1) b ON a.id = b.id ORDER BY b.id;
--> id: bigint not null
--> 1
--> 2
--> 3

SELECT /*+ SHUFFLE_HASH(l) */ v, w FROM l LEFT JOIN r ON l.k = r.k;
--> v: int not null | w: int
--> 10 | NULL
--> 20 | 22
--> 20 | 5
--> 25 | 22
--> 25 | 5
--> 30 | NULL
--> 40 | 1

SELECT /*+ SHUFFLE_REPLICATE_NL(l) */ v, w FROM l JOIN r ON v < w AND l.k = r.k;
--> v: int not null | w: int not null
--> 20 | 22

SELECT /*+ BROADCAST(l) */ v, w FROM l LEFT JOIN r ON l.k > r.k;
--> v: int not null | w: int
--> 10 | NULL
--> 20 | NULL
--> 25 | NULL
--> 30 | NULL
--> 40 | 22
--> 40 | 33
--> 40 | 5

-- Hints that cannot be followed, or are not known, have no effect.
SELECT /*+ BROADCAST(l), SHUFFLE_REPLICATE_NL(r) */ v, w FROM l FULL JOIN r ON l.k = r.k WHERE v = 10;
--> v: int | w: int
--> 10 | NULL

SELECT /*+ MERGE(nothing), UNKNOWN(1, x) */ count(*) AS n FROM l;
--> n: bigint not null
--> 5

SELECT /*+ BROADCAST(1) */ * FROM l;
--> error: _LEGACY_ERROR_TEMP_1046

SELECT /*+ COALESCE(k) */ * FROM l;
--> error: _LEGACY_ERROR_TEMP_1048

SELECT /*+ REPARTITION(k, 2) */ * FROM l;
--> error: _LEGACY_ERROR_TEMP_1047

SELECT /*+ REPARTITION(nothing) */ * FROM l;
--> error: UNRESOLVED_COLUMN.WITH_SUGGESTION

SET spark.sql.optimizer.disableHints=true;
--> key: string not null | value: string not null
--> spark.sql.optimizer.disableHints | true

SELECT /*+ REPARTITION(nothing) */ count(*) AS n FROM l;
--> n: bigint not null
--> 5
