// Only the program replaces `new`. A library must leave that choice to its host.
#include <mimalloc-new-delete.h>

#include "cli/program.h"

int main(int argc, char** argv) { return cerium::cli::runProgram(argc, argv); }
