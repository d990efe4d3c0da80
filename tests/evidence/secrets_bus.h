/* What the firmware's process asks of the core's. Valgrind would slow the RTL fifty times. */
#ifndef SECRETS_BUS_H
#define SECRETS_BUS_H

#include <stdint.h>

/* A read and a wait are answered with one word. */
typedef enum {
    BUS_READ,
    BUS_WRITE,
    BUS_WAIT
} bus_action_t;

typedef struct {
    uint32_t action, offset, value;
} bus_request_t;

#endif
