#include "secret.h"

#include <string.h>

#include "curve_setup.h"
#include "mbedtls/platform_util.h"
#include "reveal.h"

static bool is_in_range(eccop_op_t *op, const uint8_t *scalar) {
    eccop_op_write(op, REG(K), scalar, op->curve->order_size);
    return eccop_op_test(op, ROUTINE(CHECK_SCALAR));
}

void eccop_secret_check_key(eccop_op_t *op, const uint8_t *key, size_t size) {
    eccop_op_require_input(op, key, size, ECCOP_PRIVATE_KEY_SIZE(op->curve));
    eccop_op_require(op, is_in_range(op, key), ECCOP_ERR_PRIVATE_KEY);
}

bool eccop_secret_accepts(eccop_op_t *op, const uint8_t *candidate) {
    uint32_t cycles = 0;
    op->meter = &cycles;
    bool accepted = is_in_range(op, candidate);
    op->meter = &op->stats->cycles;
    *(accepted ? &op->stats->cycles : &op->stats->setup_cycles) += cycles;
    return accepted;
}

void eccop_secret_call(eccop_op_t *op, const unsigned *levels) {
    if (eccop_op_ok(op) && op->protection != ECCOP_PROTECTION_NONE) {
        op->status = eccop_device_write_seed(op->device, REG(ENTROPY));
    }
    eccop_op_call(op, levels[op->protection]);
}

void eccop_secret_check_result(eccop_op_t *op) {
    eccop_op_require(op, eccop_op_is_set(op, REG(OK)), ECCOP_ERR_FAULT);
}

static void run_pass(eccop_op_t *op, eccop_pass_t *pass, const void *inputs, uint8_t *result) {
    if (eccop_op_ok(op)) {
        pass(op, inputs, result);
    }
    /* Only a selected curve can be set up again from here. */
    if (op->selected != ECCOP_NO_CURVE && eccop_op_repair(op)) {
        eccop_curve_refresh(op);
        pass(op, inputs, result);
    }
}

eccop_status_t eccop_secret_finish(eccop_op_t *op, eccop_pass_t *pass, const void *inputs,
                                   bool repeat, uint8_t *out, size_t size) {
    uint8_t results[2][ECCOP_MAX_RESULT_SIZE] = {{0}};
    run_pass(op, pass, inputs, results[0]);
    if (eccop_op_ok(op) && (repeat || op->protection == ECCOP_PROTECTION_HIGH)) {
        /* A constant that was damaged on its way to its register must not spoil both passes. */
        eccop_curve_refresh(op);
        run_pass(op, pass, inputs, results[1]);
        eccop_op_require(op, eccop_reveal_match(results[0], results[1], size), ECCOP_ERR_FAULT);
    }
    eccop_status_t status = eccop_op_end(op);
    if (status == ECCOP_OK) {
        memcpy(out, results[0], size);
    }
    mbedtls_platform_zeroize(results, sizeof results);
    return status;
}
