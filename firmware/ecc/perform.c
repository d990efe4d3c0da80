/* The one path of every call: preparing the core, repeating, repairing and wiping. */
#include <string.h>

#include "../driver/batch.h"
#include "operation.h"
#include "reveal.h"
#include "seal_key.h"
#include "symmetric.h"

typedef struct {
    const eccop_image_t *image;
    eccop_pass_t *pass;
    void *job;
    size_t size;
    uint8_t (*results)[ECCOP_MAX_RESULT_SIZE]; /* of each pass */
} work_t;

bool eccop_op_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy) {
    *op = (eccop_op_t){.status = ECCOP_ERR_ARGUMENT};
    if (context == NULL || !ECCOP_IS_READY(context->device) ||
        (unsigned)context->protection > ECCOP_PROTECTION_HIGH) {
        return false;
    }
    context->stats = (eccop_stats_t){0};
    op->status = ECCOP_OK;
    op->device = context->device;
    op->masking = secrecy == ECCOP_OP_SECRET ? context->protection : ECCOP_PROTECTION_NONE;
    op->twice = context->protection == ECCOP_PROTECTION_HIGH;
    op->stats = &context->stats;
    op->meter = &context->stats.cycles;
    return true;
}

static bool is_board_failure(eccop_status_t status) {
    return status == ECCOP_ERR_TIMEOUT || status == ECCOP_ERR_BUS || status == ECCOP_ERR_CORE ||
           status == ECCOP_ERR_FAULT || status == ECCOP_ERR_RESET;
}

/* Each pass gets a stopped core, so that an upset in its control cannot spoil both alike. */
static void run_pass(eccop_op_t *op, work_t *work, bool confirming) {
    op->confirming = confirming;
    op->status = eccop_device_prepare(op->device, work->image);
    op->clear = UINT32_MAX;
    op->counted = 0;
    op->is_stale = false;
    if (work->size > 0) {
        memset(work->results[confirming], 0, work->size);
    }
    if (eccop_op_ok(op)) {
        work->pass(op, work->job, work->results[confirming]);
    }
}

static void run_passes(eccop_op_t *op, work_t *work) {
    run_pass(op, work, false);
    if (!eccop_op_ok(op) || !op->twice) {
        return;
    }
    op->status = eccop_driver_check(&op->device->driver); /* of the first pass's last reads */
    if (eccop_op_ok(op)) {
        run_pass(op, work, true);
    }
    if (eccop_op_ok(op) && !eccop_reveal_match(work->results[0], work->results[1], work->size)) {
        op->status = ECCOP_ERR_FAULT;
    }
    /* The first pass took these inputs, so refusing them now shows a fault in one of the two. */
    if (!eccop_op_ok(op) && !is_board_failure(op->status) && op->status != ECCOP_ERR_ENTROPY &&
        op->status != ECCOP_ERR_SYMMETRIC) {
        op->status = ECCOP_ERR_FAULT;
    }
}

/* A bit may flip in the core's memories long before the call that reads it. */
static bool met_damaged_word(const eccop_op_t *op) {
    const unsigned cause = op->device->driver.error.cause;
    return op->is_stale || (op->status == ECCOP_ERR_CORE && (cause == ECCOP_CAUSE_PROGRAM_PARITY ||
                                                             cause == ECCOP_CAUSE_DATA_PARITY));
}

/* Wipes the registers, or after a failure of the board everything. Its run also checks the pass's
 * last reads, so a result that came from a refused read or a reset is not passed on. */
static eccop_status_t clean_up(eccop_op_t *op) {
    eccop_status_t outcome = op->status;
    if (!is_board_failure(outcome)) {
        const uint32_t wipe = ECCOP_WORD_WIPE(ECCOP_FIRST_WRITABLE);
        op->status = ECCOP_OK;
        eccop_op_run(op, &wipe, 1);
        outcome = eccop_op_ok(op) ? outcome : op->status;
    }
    if (is_board_failure(outcome)) {
        (void)eccop_device_forget(op->device);
    }
    return outcome;
}

eccop_status_t eccop_op_perform(eccop_op_t *op, const eccop_image_t *image, eccop_pass_t *pass,
                                void *job, uint8_t *out, size_t size) {
    if (eccop_op_ok(op)) {
        op->status = eccop_device_lock(op->device);
    }
    if (!eccop_op_ok(op)) {
        eccop_op_close_key(op);
        return op->status;
    }
    _Alignas(uint32_t) uint8_t results[2][ECCOP_MAX_RESULT_SIZE];
    work_t work = {image, pass, job, size, results};
    run_passes(op, &work);
    if (met_damaged_word(op)) {
        op->device->repairs++;
        op->device->loaded = 0;
        run_passes(op, &work);
    }
    const eccop_status_t status = clean_up(op);
    eccop_device_unlock(op->device);
    eccop_op_close_key(op);
    if (status == ECCOP_OK && out != NULL) {
        memcpy(out, work.results[0], size);
    }
    for (unsigned used = 0; size > 0 && used <= op->twice; used++) {
        mbedtls_platform_zeroize(results[used], size);
    }
    if (op->has_drawn) {
        mbedtls_platform_zeroize(op->last_drawn, sizeof op->last_drawn);
    }
    return status;
}

eccop_status_t eccop_release_key(eccop_status_t status, uint8_t *drawn, uint8_t *out, size_t size) {
    if (status == ECCOP_OK) {
        memcpy(out, drawn, size);
    }
    mbedtls_platform_zeroize(drawn, size);
    return status;
}
