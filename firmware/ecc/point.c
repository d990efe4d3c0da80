#include "point.h"

#include "curve_setup.h"
#include "reveal.h"
#include "sec1.h"

/* Each finds the root half of the time. */
#define ROOT_ATTEMPTS 256u

static void decompress(eccop_op_t *op, uint8_t parity) {
    eccop_curve_restore(op);
    eccop_op_check(op, ROUTINE(CHECK_RANGE), ECCOP_ERR_POINT_RANGE);
    eccop_op_write(op, REG(PARITY), &parity, 1);
    if (op->curve->p[op->curve->field_size - 1] % 4 == 3) {
        eccop_op_check(op, ROUTINE(ROOT_3_MOD_4), ECCOP_ERR_POINT_OFF_CURVE);
        return;
    }
    eccop_op_check(op, ROUTINE(HAS_ROOT), ECCOP_ERR_POINT_OFF_CURVE);
    for (unsigned attempt = 0; attempt < ROOT_ATTEMPTS && eccop_op_ok(op); attempt++) {
        if (eccop_op_test(op, ROUTINE(ROOT_1_MOD_4))) {
            return;
        }
    }
    eccop_op_note(op, ECCOP_ERR_POINT_OFF_CURVE);
}

void eccop_point_write(eccop_op_t *op, const uint8_t *encoded, size_t size) {
    eccop_op_require(op, size > 0, ECCOP_ERR_POINT_ENCODING);
    eccop_op_require(op, encoded != NULL, ECCOP_ERR_ARGUMENT);
    if (!eccop_op_ok(op)) {
        return;
    }
    size_t x_size = op->curve->field_size;
    size_t y_size = encoded[0] == SEC1_UNCOMPRESSED ? x_size : 0;
    bool compressed = encoded[0] == SEC1_EVEN || encoded[0] == SEC1_ODD;
    eccop_op_require(op, size > 1 || encoded[0] != SEC1_INFINITY, ECCOP_ERR_POINT_INFINITY);
    eccop_op_require(op, (compressed || y_size > 0) && size == 1 + x_size + y_size,
                     ECCOP_ERR_POINT_ENCODING);
    if (!eccop_op_ok(op)) {
        return;
    }
    eccop_op_write(op, REG(PX), &encoded[1], x_size);
    eccop_op_write(op, REG(PY), &encoded[1 + x_size], y_size);
    if (compressed) {
        decompress(op, encoded[0] == SEC1_ODD);
    }
}

void eccop_point_read(eccop_op_t *op, uint8_t *encoded) {
    if (eccop_op_ok(op)) {
        size_t size = op->curve->field_size;
        encoded[0] = SEC1_UNCOMPRESSED;
        eccop_op_read(op, REG(X), &encoded[1], size);
        eccop_op_read(op, REG(Y), &encoded[1 + size], size);
    }
}

typedef struct {
    const uint8_t *encoded;
    size_t size;
} job_t;

static void validate_once(eccop_op_t *op, void *inputs, uint8_t *uncompressed) {
    const job_t *job = inputs;
    static const eccop_status_t refusals[] = {ECCOP_POINT_REFUSALS};
    eccop_curve_prepare(op, ECCOP_CONSTANTS_ONLY);
    eccop_point_write(op, job->encoded, job->size);
    eccop_curve_ring(op, ROUTINE(DO_VALIDATE), refusals, ECCOP_COUNT(refusals));
    eccop_op_confirm(op, ECCOP_ERR_FAULT);
    eccop_point_read(op, uncompressed);
    eccop_reveal_bytes(ECCOP_PUBLIC_POINT, uncompressed, ECCOP_PUBLIC_KEY_SIZE(op->curve));
}

eccop_status_t eccop_public_key_validate(eccop_context_t *context, const uint8_t *public_key,
                                         size_t public_size, uint8_t *uncompressed,
                                         size_t uncompressed_size) {
    eccop_op_t op;
    if (!eccop_curve_begin(&op, context, ECCOP_OP_PUBLIC)) {
        return op.status;
    }
    const size_t size = ECCOP_PUBLIC_KEY_SIZE(op.curve);
    job_t job = {public_key, public_size};
    eccop_op_require(&op, uncompressed == NULL || uncompressed_size >= size, ECCOP_ERR_LENGTH);
    return eccop_op_perform(&op, NULL, validate_once, &job, uncompressed, size);
}
