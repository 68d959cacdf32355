CREATE TEMPORARY VIEW staff AS VALUES
  (1, 'Ada', 10, 120.50, DATE '2019-03-31'), (2, 'Ben', 10, 80.00, DATE '2020-02-29'),
  (3, 'Cy', 20, 80.00, DATE '2021-12-01'), (4, 'Di', 20, NULL, NULL),
  (5, 'Ed', NULL, 45.25, DATE '2021-01-15'), (6, NULL, 40, 300.00, DATE '2018-07-04')
  AS t(id, name, team, pay, hired);

CREATE TEMPORARY VIEW teams AS VALUES
  (10, 'north', 100), (20, 'south', 50), (30, 'east', 70), (NULL, 'none', NULL)
  AS t(team, region, budget);
