#pragma once

// The parts of DESCRIBE and SHOW that are the same for tables of every kind.

#include "commands/describe_details.h"

namespace cerium {

CommandRows columnRows(std::span<const CatalogColumn> columns);
/// Nothing if there are no columns.
CommandRows columnSection(std::string_view heading, std::span<const CatalogColumn> columns);
CommandRows detailSection(std::string_view heading, const TableDetails& details);
CommandRows defaultValueRows(const CatalogColumns& columns);

/// The columns and fields that exist at those paths, each as a column with its path for a name.
CatalogColumns fieldsNamed(const std::vector<NameParts>& paths, const CatalogColumns& columns,
                           const SqlConf& conf);

/// The column that a name means, which the table's may qualify. Null if there is none. Raises for a
/// field.
const CatalogColumn* describedColumn(const NameParts& name, const NameParts& table,
                                     const CatalogColumns& columns, const SqlConf& conf);

TableDetail schemaDetail(const Schema& columns);
/// As SHOW TABLE EXTENDED has them: a line for each.
std::string informationText(const TableDetails& details);

/// All, or the one that is wanted. Its absence makes a row too, unless the table has no name.
CommandRows propertyRows(const Properties& properties, const std::optional<std::string>& wanted,
                         const NameParts& table, const SqlConf& conf);

/// `((a,1), (b,2))`
std::string describeDatabaseProperties(const Properties& properties, const SqlConf& conf);

}  // namespace cerium
