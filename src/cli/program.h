#pragma once

namespace cerium::cli {

/// The whole cerium program: reads the command line, runs the command and gives the exit status.
[[gnu::visibility("default")]] int runProgram(int argc, char** argv);

}  // namespace cerium::cli
