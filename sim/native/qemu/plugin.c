/* Attaches the Verilated RTL, and the registers of control.h, to QEMU's MicroBlaze board.
 *
 * QEMU has no public way to add a device from a plugin. This file, and only this one, declares and
 * calls the internals that Debian's builds happen to export; eccop_sim checks the version. */
#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "control.h"
#include "eccop/core_defs.h"
#include "microblaze/memory_map.h"
#include "rtl.h"

/* Room for a structure that only QEMU looks into. */
typedef struct {
    _Alignas(16) uint8_t bytes[1024];
} opaque_t;

typedef struct {
    uint64_t (*read)(void *opaque, uint64_t offset, unsigned size);
    void (*write)(void *opaque, uint64_t offset, uint64_t value, unsigned size);
    uint8_t defaults[128];
} region_operations_t;

typedef struct notifier {
    void (*notify)(struct notifier *notifier, void *data);
    void *links[2];
} notifier_t;

enum {
    CLOCK_VIRTUAL = 1,
    SCALE_NS = 1
};

void qemu_add_machine_init_done_notifier(notifier_t *notifier);
void *get_system_memory(void);
void memory_region_init_io(opaque_t *region, void *owner, const region_operations_t *operations,
                           void *opaque, const char *name, uint64_t size);
void memory_region_add_subregion(void *parent, uint64_t offset, opaque_t *region);
void cpu_physical_memory_rw(uint64_t address, void *bytes, uint64_t size, bool write);
void *object_resolve_path_type(const char *path, const char *type, bool *ambiguous);
void *qdev_get_gpio_in(void *device, int input);
void qemu_set_irq(void *line, int level);
void timer_init_full(opaque_t *timer, void *group, int clock, int scale, int attributes,
                     void (*callback)(void *opaque), void *opaque);
void timer_mod(opaque_t *timer, int64_t time);
bool timer_pending(opaque_t *timer);
int64_t qemu_clock_get_ns(int clock);
int64_t icount_get_raw(void);

/* While the core is busy it runs in slices, in step with QEMU's virtual clock. */
#define SLICE_NS 5000
#define SLICE_CLOCKS (SLICE_NS * 1000 / RTL_CORE_PERIOD)
/* More than the interrupt needs to follow `busy`. */
#define SETTLE_BUS_CLOCKS 4

/* An idle CPU wakes once a tick. With its input closed, so many ticks in a row mean it is done. */
#define LAST_IDLE_TICKS 100
#define IDLE_REST_MS 2

static rtl_t *core;
static void *interrupt_line;
static opaque_t slice_timer;
static unsigned idle_ticks;

/* `busy` leaves out the K-163 engine, which is at work while fewer results were read than jobs
 * written. */
static uint64_t job_words, result_words;

/* From the plugin's arguments: where to save the image's memory at the end. */
static char *dump_path;
static uint64_t dump_address;

static _Noreturn void finish(int status) {
    if (dump_path) {
        static uint8_t memory[BOARD_MEMORY_SIZE];
        cpu_physical_memory_rw(dump_address, memory, sizeof memory, false);
        FILE *file = fopen(dump_path, "wb");
        if (!file || fwrite(memory, sizeof memory, 1, file) != 1 || fclose(file) != 0) {
            perror(dump_path);
            status = EXIT_FAILURE;
        }
    }
    exit(status);
}

static void after_access(int response) {
    if (response == RTL_NO_ANSWER) {
        fputs(RTL_NO_ANSWER_MESSAGE "\n", stderr);
        finish(EXIT_FAILURE);
    }
    qemu_set_irq(interrupt_line, rtl_interrupt(core));
}

static void schedule_slice(void) {
    idle_ticks = 0;
    if (!timer_pending(&slice_timer)) {
        timer_mod(&slice_timer, qemu_clock_get_ns(CLOCK_VIRTUAL) + SLICE_NS);
    }
}

/* The plugin's own look at `busy`, which changes nothing in the core, saves simulating it idle. */
static void run_slice(void *opaque) {
    (void)opaque;
    uint32_t status = 0;
    after_access(rtl_read(core, ECCOP_REG_STATUS, &status));
    if ((status & ECCOP_STATUS_BUSY_MASK) ||
        result_words / ECCOP_KOBLITZ_RESULT_WORDS < job_words / ECCOP_KOBLITZ_JOB_WORDS) {
        if (rtl_interrupt(core)) {
            rtl_run(core, SLICE_CLOCKS);
        } else {
            rtl_wait_interrupt(core, SLICE_CLOCKS);
        }
        schedule_slice();
    } else {
        rtl_run_bus(core, SETTLE_BUS_CLOCKS);
    }
    after_access(RTL_OKAY);
}

static uint64_t read_core(void *opaque, uint64_t offset, unsigned size) {
    (void)opaque;
    (void)size;
    uint32_t value = 0;
    after_access(rtl_read(core, (uint32_t)offset, &value));
    result_words += offset == ECCOP_REG_KOBLITZ_RESULT;
    return value;
}

static void write_core(void *opaque, uint64_t offset, uint64_t value, unsigned size) {
    (void)opaque;
    const uint32_t strobes = ((1u << size) - 1) << offset % 4;
    after_access(rtl_write(core, (uint32_t)offset, (uint32_t)value << offset % 4 * 8, strobes));
    job_words += offset == ECCOP_REG_KOBLITZ_JOB;
    if (offset == ECCOP_REG_COMMAND &&
        (value & (ECCOP_COMMAND_STOP_MASK | ECCOP_COMMAND_WIPE_MASK))) {
        job_words = result_words = 0;
    }
    if (offset < ECCOP_WINDOW_PROGRAM) { /* a window starts no work */
        schedule_slice();
    }
}

/* Left alone, an idle QEMU races through its ticks, and outlives a client that has gone. */
static void rest(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (timer_pending(&slice_timer) || poll(&input, 1, IDLE_REST_MS) <= 0) {
        return;
    }
    idle_ticks = input.revents & POLLIN ? 0 : idle_ticks + 1;
    if (idle_ticks == LAST_IDLE_TICKS) {
        finish(EXIT_SUCCESS);
    }
}

static uint64_t read_control(void *opaque, uint64_t offset, unsigned size) {
    (void)opaque;
    (void)size;
    return offset == CONTROL_INSTRUCTIONS ? (uint32_t)icount_get_raw() : 0;
}

static void write_control(void *opaque, uint64_t offset, uint64_t value, unsigned size) {
    (void)opaque;
    (void)size;
    if (offset == CONTROL_EXIT) {
        if (value != 0) {
            fprintf(stderr, "the firmware halted with status %d\n", (int)value);
        }
        finish((int)value);
    } else if (offset == CONTROL_IDLE) {
        rest();
    }
}

static void attach(notifier_t *notifier, void *data) {
    (void)notifier;
    (void)data;
    static const region_operations_t core_operations = {.read = read_core, .write = write_core};
    static const region_operations_t control_operations = {.read = read_control,
                                                           .write = write_control};
    static opaque_t core_region, control_region;
    memory_region_init_io(&core_region, NULL, &core_operations, NULL, "eccop", ECCOP_ADDRESS_SPAN);
    memory_region_init_io(&control_region, NULL, &control_operations, NULL, "eccop-control",
                          CONTROL_SIZE);
    memory_region_add_subregion(get_system_memory(), BOARD_CORE_BASE, &core_region);
    memory_region_add_subregion(get_system_memory(), CONTROL_BASE, &control_region);

    void *controller = object_resolve_path_type("", "xlnx.xps-intc", NULL);
    interrupt_line = qdev_get_gpio_in(controller, BOARD_CORE_IRQ);
    timer_init_full(&slice_timer, NULL, CLOCK_VIRTUAL, SCALE_NS, 0, run_slice, NULL);
    core = rtl_open(RTL_BUS_PERIOD, RTL_CORE_PERIOD, 0, NULL);
    schedule_slice(); /* the core wipes itself after a reset */
}

int qemu_plugin_version = PLUGIN_VERSION;

/* Takes no arguments, or dump=PATH and address=NUMBER in that order. */
int qemu_plugin_install(uint64_t id, const void *information, int count, char **arguments) {
    (void)id;
    (void)information;
    static notifier_t machine_ready = {.notify = attach};
    if (count == 2) {
        dump_path = strdup(arguments[0] + strlen("dump="));
        dump_address = strtoull(arguments[1] + strlen("address="), NULL, 0);
    }
    qemu_add_machine_init_done_notifier(&machine_ready);
    return 0;
}
