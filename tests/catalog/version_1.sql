-- A catalog of format version 1. Every later release must open it, so this file never changes.
PRAGMA application_id = 1130721897;
PRAGMA user_version = 1;

CREATE TABLE databases (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  location TEXT NOT NULL,
  comment TEXT,
  created_at INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
INSERT INTO databases VALUES
  (1, 'default', '.', 'default database', 1700000000),
  (2, 'shop', 'shop.db', 'goods', 1700000000);

CREATE TABLE database_properties (
  database_id INTEGER NOT NULL REFERENCES databases ON DELETE CASCADE,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (database_id, key)
) STRICT, WITHOUT ROWID;
INSERT INTO database_properties VALUES (2, 'team', 'sales');

CREATE TABLE tables (
  id INTEGER PRIMARY KEY,
  database_id INTEGER NOT NULL REFERENCES databases ON DELETE CASCADE,
  name TEXT NOT NULL,
  type TEXT NOT NULL,
  provider TEXT,
  location TEXT,
  comment TEXT,
  created_at INTEGER NOT NULL DEFAULT (unixepoch()),
  UNIQUE (database_id, name)
) STRICT;
INSERT INTO tables VALUES
  (1, 2, 'sales', 'MANAGED', 'parquet', 'shop.db/sales', 'by day', 1700000000),
  (2, 1, 'outside', 'EXTERNAL', 'parquet', '/data/outside', NULL, 1700000000),
  (3, 1, 'codes', 'VIEW', NULL, NULL, NULL, 1700000000);

CREATE TABLE views (
  table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
  text TEXT NOT NULL,
  current_database TEXT NOT NULL,
  schema_mode TEXT NOT NULL
) STRICT;
INSERT INTO views VALUES (3, 'SELECT code FROM sales', 'shop', 'TYPE EVOLUTION');

CREATE TABLE columns (
  table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  type TEXT NOT NULL,
  nullable INTEGER NOT NULL,
  is_partition INTEGER NOT NULL,
  comment TEXT,
  default_value TEXT,
  view_query_column TEXT,
  PRIMARY KEY (table_id, position)
) STRICT, WITHOUT ROWID;
INSERT INTO columns VALUES
  (1, 0, 'code', 'CHAR(3)', 1, 0, 'the item', NULL, NULL),
  (1, 1, 'price', 'DECIMAL(7,2)', 1, 0, NULL, '1 + 1', NULL),
  (1, 2, 'notes', 'MAP<STRING, ARRAY<STRUCT<`a b`: VARCHAR(9) COMMENT ''text''>>>', 1, 0, NULL, NULL, NULL),
  (1, 3, 'day', 'DATE', 1, 1, NULL, NULL, NULL),
  (2, 0, 'at', 'TIMESTAMP', 1, 0, NULL, NULL, NULL),
  (3, 0, 'item', 'CHAR(3)', 0, 0, NULL, NULL, 'code');

CREATE TABLE table_properties (
  table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (table_id, kind, key)
) STRICT, WITHOUT ROWID;
INSERT INTO table_properties VALUES
  (1, 'OPTION', 'compression', 'zstd'),
  (1, 'PROPERTY', 'source', 'tills'),
  (3, 'VIEW_SETTING', 'spark.sql.ansi.enabled', 'false'),
  (3, 'VIEW_SETTING', 'spark.sql.session.timeZone', 'Europe/Oslo');
