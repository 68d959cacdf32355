# The other readers and writers of Iceberg and Delta tables, and an S3 server, for `./run test --full`.
name: cerium-lakehouse
channels:
  - conda-forge
dependencies:
  - python=3.13
  - openjdk=17
  - maven=3.9
  - seaweedfs=4.18
  - pip
  - pip:
      - pyspark[connect]==4.1.2
      - pandas<3
      - pytest
      - delta-spark==4.4.1
      - deltalake==1.7.0
      - pyiceberg[pyarrow,pyiceberg-core,sql-sqlite]==0.12.0
      - boto3
