#include "koblitz_operation.h"

#include <string.h>

#include "sec1.h"

/* The longest job, at one bit a clock, takes 300,000 clocks. */
#define RESULT_TIMEOUT_MS 100u

void eccop_koblitz_begin(eccop_op_t *op, eccop_context_t *context) {
    if (eccop_op_begin(op, context, ECCOP_OP_PUBLIC)) {
        op->meter = &op->stats->setup_cycles;
        eccop_op_require(op, ECCOP_HAS(&op->device->driver, KOBLITZ), ECCOP_ERR_NO_KOBLITZ);
    }
}

void eccop_koblitz_end_pass(eccop_op_t *op) {
    op->stats->cycles += eccop_koblitz_cycles(&op->device->driver);
    if (!eccop_op_ok(op)) { /* jobs may be left */
        const eccop_status_t stopped = eccop_driver_stop(&op->device->driver);
        op->status = stopped == ECCOP_OK ? op->status : stopped;
    }
}

bool eccop_koblitz_is_zero(const uint8_t number[NUMBER_SIZE]) {
    static const uint8_t zero[NUMBER_SIZE];
    return memcmp(number, zero, NUMBER_SIZE) == 0;
}

bool eccop_koblitz_next(eccop_op_t *op, eccop_koblitz_result_t *result) {
    if (eccop_op_ok(op)) {
        op->status = eccop_koblitz_collect(&op->device->driver, result, RESULT_TIMEOUT_MS);
    }
    /* No point of the subgroup has x = 0, and every other outcome has. So the two bits of the
     * outcome never decide alone. */
    if (eccop_op_ok(op) &&
        (result->outcome == ECCOP_KOBLITZ_OUTCOME_POINT) == eccop_koblitz_is_zero(result->x)) {
        op->status = ECCOP_ERR_FAULT;
    }
    return eccop_op_ok(op);
}

eccop_status_t eccop_koblitz_status(const eccop_koblitz_result_t *result) {
    switch (result->outcome) {
    case ECCOP_KOBLITZ_OUTCOME_POINT:
        return ECCOP_OK;
    case ECCOP_KOBLITZ_OUTCOME_INFINITY:
        return ECCOP_ERR_POINT_INFINITY;
    case ECCOP_KOBLITZ_OUTCOME_OFF_CURVE:
        return ECCOP_ERR_POINT_OFF_CURVE;
    default:
        return ECCOP_ERR_POINT_SUBGROUP;
    }
}

bool eccop_koblitz_decode(eccop_koblitz_operand_t *operand, const uint8_t *point, size_t size) {
    if (point == NULL || size == 0) {
        return false;
    }
    if (point[0] == SEC1_INFINITY && size == 1) {
        operand->form = ECCOP_KOBLITZ_FORM_INFINITY;
        return true;
    }
    if (point[0] == SEC1_UNCOMPRESSED && size == 1 + 2 * NUMBER_SIZE) {
        operand->form = ECCOP_KOBLITZ_FORM_AFFINE;
        operand->y = &point[1 + NUMBER_SIZE];
    } else if ((point[0] == SEC1_EVEN || point[0] == SEC1_ODD) && size == 1 + NUMBER_SIZE) {
        operand->form = point[0] == SEC1_EVEN ? ECCOP_KOBLITZ_FORM_COMPRESSED_EVEN
                                              : ECCOP_KOBLITZ_FORM_COMPRESSED_ODD;
        operand->y = NULL;
    } else {
        return false;
    }
    operand->x = &point[1];
    return eccop_koblitz_fits(operand->x) && (operand->y == NULL || eccop_koblitz_fits(operand->y));
}
