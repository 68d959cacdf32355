-- Arrays, maps and structs in Parquet tables, read whole and in part.

CREATE TABLE people USING parquet PARTITIONED BY (team) AS
SELECT CAST(id AS INT) AS id,
       if(id = 3, NULL, named_struct('first', concat('f', id), 'last', if(id = 2, NULL, 'l'),
                                     'home', named_struct('city', concat('c', id % 2), 'zip', id * 10))) AS name,
       CASE id WHEN 0 THEN array() WHEN 3 THEN NULL
               ELSE array(named_struct('kind', 'cat', 'age', id), NULL, named_struct('kind', 'dog', 'age', 9L)) END AS pets,
       map('k', named_struct('x', id, 'y', -id)) AS marks,
       CAST(id % 2 AS INT) AS team
FROM range(4);

SELECT id, CAST(name AS STRING), CAST(pets AS STRING), CAST(marks AS STRING), team FROM people;
--> id: int | name: string | pets: string | marks: string | team: int
--> 0 | {f0, l, {c0, 0}} | [] | {k -> {0, 0}} | 0
--> 1 | {f1, l, {c1, 10}} | [{cat, 1}, null, {dog, 9}] | {k -> {1, -1}} | 1
--> 2 | {f2, null, {c0, 20}} | [{cat, 2}, null, {dog, 9}] | {k -> {2, -2}} | 0
--> 3 | NULL | NULL | {k -> {3, -3}} | 1

SELECT name.home.zip, name.LAST FROM people WHERE name.first > 'f0';
--> zip: bigint | LAST: string
--> 10 | l
--> 20 | NULL

SELECT id FROM people WHERE name IS NULL OR size(pets) = 0;
--> id: int
--> 0
--> 3

SELECT CAST(pets.age AS STRING), marks['k'].y, element_at(marks, 'k').y FROM people;
--> CAST(pets.age AS STRING): string | marks[k].y: bigint | element_at(marks, k).y: bigint
--> NULL | -3 | -3
--> [1, null, 9] | -1 | -1
--> [2, null, 9] | -2 | -2
--> [] | 0 | 0

SELECT pets[2].kind, CAST(map_keys(marks) AS STRING) FROM people WHERE size(pets) > 2;
--> pets[2].kind: string | CAST(map_keys(marks) AS STRING): string
--> dog | [k]
--> dog | [k]

SELECT CAST(map_values(marks).y AS STRING) FROM people;
--> CAST(map_values(marks).y AS STRING): string
--> [-1]
--> [-2]
--> [-3]
--> [0]

SELECT id, position, pet.age FROM people LATERAL VIEW OUTER posexplode(pets) AS position, pet;
--> id: int | position: int | age: bigint
--> 0 | NULL | NULL
--> 1 | 0 | 1
--> 1 | 1 | NULL
--> 1 | 2 | 9
--> 2 | 0 | 2
--> 2 | 1 | NULL
--> 2 | 2 | 9
--> 3 | NULL | NULL

SELECT key, value.y FROM people LATERAL VIEW explode(marks) AS key, value;
--> key: string not null | y: bigint
--> k | -1
--> k | -2
--> k | -3
--> k | 0

SELECT a.name.first, b.name.home.city
FROM people a LEFT JOIN people b ON a.name.home.zip = b.name.home.zip + 10;
--> first: string | city: string
--> NULL | NULL
--> f0 | NULL
--> f1 | c0
--> f2 | c1

SELECT name.home.city, max(name.home.zip), count(name.last) FROM people GROUP BY name.home.city;
--> city: string | max(name.home.zip): bigint | count(name.last): bigint not null
--> NULL | NULL | 0
--> c0 | 20 | 1
--> c1 | 10 | 1

SELECT home.zip FROM (SELECT name.home FROM people ORDER BY id DESC LIMIT 3);
--> zip: bigint
--> 10
--> 20
--> NULL

SELECT n.last FROM (SELECT name AS n FROM people UNION ALL SELECT name FROM people WHERE id = 1);
--> last: string
--> NULL
--> NULL
--> l
--> l
--> l

SELECT name.last FROM (SELECT DISTINCT name FROM people);
--> last: string
--> NULL
--> NULL
--> l
--> l

WITH p AS (SELECT name, rand() AS r FROM people)
SELECT a.name.first, b.name.home.zip FROM p a JOIN p b ON a.r = b.r;
--> first: string | zip: bigint
--> NULL | NULL
--> f0 | 0
--> f1 | 10
--> f2 | 20

SELECT name.first, rank() OVER (ORDER BY name.home.zip DESC) AS place FROM people;
--> first: string | place: int not null
--> NULL | 4
--> f0 | 3
--> f1 | 2
--> f2 | 1

SELECT id FROM people WHERE name.home.zip = (SELECT max(name.home.zip) FROM people WHERE team = 0);
--> id: int
--> 2

SELECT id FROM people WHERE team = 1 OR name.first = 'f0';
--> id: int
--> 0
--> 1
--> 3

DROP TABLE people;
