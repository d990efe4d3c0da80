/* Key generation and the public key. */
#include "curve_setup.h"
#include "point.h"
#include "seal_key.h"

typedef struct {
    const uint8_t *key;
    size_t key_size;
    uint8_t *drawn; /* the same bytes, if the key is still to be drawn */
} job_t;

/* By rejection, so that it has no bias. A rejected candidate is independent of the key that is
 * kept, and finding one counts as set-up. */
static void draw_key(eccop_op_t *op, uint8_t *key, size_t size) {
    bool accepted = false;
    op->meter = &op->stats->setup_cycles;
    eccop_op_write(op, REG(N), op->curve->n, size);
    for (unsigned tries = 0; tries < ECCOP_MAX_CANDIDATES && !accepted && eccop_op_ok(op);
         tries++) {
        eccop_op_draw(op, key, size);
        eccop_op_write(op, REG(K), eccop_leftmost_bits(&op->shape, key, key, size), size);
        accepted = eccop_op_test(op, ROUTINE(CHECK_SCALAR));
    }
    op->meter = &op->stats->cycles;
    eccop_op_require(op, accepted, ECCOP_ERR_ENTROPY);
}

static void multiply_generator(eccop_op_t *op, void *inputs, uint8_t *public_key) {
    static const eccop_levels_t levels = ECCOP_LEVELS(ECCOP_LIB_ROUTINE_DO_PUBLIC_KEY);
    const job_t *job = inputs;
    const eccop_status_t refusal = job->drawn != NULL ? ECCOP_ERR_FAULT : ECCOP_ERR_PRIVATE_KEY;
    eccop_curve_prepare(op, ECCOP_WITH_TABLE);
    if (job->drawn != NULL && !op->confirming) {
        draw_key(op, job->drawn, job->key_size);
    }
    eccop_op_write(op, REG(KEY), job->key, job->key_size);
    eccop_op_seed_masks(op);
    eccop_curve_ring(op, levels[op->masking], &refusal, 1);
    eccop_op_confirm(op, ECCOP_ERR_FAULT);
    eccop_point_read(op, public_key);
}

static eccop_status_t perform(eccop_op_t *op, job_t job, uint8_t *public_key, size_t public_size) {
    const size_t size = ECCOP_PUBLIC_KEY_SIZE(op->curve);
    eccop_op_require_output(op, public_key, public_size, size);
    eccop_op_require_input(op, job.key, job.key_size, ECCOP_PRIVATE_KEY_SIZE(op->curve));
    return eccop_op_perform(op, NULL, multiply_generator, &job, public_key, size);
}

eccop_status_t eccop_keygen(eccop_context_t *context, uint8_t *private_key, size_t private_size,
                            uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!eccop_curve_begin(&op, context, ECCOP_OP_SECRET)) {
        return op.status;
    }
    const size_t size = ECCOP_PRIVATE_KEY_SIZE(op.curve);
    uint8_t key[ECCOP_MAX_NUMBER_SIZE] = {0};
    eccop_op_require_output(&op, private_key, private_size, size);
    const eccop_status_t status = perform(&op, (job_t){key, size, key}, public_key, public_size);
    return eccop_release_key(status, key, private_key, size);
}

eccop_status_t eccop_public_key(eccop_context_t *context, const uint8_t *private_key,
                                size_t private_size, uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!eccop_curve_begin(&op, context, ECCOP_OP_SECRET)) {
        return op.status;
    }
    static const eccop_request_t request = {.kind = ECCOP_KIND_WEIERSTRASS};
    eccop_opened_t opened;
    eccop_op_take_key(&op, &opened, &request, &private_key, &private_size);
    return perform(&op, (job_t){private_key, private_size, NULL}, public_key, public_size);
}
