/* ECDSA verification. It links without Mbed TLS's hashes and never asks for entropy. */
#include "curve_setup.h"
#include "point.h"

static bool signature_matches(eccop_op_t *op, const uint8_t *digest, size_t digest_size,
                              const uint8_t *signature) {
    size_t size = op->curve->order_size;
    uint8_t number[ECCOP_MAX_NUMBER_SIZE];
    eccop_leftmost_bits(&op->shape, number, digest, digest_size);
    eccop_op_write(op, REG(DIGEST), number, size);
    eccop_op_write(op, REG(SIG_R), signature, size);
    eccop_op_write(op, REG(SIG_S), &signature[size], size);
    return eccop_op_test(op, ROUTINE(CHECK_SIGNATURE)) &&
           eccop_op_test(op,
                         op->shape.has_cofactor ? ROUTINE(VERIFY_WITH_COFACTOR) : ROUTINE(VERIFY));
}

eccop_status_t eccop_verify(eccop_context_t *context, const uint8_t *public_key, size_t public_size,
                            const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                            size_t signature_size, eccop_verdict_t *verdict) {
    if (verdict == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    *verdict = ECCOP_VERDICT_INVALID;
    eccop_op_t op;
    bool matches = false;
    if (eccop_op_begin(&op, context, ECCOP_OP_PUBLIC)) {
        eccop_op_require(&op, digest != NULL || digest_size == 0, ECCOP_ERR_ARGUMENT);
        eccop_op_require(&op, signature != NULL || signature_size == 0, ECCOP_ERR_ARGUMENT);
        do {
            eccop_curve_select(&op, ECCOP_WITH_TABLE);
            eccop_point_enter_subgroup(&op, public_key, public_size);
            matches = eccop_op_ok(&op) && signature_size == ECCOP_SIGNATURE_SIZE(op.curve) &&
                      signature_matches(&op, digest, digest_size, signature);
            eccop_op_require(&op, matches, ECCOP_ERR_SIGNATURE);
        } while (eccop_op_repair(&op));
    }
    eccop_status_t status = eccop_op_end(&op);
    if (status == ECCOP_OK && matches) {
        *verdict = ECCOP_VERDICT_VALID;
    }
    return status;
}
