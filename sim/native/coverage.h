// For a model compiled with --coverage-line: leaves its counts in the folder ECCOP_COVERAGE.
#ifndef ECCOP_SIM_COVERAGE_H
#define ECCOP_SIM_COVERAGE_H

#include "verilated.h"
#if VM_COVERAGE
#include <unistd.h>

#include "verilated_cov.h"
#endif

inline void write_coverage([[maybe_unused]] VerilatedContext &context) {
#if VM_COVERAGE
    if (const char *folder = getenv("ECCOP_COVERAGE")) {
        std::string path = std::string(folder) + "/counts-XXXXXX";
        close(mkstemp(path.data()));
        context.coveragep()->write(path);
    }
#endif
}

#endif
