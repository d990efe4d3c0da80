/* The sim board, with a reset that a test can arm. It comes while the core is busy.
 *
 * The firmware is a shared library, so that loading it again gives it fresh variables, as the reset
 * of a processor does. It is linked with --wrap=board_platform. */
#define _POSIX_C_SOURCE 200809L

#include <dlfcn.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../../sim/native/rtl.h"
#include "board.h"
#include "eccop/core_defs.h"

#define RESET_CLOCKS 16u

enum {
    NOTHING,
    CORE,
    BOARD
};

/* A file that the test maps too. */
static volatile struct {
    uint32_t process;
    uint32_t target; /* NOTHING again once it has been reset */
    uint32_t delay;  /* core clocks still to be spent in waiting for the core */
} *plan;

static eccop_platform_t sim;
static jmp_buf restart;

static bool is_busy(void *core) {
    return (sim.read(core, ECCOP_REG_STATUS) & ECCOP_STATUS_BUSY_MASK) != 0;
}

static bool wait_or_reset(void *core, uint32_t timeout_ms) {
    const uint32_t target = plan->target;
    if (target != NOTHING) {
        const uint64_t start = rtl_core_clocks(core);
        const bool ended = rtl_wait_interrupt(core, plan->delay);
        plan->delay -= (uint32_t)(rtl_core_clocks(core) - start);
        if (!ended && is_busy(core)) {
            plan->target = NOTHING;
            rtl_reset(core, RESET_CLOCKS);
            if (target == BOARD) {
                longjmp(restart, 1);
            }
            return false; /* the reset disabled the interrupt, so spare the clocks of the wait */
        }
    }
    return sim.wait(core, timeout_ms);
}

eccop_platform_t __wrap_board_platform(void) {
    eccop_platform_t platform = sim = board_platform();
    platform.wait = wait_or_reset;
    return platform;
}

int board_main(void) {
    static void *firmware;
    const int file = open(getenv("SOAK_PLAN"), O_RDWR);
    plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (plan == MAP_FAILED) {
        board_fail("cannot map the plan");
    }
    plan->process = (uint32_t)getpid();
    if (setjmp(restart)) {
        dlclose(firmware);
    }
    const char *path = getenv("SOAK_FIRMWARE");
    if (dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL) {
        board_fail("the firmware stayed in memory");
    }
    if ((firmware = dlopen(path, RTLD_NOW)) == NULL) {
        board_fail(dlerror());
    }
    return ((int (*)(void))dlsym(firmware, "board_main"))();
}
