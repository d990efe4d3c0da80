/* The coprocessor's bus and the UART Lite's registers, without any of AMD's drivers. */
#ifndef ECCOP_PORT_DEVICES_H
#define ECCOP_PORT_DEVICES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "memory_map.h"

#define DEVICE_REGISTER(base, offset) (*(volatile uint32_t *)((uintptr_t)(base) + (offset)))

/* The `read` and `write` hooks of eccop_platform_t. */
uint32_t core_read(void *context, uint32_t offset);
void core_write(void *context, uint32_t offset, uint32_t value);

/* These two never wait. They return false if the FIFO is empty, or full. */
bool uart_take(uint8_t *byte);
bool uart_put(uint8_t byte);

/* Sends by polling. */
void uart_put_all(const uint8_t *bytes, size_t size);

/* From now on the UART interrupts when a byte arrives in an empty FIFO, or the last one leaves. */
void uart_enable_interrupt(void);

#endif
