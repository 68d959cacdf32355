# Real Spark, for `./run test --full` and the start-up benchmark.
name: cerium-spark
channels:
  - conda-forge
dependencies:
  - python=3.13
  - openjdk=17
  - pip
  - pip:
      - pyspark[connect]==4.1.2
      - pandas<3
      - pytest
