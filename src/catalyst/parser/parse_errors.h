#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace cerium::errors {

/// `found` is empty at the end of the text.
Error syntaxError(std::string_view found, std::string_view expected);
Error emptyStatement();
Error unclosedComment();
Error nestedTooDeeply();
Error invalidIdentifier(std::string_view name);
Error tooManyNameParts(std::string_view name);
Error identifierNotString(std::string_view text);

Error numberOutOfRange(std::string_view text, std::string_view typeName);
Error invalidTypedLiteral(std::string_view typeName, std::string_view text);
Error unsupportedTypedLiteral(std::string_view typeName);
Error intervalLiteralOverflow(std::string_view text);
Error mixedIntervalFields(std::string_view text);
Error intervalAmountNotNumber(std::string_view text);
Error intervalRangeNeedsString();
Error severalIntervalRanges();
Error unsupportedIntervalRange(std::string_view from, std::string_view to);
Error invalidEscapeCharacter(std::string_view text);
Error emptyPatternList();

Error unsupportedDataType(std::string_view name);
Error dataTypeMissingSize(std::string_view name);
Error incompleteTypeDefinition(std::string_view name);

Error trailingCommaInSelect();
Error duplicatedCteName(std::string_view name);
Error incompatibleJoinTypes(std::string_view first, std::string_view second);
Error lateralWithoutSubquery();
Error lateralJoinUsing();
Error invalidLateralJoinType();
/// `clause` is PIVOT or UNPIVOT.
Error pivotAfterLateralView(std::string_view clause);
Error combinedOrderings();
/// `kind` is ROLLUP or CUBE.
Error emptyGroupingSet(std::string_view kind);

Error repeatedWindowDefinition(std::string_view name);
Error unresolvedWindowReference(std::string_view name);
Error indirectWindowReference(std::string_view name);
Error frameBoundNotConstant();

Error emptySample();
Error sampleFractionOutOfRange(double fraction);
Error unsupportedSample(std::string_view method);
Error invalidSampleSize(std::string_view text);

Error invalidSetSyntax();
Error invalidResetSyntax();
Error invalidTimeZoneDisplacement();
Error timeZoneIntervalOutOfRange();
Error duplicateOption(std::string_view key);
Error replaceWithIfNotExists();
Error temporaryViewWithIfNotExists();
Error qualifiedTemporaryViewName(std::string_view name);

}  // namespace cerium::errors
