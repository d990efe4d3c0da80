/* The Unity tests of the driver and the ECC library. They run against the RTL, on any board. */
#ifndef TESTS_SUITE_H
#define TESTS_SUITE_H

#include "eccop/platform.h"

/* Returns the number of failures. The platform needs an entropy hook, and a build of 288 bits or
 * more. */
int eccop_run_tests(const eccop_platform_t *platform);

#endif
