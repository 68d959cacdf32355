SHOW DATABASES;
--> namespace: string not null
--> default
SELECT current_database(), current_schema(), current_catalog();
--> current_schema(): string not null | current_schema(): string not null | current_catalog(): string not null
--> default | default | spark_catalog
CREATE DATABASE Shop COMMENT 'goods' WITH DBPROPERTIES ('team' = 'sales');
CREATE SCHEMA shop;
--> error: SCHEMA_ALREADY_EXISTS
CREATE NAMESPACE IF NOT EXISTS shop;
CREATE DATABASE spark_catalog.stock;
CREATE DATABASE default;
--> error: SCHEMA_ALREADY_EXISTS
CREATE DATABASE global_temp;
--> error: _LEGACY_ERROR_TEMP_1066
CREATE DATABASE `two words`;
--> error: INVALID_SCHEMA_OR_RELATION_NAME
CREATE DATABASE a.b;
--> error: REQUIRES_SINGLE_PART_NAMESPACE
CREATE DATABASE twice COMMENT 'a' COMMENT 'b';
--> error: DUPLICATE_CLAUSES
CREATE DATABASE nowhere LOCATION '';
--> error: INVALID_EMPTY_LOCATION
CREATE DATABASE reserved WITH PROPERTIES ('location' = 'x');
--> error: UNSUPPORTED_FEATURE.SET_NAMESPACE_PROPERTY
SHOW SCHEMAS;
--> namespace: string not null
--> default
--> shop
--> stock
SHOW NAMESPACES LIKE 'S*';
--> namespace: string not null
--> shop
--> stock
SHOW DATABASES 'sh.p|default';
--> namespace: string not null
--> default
--> shop
SHOW NAMESPACES IN spark_catalog;
--> namespace: string not null
--> default
--> shop
--> stock
SHOW NAMESPACES IN shop;
--> namespace: string not null
SHOW NAMESPACES IN missing;
--> error: SCHEMA_NOT_FOUND
SHOW CATALOGS;
--> catalog: string not null
--> spark_catalog

-- The current database.
USE SHOP;
SELECT current_database();
--> current_schema(): string not null
--> SHOP
USE shop;
SHOW CURRENT NAMESPACE;
--> catalog: string not null | namespace: string not null
--> spark_catalog | shop
CREATE TABLE items (id INT) USING parquet;
INSERT INTO items VALUES (1);
CREATE VIEW cheap AS SELECT id, current_database() AS db FROM items;
USE NAMESPACE spark_catalog.stock;
--> error: SCHEMA_NOT_FOUND
USE spark_catalog.stock;
SELECT * FROM items;
--> error: TABLE_OR_VIEW_NOT_FOUND
SELECT shop.items.id, spark_catalog.shop.items.id, items.id FROM shop.items;
--> id: int | id: int | id: int
--> 1 | 1 | 1
SELECT * FROM spark_catalog.shop.cheap;
--> id: int | db: string not null
--> 1 | stock
SELECT * FROM spark_catalog.items;
--> error: REQUIRES_SINGLE_PART_NAMESPACE
SELECT * FROM other.shop.items;
--> error: REQUIRES_SINGLE_PART_NAMESPACE
SELECT * FROM missing.items;
--> error: TABLE_OR_VIEW_NOT_FOUND
USE missing;
--> error: SCHEMA_NOT_FOUND
USE global_temp;
--> error: _LEGACY_ERROR_TEMP_1068
USE a.b;
--> error: SCHEMA_NOT_FOUND
SET CATALOG spark_catalog;
SELECT current_database();
--> current_schema(): string not null
--> stock
USE spark_catalog;
SELECT current_database();
--> current_schema(): string not null
--> stock
SET CATALOG 'other';
--> error: CATALOG_NOT_FOUND
USE DATABASE default;

-- Dropping.
DROP DATABASE shop;
--> error: SCHEMA_NOT_EMPTY
DROP DATABASE shop RESTRICT;
--> error: SCHEMA_NOT_EMPTY
DROP DATABASE shop CASCADE;
SELECT * FROM shop.items;
--> error: TABLE_OR_VIEW_NOT_FOUND
DROP DATABASE shop;
--> error: SCHEMA_NOT_FOUND
DROP SCHEMA IF EXISTS shop;
DROP DATABASE default;
--> error: UNSUPPORTED_FEATURE.DROP_DATABASE
USE stock;
DROP NAMESPACE stock;
SHOW TABLES;
--> error: SCHEMA_NOT_FOUND
CREATE TABLE t (id INT) USING parquet;
--> error: SCHEMA_NOT_FOUND
USE default;
SHOW DATABASES;
--> namespace: string not null
--> default
