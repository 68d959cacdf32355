# The other readers and writers of Iceberg and Delta tables, and an S3 server. Java 17 and Maven are the
# machine's own, so that its mirrors and certificates hold.
name: cerium-lakehouse
channels:
  - conda-forge
dependencies:
  - python=3.13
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
