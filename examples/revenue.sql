-- What the rides that start in each district bring in. Run it from the project's folder:
--   ./run sql -f examples/revenue.sql
SELECT district,
       count(*) AS rides,
       round(avg(minutes), 1) AS average_minutes,
       sum(start_fee + minutes * minute_fee) AS revenue
FROM parquet.`examples/data/rides.parquet` AS rides
JOIN parquet.`examples/data/stations.parquet` AS stations ON rides.station_id = stations.station_id
JOIN parquet.`examples/data/plans.parquet` AS plans ON rides.plan = plans.plan
GROUP BY district
ORDER BY revenue DESC;
