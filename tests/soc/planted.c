/* Calls whose counts are known, and ways to end, for test_soc.py. */
#include <errno.h>
#include <stdlib.h>

#include "../../sim/native/calls/measure.h"
#include "board.h"
#include "eccop/eccop.h"

/* From start.S and image.ld. */
_Noreturn void _start(void);
extern volatile uint32_t _stack_limit[];

static eccop_platform_t platform;
static volatile uint32_t with_value = 7, without_value;

static uint32_t nothing(void) {
    __asm__ volatile("");
    return 0;
}

static uint32_t three_instructions(void) {
    __asm__ volatile("nop\n nop\n nop");
    return 0;
}

static uint32_t refused_write(void) {
    platform.write(NULL, ECCOP_REG_ID, 0);
    (void)platform.read(NULL, ECCOP_REG_ID);
    return 0;
}

static uint32_t sleep_2_ms(void) {
    board_root().sleep(NULL, 2);
    return 0;
}

static uint32_t wait_in_vain(void) {
    return platform.wait(NULL, 1);
}

/* Prints what one run could leave to the next, and then changes it all. picolibc keeps `errno` and
 * the state of `rand` in thread-local variables. */
static void use_memory(void) {
    const uint32_t found[] = {with_value, without_value, _stack_limit[0], (uint32_t)errno,
                              (uint32_t)rand()};
    for (size_t i = 0; i < sizeof found / sizeof *found; i++) {
        board_print_number(found[i]);
        board_print(" ");
    }
    board_print("\n");
    with_value = without_value = _stack_limit[0] = 1;
    errno = ERANGE;
}

int board_main(void) {
    platform = board_platform();
    if (is_wanted("fault")) {
        __asm__ volatile(".word 0");
    }
    if (is_wanted("misaligned")) {
        __asm__ volatile("sw zero, -2(sp)");
    }
    if (is_wanted("restart")) {
        use_memory();
        _start();
    }
    if (is_wanted("status")) {
        return 42;
    }
    measure("nothing", nothing);
    measure("three instructions", three_instructions);
    measure("refused write", refused_write);
    measure("sleep", sleep_2_ms);
    measure("wait", wait_in_vain);
    return 0;
}
