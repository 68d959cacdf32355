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

SELECT name.home.zip, name.LAST FROM people WHERE name.first > 'f0';

SELECT id FROM people WHERE name IS NULL OR size(pets) = 0;

SELECT CAST(pets.age AS STRING), marks['k'].y, element_at(marks, 'k').y FROM people;

SELECT pets[2].kind, CAST(map_keys(marks) AS STRING) FROM people WHERE size(pets) > 2;

SELECT CAST(map_values(marks).y AS STRING) FROM people;

SELECT id, position, pet.age FROM people LATERAL VIEW OUTER posexplode(pets) AS position, pet;

SELECT key, value.y FROM people LATERAL VIEW explode(marks) AS key, value;

SELECT a.name.first, b.name.home.city
FROM people a LEFT JOIN people b ON a.name.home.zip = b.name.home.zip + 10;

SELECT name.home.city, max(name.home.zip), count(name.last) FROM people GROUP BY name.home.city;

SELECT home.zip FROM (SELECT name.home FROM people ORDER BY id DESC LIMIT 3);

SELECT n.last FROM (SELECT name AS n FROM people UNION ALL SELECT name FROM people WHERE id = 1);

SELECT name.last FROM (SELECT DISTINCT name FROM people);

WITH p AS (SELECT name, rand() AS r FROM people)
SELECT a.name.first, b.name.home.zip FROM p a JOIN p b ON a.r = b.r;

SELECT name.first, rank() OVER (ORDER BY name.home.zip DESC) AS place FROM people;

SELECT id FROM people WHERE name.home.zip = (SELECT max(name.home.zip) FROM people WHERE team = 0);

SELECT id FROM people WHERE team = 1 OR name.first = 'f0';

DROP TABLE people;
