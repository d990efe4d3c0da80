/* X25519 and X448. The firmware only decodes and encodes strings; programs/xdh.s does the rest. */
#include "eccop/xdh.h"

#include <string.h>

#include "mbedtls/platform_util.h"
#include "secret.h"
#include "xdh_words.h"

#define XDH_REG(name) ECCOP_XDH_REG_##name
#define SET_COUNTER(name, value) ECCOP_WORD_SET(ECCOP_XDH_COUNTER_##name, ECCOP_SOURCE_ZERO, value)

_Static_assert(ECCOP_LIB_ORIGIN + ECCOP_LIB_WORD_COUNT <= ECCOP_XDH_ORIGIN, "the images are apart");
_Static_assert(XDH_REG(OK) == REG(OK) && XDH_REG(ENTROPY) == REG(ENTROPY), "secret.c serves both");

static const uint32_t image[] = ECCOP_XDH_WORDS;

typedef struct {
    unsigned enter, choose_order, levels[ECCOP_PROTECTION_HIGH + 1];
} routines_t;

#define ROUTINES(kind)                                                                             \
    {                                                                                              \
        ECCOP_XDH_ROUTINE_##kind##_ENTER, ECCOP_XDH_ROUTINE_##kind##_CHOOSE_ORDER, {               \
            [ECCOP_PROTECTION_NONE] = ECCOP_XDH_ROUTINE_##kind##_NONE,                             \
            [ECCOP_PROTECTION_STANDARD] = ECCOP_XDH_ROUTINE_##kind##_STANDARD,                     \
            [ECCOP_PROTECTION_HIGH] = ECCOP_XDH_ROUTINE_##kind##_HIGH,                             \
        }                                                                                          \
    }

static const routines_t generic = ROUTINES(GENERIC), fast = ROUTINES(X448);

typedef struct {
    const eccop_xdh_curve_t *curve;
    const routines_t *routines;
    const uint8_t *key;
    uint8_t u[ECCOP_X448_SIZE]; /* big-endian */
    bool may_be_on_twist;
    bool *has_order; /* from an earlier pass */
} job_t;

static void reverse(uint8_t *to, const uint8_t *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        to[i] = from[size - 1 - i];
    }
}

/* The highest bit of a string's last byte that counts. */
static unsigned top_bit(const eccop_xdh_curve_t *curve) {
    return 1u << (curve->bits - 1u) % 8u;
}

static void clamp(const eccop_xdh_curve_t *curve, uint8_t *lowest, uint8_t *highest) {
    *lowest &= (uint8_t)~(curve->cofactor - 1u);
    *highest = (uint8_t)((*highest & (top_bit(curve) - 1u)) | top_bit(curve));
}

/* The generic routines' operand length and counts. The fast ones have their own. */
static void set_lengths(eccop_op_t *op, const eccop_xdh_curve_t *curve) {
    unsigned bits = 8u * curve->size, blind_bits = bits / 2u;
    unsigned length =
        bits + (op->protection == ECCOP_PROTECTION_HIGH ? ECCOP_XDH_CONST_MU_BITS : 0);
    /* A blinded scalar may need one bit more than its two parts. */
    unsigned scalar_bits =
        curve->bits + (op->protection == ECCOP_PROTECTION_NONE ? 0 : blind_bits + 1u);
    const uint32_t words[] = {
        ECCOP_WORD_LENGTH(ECCOP_SOURCE_ZERO, length),
        SET_COUNTER(BLIND_BITS, blind_bits),
        SET_COUNTER(KEY_PAIRS, (scalar_bits + 1u) / 2u),
    };
    eccop_op_require(op, length <= op->device->driver.width, ECCOP_ERR_NO_ROOM);
    op->meter = &op->stats->setup_cycles;
    eccop_op_run(op, words, ECCOP_COUNT(words));
    op->meter = &op->stats->cycles;
}

static void load_programs(eccop_op_t *op) {
    if (eccop_op_ok(op)) {
        op->status =
            eccop_driver_load(&op->device->driver, ECCOP_XDH_ORIGIN, image, ECCOP_COUNT(image));
        op->device->xdh_loaded = eccop_op_ok(op);
    }
}

/* The passes share only the order, and if that is wrong their blinding makes them differ. The
 * second loads the programs again, since a write that was lost leaves another image's word. */
static void enter(eccop_op_t *op, const job_t *job) {
    const eccop_xdh_curve_t *curve = job->curve;
    const bool is_first = !*job->has_order;
    if (!is_first || !op->device->xdh_loaded) {
        load_programs(op);
    }
    if (job->routines == &generic) {
        set_lengths(op, curve);
    }
    if (is_first) {
        eccop_op_write(op, XDH_REG(N), curve->n, curve->size);
        eccop_op_write(op, XDH_REG(TWIST_N), curve->twist_n, curve->size);
    }
    eccop_op_write(op, XDH_REG(P), curve->p, curve->size);
    eccop_op_write(op, XDH_REG(A24), curve->a24, curve->size);
    eccop_op_write(op, XDH_REG(U), job->u, curve->size);
    eccop_op_call(op, job->routines->enter);
    if (is_first && job->may_be_on_twist && op->protection != ECCOP_PROTECTION_NONE) {
        eccop_op_call(op, job->routines->choose_order);
    }
    *job->has_order = true;
}

static void multiply(eccop_op_t *op, const job_t *job, uint8_t *result) {
    const size_t size = job->curve->size;
    uint8_t number[ECCOP_X448_SIZE];
    enter(op, job);
    reverse(number, job->key, size);
    clamp(job->curve, &number[size - 1], &number[0]);
    eccop_op_write(op, XDH_REG(K), number, size);
    eccop_secret_call(op, job->routines->levels);

    mbedtls_platform_zeroize(number, sizeof number);
    eccop_op_read(op, XDH_REG(X), number, size);
    reverse(result, number, size);
    mbedtls_platform_zeroize(number, sizeof number);
    bool nonzero = eccop_op_is_set(op, XDH_REG(NONZERO));
    eccop_secret_check_result(op);
    eccop_op_require(op, nonzero, ECCOP_ERR_ZERO_SECRET);
}

static void pass(eccop_op_t *op, const void *inputs, uint8_t *result) {
    const job_t *job = inputs;
    multiply(op, job, result);
    if (eccop_op_repair(op)) {
        *job->has_order = false;
        multiply(op, job, result);
    }
}

static bool begin(eccop_op_t *op, eccop_context_t *context, const eccop_xdh_curve_t *curve) {
    if (!eccop_op_open(op, context, ECCOP_OP_SECRET)) {
        return false;
    }
    eccop_op_require(op, curve == &eccop_x25519 || curve == &eccop_x448, ECCOP_ERR_ARGUMENT);
    if (eccop_op_ok(op)) {
        eccop_op_require(op, curve->bits <= context->device->driver.width, ECCOP_ERR_TOO_WIDE);
    }
    return eccop_op_take(op, context->device);
}

/* Multiplies `peer`, or without one the base point, which is on the curve. Ends the operation. */
static eccop_status_t finish(eccop_op_t *op, const eccop_xdh_curve_t *curve, const uint8_t *key,
                             const uint8_t *peer, uint8_t *result) {
    bool has_order = false;
    job_t job = {
        .curve = curve,
        .routines =
            curve == &eccop_x448 && ECCOP_HAS(&op->device->driver, CURVE448) ? &fast : &generic,
        .key = key,
        .may_be_on_twist = peer != NULL,
        .has_order = &has_order,
    };
    job.u[curve->size - 1] = curve->base;
    if (eccop_op_ok(op) && peer != NULL) {
        reverse(job.u, peer, curve->size);
        job.u[0] &= (uint8_t)(2u * top_bit(curve) - 1u);
    }
    return eccop_secret_finish(op, pass, &job, false, result, curve->size);
}

eccop_status_t eccop_xdh_keygen(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                uint8_t *private_key, size_t private_size, uint8_t *public_key,
                                size_t public_size) {
    uint8_t key[ECCOP_X448_SIZE] = {0};
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return eccop_op_end(&op);
    }
    eccop_op_require_output(&op, private_key, private_size, curve->size);
    eccop_op_require_output(&op, public_key, public_size, curve->size);
    eccop_op_note(&op, eccop_device_entropy(op.device, key, curve->size));
    clamp(curve, &key[0], &key[curve->size - 1]);
    eccop_status_t status = finish(&op, curve, key, NULL, public_key);
    if (status == ECCOP_OK) {
        memcpy(private_key, key, curve->size);
    }
    mbedtls_platform_zeroize(key, sizeof key);
    return status;
}

eccop_status_t eccop_xdh_public_key(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                    const uint8_t *private_key, size_t private_size,
                                    uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return eccop_op_end(&op);
    }
    eccop_op_require_input(&op, private_key, private_size, curve->size);
    eccop_op_require_output(&op, public_key, public_size, curve->size);
    return finish(&op, curve, private_key, NULL, public_key);
}

eccop_status_t eccop_xdh_derive(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                const uint8_t *private_key, size_t private_size,
                                const uint8_t *peer, size_t peer_size, uint8_t *secret,
                                size_t secret_size) {
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return eccop_op_end(&op);
    }
    eccop_op_require_input(&op, private_key, private_size, curve->size);
    eccop_op_require_input(&op, peer, peer_size, curve->size);
    eccop_op_require_output(&op, secret, secret_size, curve->size);
    return finish(&op, curve, private_key, peer, secret);
}
