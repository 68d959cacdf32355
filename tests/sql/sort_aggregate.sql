SET cerium.aggregate.preferSort=true;
--> key: string not null | value: string not null
--> cerium.aggregate.preferSort | true

SELECT k, count(*) c, sum(v) s, min(t) m, count(v) FILTER (WHERE v > 1) f
FROM VALUES (1, 1, 'b'), (NULL, 2, 'a'), (1, NULL, 'a'), (2, 4, NULL), (NULL, 5, 'c') AS t(k, v, t)
GROUP BY k;
--> k: int | c: bigint not null | s: bigint | m: string | f: bigint not null
--> 1 | 2 | 1 | a | 0
--> 2 | 1 | 4 | NULL | 1
--> NULL | 2 | 7 | a | 2

SELECT id % 3 k, count(*) c, sum(id) s, count(DISTINCT id % 1000) d FROM range(200000) GROUP BY id % 3;
--> k: bigint | c: bigint not null | s: bigint | d: bigint not null
--> 0 | 66667 | 6666633333 | 1000
--> 1 | 66667 | 6666700000 | 1000
--> 2 | 66666 | 6666566667 | 1000

SELECT count(*) c, sum(n) s, max(n) m FROM (SELECT id DIV 7, count(*) n FROM range(200000) GROUP BY 1);
--> c: bigint not null | s: bigint | m: bigint
--> 28572 | 200000 | 7

SELECT id % 2 k, first(id) f, last(id) l FROM range(0, 200000, 1, 1) GROUP BY 1;
--> k: bigint | f: bigint | l: bigint
--> 0 | 0 | 199998
--> 1 | 1 | 199999

SELECT x, count(*) c FROM VALUES (-0D), (0D), (double('NaN')), (double('NaN')) AS t(x) GROUP BY x;
--> x: double | c: bigint not null
--> 0.0 | 2
--> NaN | 2

SELECT count(*) c, sum(id) s FROM range(0);
--> c: bigint not null | s: bigint
--> 0 | NULL

SELECT id, count(*) c FROM range(0) GROUP BY id;
--> id: bigint not null | c: bigint not null
