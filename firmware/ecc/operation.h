/* One library call's use of the core.
 *
 * The first failure sticks in `status`, and every later step then does nothing. So a call reads as
 * a list of steps, and has one exit, eccop_op_end, which wipes. Registers and routines are the
 * ECCOP_LIB_ names of firmware/programs. */
#ifndef ECCOP_OPERATION_H
#define ECCOP_OPERATION_H

#include "device.h"
#include "shape.h"

#define REG(name) ECCOP_LIB_REG_##name
#define ROUTINE(name) ECCOP_LIB_ROUTINE_##name

typedef enum {
    ECCOP_NO_CURVE,
    ECCOP_CONSTANTS_ONLY,
    ECCOP_WITH_TABLE, /* also the multiples of G */
} eccop_curve_needs_t;

typedef struct {
    eccop_status_t status;
    eccop_device_t *device; /* NULL unless the mutex is held */
    const eccop_curve_t *curve;
    eccop_protection_t protection;
    eccop_shape_t shape;
    eccop_curve_needs_t selected; /* what eccop_curve_select was last asked for */
    bool repaired;
    eccop_stats_t *stats;
    uint32_t *meter; /* the member of `stats` that cycles go to */
} eccop_op_t;

typedef enum {
    ECCOP_OP_PUBLIC, /* the context's protection does not apply */
    ECCOP_OP_SECRET,
} eccop_secrecy_t;

/* Checks the context and takes the core. If that fails, `curve` must not be used. */
bool eccop_op_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy);

/* Its two halves, without the check of the curve, for an operation that brings its own. */
bool eccop_op_open(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy);
bool eccop_op_take(eccop_op_t *op, eccop_device_t *device);

/* A bit may flip in the core's memories long before the call that reads it. If the operation has
 * failed on a parity error, this reloads the core and gives true, once: the caller starts over. */
bool eccop_op_repair(eccop_op_t *op);

/* Wipes the registers, or after a failure of the board everything, and gives the core back. */
eccop_status_t eccop_op_end(eccop_op_t *op);

static inline bool eccop_op_ok(const eccop_op_t *op) {
    return op->status == ECCOP_OK;
}

/* Takes a step's status, or fails with `error` unless `condition` holds. */
void eccop_op_note(eccop_op_t *op, eccop_status_t status);
void eccop_op_require(eccop_op_t *op, bool condition, eccop_status_t error);

/* Requires an input of exactly, or an output of at least, `needed` bytes. */
void eccop_op_require_input(eccop_op_t *op, const void *input, size_t size, size_t needed);
void eccop_op_require_output(eccop_op_t *op, const void *output, size_t size, size_t needed);

void eccop_op_write(eccop_op_t *op, unsigned index, const uint8_t *value, size_t size);
void eccop_op_read(eccop_op_t *op, unsigned index, uint8_t *value, size_t size);

/* Whether a register holds the 1 by which a routine says yes. False after any failure. */
bool eccop_op_is_set(eccop_op_t *op, unsigned index);

void eccop_op_run(eccop_op_t *op, const uint32_t *words, size_t count);

/* Clears `ok` and calls a routine. `test` then gives `ok`, and `check` fails with `error` without
 * it. */
void eccop_op_call(eccop_op_t *op, unsigned routine);
bool eccop_op_test(eccop_op_t *op, unsigned routine);
void eccop_op_check(eccop_op_t *op, unsigned routine, eccop_status_t error);

#endif
