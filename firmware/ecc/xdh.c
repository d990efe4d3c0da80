/* X25519 and X448. The firmware only decodes and encodes strings; programs/xdh.s does the rest,
 * or for a public key programs/edwards. */
#include "eccop/xdh.h"

#include <string.h>

#include "edwards.h"
#include "generated/xdh_words.h"
#include "seal_key.h"
#include "symmetric.h"

#define XDH_REG(name) ECCOP_XDH_REG_##name

static const eccop_image_t image = ECCOP_IMAGE(XDH);

typedef struct {
    uint16_t enter, choose_order;
    eccop_levels_t levels;
} routines_t;

#define ROUTINES(kind, ladder) {kind##_ENTER, kind##_CHOOSE_ORDER, ECCOP_LEVELS(ladder)}

/* The wide ladder has no variant of its own for this level. */
#define ECCOP_XDH_ROUTINE_WIDE_HIGH ECCOP_XDH_ROUTINE_GENERIC_HIGH

static const routines_t generic = ROUTINES(ECCOP_XDH_ROUTINE_GENERIC, ECCOP_XDH_ROUTINE_GENERIC);
static const routines_t wide = ROUTINES(ECCOP_XDH_ROUTINE_GENERIC, ECCOP_XDH_ROUTINE_WIDE);
static const routines_t fast = ROUTINES(ECCOP_XDH_ROUTINE_X448, ECCOP_XDH_ROUTINE_X448);

typedef struct {
    const eccop_xdh_curve_t *curve;
    const uint8_t *key;
    uint8_t *drawn;      /* the same bytes, if the key is still to be drawn */
    const uint8_t *peer; /* NULL for the base point, which is on the curve */
} job_t;

static const eccop_edwards_t *group_of(const eccop_xdh_curve_t *curve) {
    return curve == &eccop_x448 ? &eccop_edwards448 : &eccop_edwards25519;
}

/* The bits of a string's last byte that count. */
static unsigned top_bits(const eccop_xdh_curve_t *curve) {
    return (2u << (curve->bits - 1u) % 8u) - 1u;
}

static void clamp(const eccop_xdh_curve_t *curve, uint8_t *scalar) {
    eccop_edwards_clamp(scalar, curve->bits, curve->cofactor);
}

/* Gives the clamped scalar. */
static void take_key(eccop_op_t *op, const job_t *job, uint8_t *scalar) {
    if (job->drawn != NULL && !op->confirming) {
        eccop_op_draw(op, job->drawn, job->curve->size);
        clamp(job->curve, job->drawn);
    }
    memcpy(scalar, job->key, job->curve->size);
    clamp(job->curve, scalar);
}

/* The generic routines' operand length and counts. The fast ones have their own. */
static void set_lengths(eccop_op_t *op, const eccop_xdh_curve_t *curve) {
    unsigned bits = 8u * curve->size, blind_bits = bits / 2u;
    unsigned length = bits + (op->masking == ECCOP_PROTECTION_HIGH ? ECCOP_XDH_CONST_MU_BITS : 0);
    /* A blinded scalar may need one bit more than its two parts. */
    unsigned scalar_bits =
        curve->bits + (op->masking == ECCOP_PROTECTION_NONE ? 0 : blind_bits + 1u);
    const uint32_t words[] = {
        ECCOP_WORD_LENGTH(ECCOP_SOURCE_ZERO, length),
        SET_COUNTER(XDH, BLIND_BITS, blind_bits),
        SET_COUNTER(XDH, KEY_PAIRS, (scalar_bits + 1u) / 2u),
    };
    eccop_op_require(op, length <= op->device->driver.width, ECCOP_ERR_NO_ROOM);
    op->meter = &op->stats->setup_cycles;
    eccop_op_run(op, words, ECCOP_COUNT(words));
    op->meter = &op->stats->cycles;
}

static void enter(eccop_op_t *op, const job_t *job, const routines_t *routines) {
    const eccop_xdh_curve_t *curve = job->curve;
    uint8_t u[ECCOP_X448_SIZE] = {curve->base};
    if (job->peer != NULL) {
        memcpy(u, job->peer, curve->size);
        u[curve->size - 1] &= (uint8_t)top_bits(curve);
    }
    if (routines != &fast) {
        set_lengths(op, curve);
    }
    eccop_op_write(op, XDH_REG(N), curve->n, curve->size);
    eccop_op_write(op, XDH_REG(TWIST_N), curve->twist_n, curve->size);
    eccop_op_write(op, XDH_REG(P), curve->p, curve->size);
    eccop_op_write(op, XDH_REG(A24), curve->a24, curve->size);
    eccop_edwards_write(op, XDH_REG(U), u, curve->size);
    eccop_op_call(op, routines->enter);
    if (job->peer != NULL && op->masking != ECCOP_PROTECTION_NONE) {
        eccop_op_call(op, routines->choose_order);
    }
}

static const routines_t *routines_for(const eccop_driver_t *core, const eccop_xdh_curve_t *curve) {
    if (curve == &eccop_x448) {
        return ECCOP_HAS(core, CURVE448) ? &fast : &generic;
    }
    return core->lanes > 2 ? &wide : &generic;
}

static void by_ladder(eccop_op_t *op, void *inputs, uint8_t *result) {
    const job_t *job = inputs;
    const routines_t *routines = routines_for(&op->device->driver, job->curve);
    uint8_t scalar[ECCOP_X448_SIZE];
    take_key(op, job, scalar);
    enter(op, job, routines);
    eccop_edwards_write(op, XDH_REG(K), scalar, job->curve->size);
    mbedtls_platform_zeroize(scalar, sizeof scalar);
    eccop_op_compute(op, routines->levels);
    eccop_op_require(op, eccop_op_says_yes(op, XDH_REG(NOT_ZERO)), ECCOP_ERR_ZERO_SECRET);
    eccop_edwards_read(op, XDH_REG(X), result, job->curve->size);
}

static void by_combs(eccop_op_t *op, void *inputs, uint8_t *result) {
    const job_t *job = inputs;
    uint8_t scalar[ECCOP_X448_SIZE];
    take_key(op, job, scalar);
    eccop_edwards_select(op, ECCOP_WITH_TABLE);
    eccop_edwards_multiply(op, scalar, job->curve->size, eccop_edwards_routines(op)->to_montgomery);
    mbedtls_platform_zeroize(scalar, sizeof scalar);
    eccop_op_require(op, eccop_op_says_yes(op, ED_REG(NOT_ZERO)), ECCOP_ERR_ZERO_SECRET);
    eccop_edwards_read(op, ED_REG(X), result, job->curve->size);
}

static bool begin(eccop_op_t *op, eccop_context_t *context, const eccop_xdh_curve_t *curve) {
    (void)eccop_op_begin(op, context, ECCOP_OP_SECRET);
    eccop_op_require(op, curve == &eccop_x25519 || curve == &eccop_x448, ECCOP_ERR_ARGUMENT);
    if (eccop_op_ok(op)) {
        eccop_op_require(op, curve->bits <= op->device->driver.width, ECCOP_ERR_TOO_WIDE);
    }
    return eccop_op_ok(op);
}

/* The combs are those of Ed25519 or Ed448. With no room for them, the ladder does the same. */
static eccop_status_t multiply_base(eccop_op_t *op, job_t job, uint8_t *out, size_t out_size) {
    const size_t size = job.curve->size;
    eccop_op_require_output(op, out, out_size, size);
    eccop_edwards_choose(op, group_of(job.curve));
    return eccop_curve_finds_room(op)
               ? eccop_op_perform(op, eccop_edwards_routines(op)->image, by_combs, &job, out, size)
               : eccop_op_perform(op, &image, by_ladder, &job, out, size);
}

/* With the base point if `peer` is NULL. */
static eccop_status_t use_key(eccop_op_t *op, const eccop_xdh_curve_t *curve, const uint8_t *key,
                              size_t key_size, const uint8_t *peer, uint8_t *out, size_t out_size) {
    const eccop_request_t request = {
        .kind = curve == &eccop_x448 ? ECCOP_KIND_X448 : ECCOP_KIND_X25519,
        .use = peer != NULL ? ECCOP_USE_DERIVE : 0,
        .data = {peer, peer != NULL ? curve->size : 0},
    };
    eccop_opened_t opened;
    eccop_op_take_key(op, &opened, &request, &key, &key_size);
    eccop_op_require_input(op, key, key_size, curve->size);
    job_t job = {.curve = curve, .key = key, .peer = peer};
    if (peer == NULL) {
        return multiply_base(op, job, out, out_size);
    }
    eccop_op_require_output(op, out, out_size, curve->size);
    return eccop_op_perform(op, &image, by_ladder, &job, out, curve->size);
}

eccop_status_t eccop_xdh_keygen(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                uint8_t *private_key, size_t private_size, uint8_t *public_key,
                                size_t public_size) {
    uint8_t key[ECCOP_X448_SIZE] = {0};
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return op.status;
    }
    eccop_op_require_output(&op, private_key, private_size, curve->size);
    const job_t job = {.curve = curve, .key = key, .drawn = key};
    const eccop_status_t status = multiply_base(&op, job, public_key, public_size);
    return eccop_release_key(status, key, private_key, curve->size);
}

eccop_status_t eccop_xdh_public_key(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                    const uint8_t *private_key, size_t private_size,
                                    uint8_t *public_key, size_t public_size) {
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return op.status;
    }
    return use_key(&op, curve, private_key, private_size, NULL, public_key, public_size);
}

eccop_status_t eccop_xdh_derive(eccop_context_t *context, const eccop_xdh_curve_t *curve,
                                const uint8_t *private_key, size_t private_size,
                                const uint8_t *peer, size_t peer_size, uint8_t *secret,
                                size_t secret_size) {
    eccop_op_t op;
    if (!begin(&op, context, curve)) {
        return op.status;
    }
    eccop_op_require_input(&op, peer, peer_size, curve->size);
    return use_key(&op, curve, private_key, private_size, peer, secret, secret_size);
}
