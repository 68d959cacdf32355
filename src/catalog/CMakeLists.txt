find_package(SQLite3 REQUIRED)

cerium_layer(catalog USES sources PRIVATE SQLite3::SQLite3)
