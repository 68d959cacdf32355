"""Queries Cerium from PySpark. Start `./run serve`, then run: python examples/client.py [URL]"""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

url = sys.argv[1] if len(sys.argv) > 1 else "sc://127.0.0.1:15002"
spark = SparkSession.builder.remote(url).getOrCreate()

for table in ("rides", "stations"):
    path = Path(__file__).resolve().parent / "data" / f"{table}.parquet"
    spark.sql(f"CREATE TEMPORARY VIEW {table} USING parquet OPTIONS (path '{path}')")

busiest = spark.sql("""
    SELECT name, count(*) AS rides, max(minutes) AS longest
    FROM rides JOIN stations ON rides.station_id = stations.station_id
    GROUP BY name
    ORDER BY count(*) DESC, name
    LIMIT 3
""")
for station in busiest.collect():
    print(f"{station.name}: {station.rides} rides, the longest of {station.longest} minutes")

spark.stop()
