#include "devices.h"

#include <string.h>
#include <unistd.h>

#include "board.h"
#include "interrupt_mask.h"

#define UART_RECEIVE DEVICE_REGISTER(BOARD_UART_BASE, 0x0)
#define UART_SEND DEVICE_REGISTER(BOARD_UART_BASE, 0x4)
#define UART_STATUS DEVICE_REGISTER(BOARD_UART_BASE, 0x8)
#define UART_CONTROL DEVICE_REGISTER(BOARD_UART_BASE, 0xC)

#define UART_STATUS_RECEIVED 0x01u
#define UART_STATUS_SEND_FULL 0x08u
#define UART_CONTROL_INTERRUPT 0x10u

const char board_name[] = "microblaze";

uint32_t core_read(void *context, uint32_t offset) {
    (void)context;
    return DEVICE_REGISTER(BOARD_CORE_BASE, offset);
}

void core_write(void *context, uint32_t offset, uint32_t value) {
    (void)context;
    DEVICE_REGISTER(BOARD_CORE_BASE, offset) = value;
}

bool uart_take(uint8_t *byte) {
    if (!(UART_STATUS & UART_STATUS_RECEIVED)) {
        return false;
    }
    *byte = (uint8_t)UART_RECEIVE;
    return true;
}

bool uart_put(uint8_t byte) {
    if (UART_STATUS & UART_STATUS_SEND_FULL) {
        return false;
    }
    UART_SEND = byte;
    return true;
}

/* The UART has no flow control, so its FIFO always drains. */
void uart_put_all(const uint8_t *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        sent += uart_put(bytes[sent]);
    }
}

void uart_enable_interrupt(void) {
    UART_CONTROL = UART_CONTROL_INTERRUPT;
}

void board_fail(const char *reason) {
    (void)mask_interrupts();
    uart_put_all((const uint8_t *)reason, strlen(reason));
    uart_put_all((const uint8_t *)"\r\n", 2);
    _exit(1);
}
