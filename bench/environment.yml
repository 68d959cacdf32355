# The benchmarks' peers and client. `./run bench` moves DuckDB on to its newest release.
name: cerium-bench
channels:
  - conda-forge
dependencies:
  - python=3.13
  - pip
  - pip:
      - duckdb
      - tpcgen-cli==4.0.0
      - pyspark-client==4.1.2
      - pandas<3
