#include "eddsa_keys.h"

#include <string.h>

#include "symmetric.h"

typedef struct {
    const eccop_eddsa_curve_t *curve;
    const uint8_t *key;
    uint8_t *drawn; /* the same bytes, if the key is still to be drawn */
} job_t;

void eccop_eddsa_take_key(eccop_op_t *op, eccop_opened_t *opened, const eccop_eddsa_curve_t *curve,
                          uint8_t use, const uint8_t **key, size_t size) {
    const eccop_request_t request = {
        .kind = curve->size == ECCOP_ED448_KEY_SIZE ? ECCOP_KIND_ED448 : ECCOP_KIND_ED25519,
        .use = use,
    };
    eccop_op_take_key(op, opened, &request, key, &size);
    eccop_op_require_input(op, *key, size, curve->size);
}

eccop_status_t eccop_eddsa_expand(const eccop_eddsa_curve_t *curve, eccop_hasher_t hasher,
                                  const uint8_t *private_key,
                                  uint8_t expanded[ECCOP_EDDSA_MAX_DIGEST_SIZE]) {
    const size_t field_size = curve->group->curve.field_size;
    eccop_eddsa_hash_state_t state;
    memset(expanded, 0, ECCOP_EDDSA_MAX_DIGEST_SIZE);
    curve->hash->start(&state, hasher);
    curve->hash->update(&state, private_key, curve->size);
    const eccop_status_t status = curve->hash->finish(&state, expanded);
    eccop_edwards_clamp(expanded, curve->group->bits, curve->group->curve.h[0]);
    memset(&expanded[field_size], 0, curve->size - field_size);
    return status;
}

void eccop_eddsa_multiply(eccop_op_t *op, const eccop_eddsa_curve_t *curve, const uint8_t *number,
                          size_t size, uint8_t *point) {
    uint8_t x_lowest;
    eccop_edwards_multiply(op, number, size, eccop_edwards_routines(op)->to_affine);
    point[curve->size - 1] = 0;
    eccop_edwards_read(op, ED_REG(Y), point, op->curve->field_size);
    eccop_edwards_read(op, ED_REG(X), &x_lowest, 1);
    point[curve->size - 1] |= (uint8_t)(x_lowest << ECCOP_EDDSA_SIGN_BIT);
}

static void derive_once(eccop_op_t *op, void *inputs, uint8_t *result) {
    const job_t *job = inputs;
    uint8_t expanded[ECCOP_EDDSA_MAX_DIGEST_SIZE];
    if (job->drawn != NULL && !op->confirming) {
        eccop_op_draw(op, job->drawn, job->curve->size);
    }
    eccop_op_note(
        op, eccop_eddsa_expand(job->curve, eccop_hasher_held(op->device), job->key, expanded));
    eccop_edwards_select(op, ECCOP_WITH_TABLE);
    eccop_eddsa_multiply(op, job->curve, expanded, job->curve->size, result);
    mbedtls_platform_zeroize(expanded, sizeof expanded);
}

static eccop_status_t derive(eccop_op_t *op, job_t job, uint8_t *out, size_t out_size) {
    eccop_op_require_output(op, out, out_size, job.curve->size);
    return eccop_op_perform(op, eccop_edwards_routines(op)->image, derive_once, &job, out,
                            job.curve->size);
}

eccop_status_t eccop_eddsa_keygen(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                  uint8_t *private_key, size_t private_size, uint8_t *public_key,
                                  size_t public_size) {
    uint8_t key[ECCOP_ED448_KEY_SIZE] = {0};
    eccop_op_t op;
    if (!eccop_eddsa_begin(&op, context, curve, ECCOP_OP_SECRET)) {
        return op.status;
    }
    eccop_op_require_output(&op, private_key, private_size, curve->size);
    const eccop_status_t status = derive(&op, (job_t){curve, key, key}, public_key, public_size);
    return eccop_release_key(status, key, private_key, curve->size);
}

eccop_status_t eccop_eddsa_public_key(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                      const uint8_t *private_key, size_t private_size,
                                      uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!eccop_eddsa_begin(&op, context, curve, ECCOP_OP_SECRET)) {
        return op.status;
    }
    eccop_opened_t opened;
    eccop_eddsa_take_key(&op, &opened, curve, 0, &private_key, private_size);
    return derive(&op, (job_t){curve, private_key, NULL}, public_key, public_size);
}
