/* Key generation and the public key. */
#include <string.h>

#include "curve_setup.h"
#include "mbedtls/platform_util.h"
#include "point.h"
#include "secret.h"

static void multiply_generator(eccop_op_t *op, const void *private_key, uint8_t *public_key) {
    eccop_op_write(op, REG(KEY), private_key, op->curve->order_size);
    eccop_secret_call(op, ECCOP_LEVELS(PUBLIC_KEY));
    eccop_point_read(op, public_key);
    eccop_secret_check_result(op);
}

/* By rejection, so that it has no bias. */
static void draw_key(eccop_op_t *op, uint8_t *key) {
    size_t size = op->curve->order_size;
    for (unsigned tries = 0; tries < ECCOP_MAX_CANDIDATES && eccop_op_ok(op); tries++) {
        op->status = eccop_device_entropy(op->device, key, size);
        eccop_leftmost_bits(&op->shape, key, key, size);
        if (eccop_secret_accepts(op, key)) {
            return;
        }
    }
    eccop_op_note(op, ECCOP_ERR_ENTROPY);
}

eccop_status_t eccop_keygen(eccop_context_t *context, uint8_t *private_key, size_t private_size,
                            uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!eccop_op_begin(&op, context, ECCOP_OP_SECRET)) {
        return eccop_op_end(&op);
    }
    uint8_t key[ECCOP_MAX_NUMBER_SIZE] = {0};
    eccop_op_require_output(&op, private_key, private_size, ECCOP_PRIVATE_KEY_SIZE(op.curve));
    eccop_op_require_output(&op, public_key, public_size, ECCOP_PUBLIC_KEY_SIZE(op.curve));
    do {
        eccop_curve_select(&op, ECCOP_WITH_TABLE);
        draw_key(&op, key);
    } while (eccop_op_repair(&op));
    eccop_status_t status = eccop_secret_finish(&op, multiply_generator, key, false, public_key,
                                                ECCOP_PUBLIC_KEY_SIZE(op.curve));
    if (status == ECCOP_OK) {
        memcpy(private_key, key, ECCOP_PRIVATE_KEY_SIZE(op.curve));
    }
    mbedtls_platform_zeroize(key, sizeof key);
    return status;
}

eccop_status_t eccop_public_key(eccop_context_t *context, const uint8_t *private_key,
                                size_t private_size, uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!eccop_op_begin(&op, context, ECCOP_OP_SECRET)) {
        return eccop_op_end(&op);
    }
    eccop_op_require_output(&op, public_key, public_size, ECCOP_PUBLIC_KEY_SIZE(op.curve));
    do {
        eccop_curve_select(&op, ECCOP_WITH_TABLE);
        eccop_secret_check_key(&op, private_key, private_size);
    } while (eccop_op_repair(&op));
    return eccop_secret_finish(&op, multiply_generator, private_key, false, public_key,
                               ECCOP_PUBLIC_KEY_SIZE(op.curve));
}
