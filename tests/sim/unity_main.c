/* Runs the Unity suite of tests/firmware on a board. */
#include "../firmware/suite.h"
#include "test_platform.h"

int board_main(void) {
    const eccop_platform_t platform = test_platform();
    return eccop_run_tests(&platform) != 0;
}
