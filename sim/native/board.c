/* The `sim` board: the bus is the Verilated RTL's, and the UART is standard input and output. */
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "board.h"
#include "rtl.h"

#define CORE_CLOCKS_PER_MS (1000000000u / RTL_CORE_PERIOD)

const char board_name[] = "sim";

static rtl_t *core;

/* A MicroBlaze ignores SLVERR, and so does this. Without any response it would hang. */
static void expect_answer(int response, uint32_t offset) {
    if (response == RTL_NO_ANSWER) {
        fprintf(stderr, "the core did not answer an access to 0x%x\n", (unsigned)offset);
        exit(EXIT_FAILURE);
    }
}

static uint32_t read_core(void *context, uint32_t offset) {
    uint32_t value = 0;
    expect_answer(rtl_read(context, offset, &value), offset);
    return value;
}

static void write_core(void *context, uint32_t offset, uint32_t value) {
    expect_answer(rtl_write(context, offset, value, 0xF), offset);
}

static bool wait_for_core(void *context, uint32_t timeout_ms) {
    return rtl_wait_interrupt(context, (uint64_t)timeout_ms * CORE_CLOCKS_PER_MS);
}

eccop_platform_t board_platform(void) {
    return (eccop_platform_t){
        .context = core, .read = read_core, .write = write_core, .wait = wait_for_core};
}

size_t board_receive(uint8_t *bytes, size_t size) {
    ssize_t count;
    do {
        count = read(STDIN_FILENO, bytes, size);
    } while (count < 0 && errno == EINTR);
    return count < 0 ? 0 : (size_t)count;
}

void board_send(const uint8_t *bytes, size_t size) {
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0) {
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    core = rtl_open(RTL_BUS_PERIOD, RTL_CORE_PERIOD, 0, NULL);
    const int status = board_main();
    rtl_close(core);
    return status;
}
