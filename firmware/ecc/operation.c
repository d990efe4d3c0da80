#include "operation.h"

#include "reveal.h"

bool eccop_op_open(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy) {
    *op = (eccop_op_t){.status = ECCOP_ERR_ARGUMENT};
    if (context == NULL || context->device == NULL || context->device->driver.width == 0 ||
        (unsigned)context->protection > ECCOP_PROTECTION_HIGH) {
        return false;
    }
    context->stats = (eccop_stats_t){0};
    op->stats = &context->stats;
    op->meter = &context->stats.cycles;
    op->curve = context->curve;
    op->protection = secrecy == ECCOP_OP_SECRET ? context->protection : ECCOP_PROTECTION_NONE;
    op->status = ECCOP_OK;
    return true;
}

bool eccop_op_take(eccop_op_t *op, eccop_device_t *device) {
    if (eccop_op_ok(op)) {
        op->status = eccop_device_lock(device);
    }
    if (eccop_op_ok(op)) {
        op->device = device;
        op->status = eccop_device_prepare(op->device);
    }
    return eccop_op_ok(op);
}

bool eccop_op_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy) {
    if (!eccop_op_open(op, context, secrecy)) {
        return false;
    }
    op->status = eccop_shape_of(&op->shape, op->curve, context->device->driver.width,
                                op->protection == ECCOP_PROTECTION_HIGH);
    return eccop_op_take(op, context->device);
}

bool eccop_op_repair(eccop_op_t *op) {
    if (op->status != ECCOP_ERR_CORE || op->repaired) {
        return false;
    }
    unsigned cause = op->device->driver.error.cause;
    if (cause != ECCOP_CAUSE_PROGRAM_PARITY && cause != ECCOP_CAUSE_DATA_PARITY) {
        return false;
    }
    op->repaired = true;
    op->device->repairs++;
    op->device->library_loaded = false;
    op->status = eccop_device_prepare(op->device);
    return true;
}

static bool is_board_failure(eccop_status_t status) {
    return status == ECCOP_ERR_TIMEOUT || status == ECCOP_ERR_BUS || status == ECCOP_ERR_CORE ||
           status == ECCOP_ERR_FAULT || status == ECCOP_ERR_RESET;
}

eccop_status_t eccop_op_end(eccop_op_t *op) {
    eccop_status_t outcome = op->status;
    if (op->device == NULL) {
        return outcome;
    }
    if (!is_board_failure(outcome)) {
        op->status = ECCOP_OK;
        const uint32_t wipe = ECCOP_WORD_WIPE(ECCOP_FIRST_WRITABLE);
        eccop_op_run(op, &wipe, 1);
        outcome = eccop_op_ok(op) ? outcome : op->status;
    }
    if (is_board_failure(outcome)) {
        (void)eccop_device_forget(op->device);
    }
    eccop_device_unlock(op->device);
    return outcome;
}

void eccop_op_note(eccop_op_t *op, eccop_status_t status) {
    if (eccop_op_ok(op)) {
        op->status = status;
    }
}

void eccop_op_require(eccop_op_t *op, bool condition, eccop_status_t error) {
    eccop_op_note(op, condition ? ECCOP_OK : error);
}

void eccop_op_require_input(eccop_op_t *op, const void *input, size_t size, size_t needed) {
    eccop_op_require(op, input != NULL, ECCOP_ERR_ARGUMENT);
    eccop_op_require(op, size == needed, ECCOP_ERR_LENGTH);
}

void eccop_op_require_output(eccop_op_t *op, const void *output, size_t size, size_t needed) {
    eccop_op_require_input(op, output, size < needed ? size : needed, needed);
}

void eccop_op_write(eccop_op_t *op, unsigned index, const uint8_t *value, size_t size) {
    if (eccop_op_ok(op)) {
        op->status =
            eccop_driver_write(&op->device->driver, ECCOP_SLOT_REGISTER(index), value, size);
    }
}

void eccop_op_read(eccop_op_t *op, unsigned index, uint8_t *value, size_t size) {
    if (eccop_op_ok(op)) {
        op->status =
            eccop_driver_read(&op->device->driver, ECCOP_SLOT_REGISTER(index), value, size);
    }
}

bool eccop_op_is_set(eccop_op_t *op, unsigned index) {
    uint8_t word[4] = {0};
    eccop_op_read(op, index, word, sizeof word);
    const bool is_one = (word[0] | word[1] | word[2] | (word[3] ^ 1)) == 0;
    return eccop_op_ok(op) && eccop_reveal(ECCOP_PUBLIC_VERDICT, is_one);
}

void eccop_op_run(eccop_op_t *op, const uint32_t *words, size_t count) {
    if (eccop_op_ok(op)) {
        eccop_driver_t *driver = &op->device->driver;
        uint32_t before = eccop_driver_cycles(driver);
        op->status = eccop_driver_run(driver, words, count, ECCOP_LIBRARY_TIMEOUT_MS);
        *op->meter += eccop_op_ok(op) ? eccop_driver_cycles(driver) - before : 0;
    }
}

/* One word at a time, so that the count of cycles does not depend on the speed of the bus. */
void eccop_op_call(eccop_op_t *op, unsigned routine) {
    const uint32_t call = ECCOP_WORD_CALL(routine);
    eccop_op_write(op, REG(OK), NULL, 0);
    eccop_op_run(op, &call, 1);
}

bool eccop_op_test(eccop_op_t *op, unsigned routine) {
    eccop_op_call(op, routine);
    return eccop_op_is_set(op, REG(OK));
}

void eccop_op_check(eccop_op_t *op, unsigned routine, eccop_status_t error) {
    eccop_op_require(op, eccop_op_test(op, routine), error);
}
