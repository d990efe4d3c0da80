/* host/eccop/scheme_entries.py makes the same choices, for the checker and the trace. */
#include "scheme_entries.h"

#include <string.h>

#include "curve_setup.h"
#include "generated/scheme_words.h"

#define LIB(name) ECCOP_LIB_CONST_##name

/* Each succeeds half of the time. */
#define NON_RESIDUE_ATTEMPTS 256u

static void load(eccop_op_t *op, size_t address, const uint32_t *words, size_t count) {
    if (eccop_op_ok(op)) {
        op->status = eccop_driver_load(&op->device->driver, address, words, count);
    }
}

static void point_entry(eccop_op_t *op, unsigned entry, unsigned routine) {
    const uint32_t call = ECCOP_WORD_CALL(routine);
    load(op, entry, &call, 1);
}

/* The position of p's lowest set bit after bit 0. There is one, since p is at least 5. */
static unsigned two_adicity_of(const eccop_curve_t *curve) {
    unsigned position = 1;
    while ((curve->p[curve->field_size - 1 - position / 8] >> position % 8 & 1) == 0) {
        position++;
    }
    return position;
}

/* The comb's columns that must go ahead, for a root to fit beside the ladder's other steps. */
static unsigned lead_columns_of(const eccop_shape_t *shape, unsigned spacing) {
    const unsigned root_steps = (shape->length + LIB(ROOT_BITS_A_STEP) - 1) / LIB(ROOT_BITS_A_STEP);
    const unsigned all_steps = root_steps + LIB(SLOW_BITS) + LIB(STEPS_A_COLUMN) * spacing;
    const unsigned missing = all_steps > shape->order_bits ? all_steps - shape->order_bits : 0;
    return (missing + LIB(STEPS_A_COLUMN) - 1) / LIB(STEPS_A_COLUMN);
}

static void write_shape(eccop_op_t *op) {
    const eccop_shape_t *shape = &op->shape;
    const eccop_comb_t comb = op->slot->comb;
    const uint32_t words[] = {
        SET_COUNTER(LIB, ORDER_BITS, shape->order_bits),
        SET_COUNTER(LIB, BLIND_BITS, comb.blind_bits),
        SET_COUNTER(LIB, MU_BITS, shape->mu_bits),
        SET_COUNTER(LIB, SPACING, comb.spacing),
        SET_COUNTER(LIB, IS_LONG, shape->order_bits > LIB(SLOW_BITS)),
        SET_COUNTER(LIB, LEAD_COLUMNS, lead_columns_of(shape, comb.spacing)),
        SET_COUNTER(LIB, TWO_ADICITY, two_adicity_of(op->curve)),
        SET_COUNTER(LIB, SUBGROUP_BITS, shape->has_cofactor ? shape->order_bits : 0),
        ECCOP_WORD_LENGTH(ECCOP_SOURCE_ZERO, shape->length),
    };
    load(op, ROUTINE(LOAD_SHAPE), words, ECCOP_COUNT(words));
}

static unsigned compressed_sum_for(const eccop_op_t *op) {
    if (!eccop_curve_fits_comb(op)) {
        return ROUTINE(COMPRESSED_SUM_IN_TURN);
    }
    return two_adicity_of(op->curve) == 1 && !op->shape.has_cofactor
               ? ROUTINE(COMPRESSED_SUM_BESIDE_ROOT)
               : ROUTINE(COMPRESSED_SUM_BY_COMB);
}

static void choose_routines(eccop_op_t *op) {
    static const eccop_levels_t secret_g = ECCOP_LEVELS(ECCOP_LIB_ROUTINE_SECRET_G);
    static const eccop_levels_t secret_point = ECCOP_LEVELS(ECCOP_LIB_ROUTINE_SECRET_POINT);
    point_entry(op, LIB(MULTIPLY_SUM),
                eccop_curve_fits_comb(op) ? ROUTINE(SUM_BY_COMB) : ROUTINE(SUM_IN_TURN));
    point_entry(op, LIB(MULTIPLY_SUM_COMPRESSED), compressed_sum_for(op));
    point_entry(op, LIB(SECRET_MULTIPLY_G), secret_g[op->masking]);
    point_entry(op, LIB(SECRET_MULTIPLY), secret_point[op->masking]);
}

static void find_non_residue(eccop_op_t *op) {
    bool found = two_adicity_of(op->curve) == 1;
    for (unsigned tries = 0; tries < NON_RESIDUE_ATTEMPTS && !found && eccop_op_ok(op); tries++) {
        found = eccop_op_test(op, ROUTINE(FIND_NON_RESIDUE));
    }
    eccop_op_require(op, found, ECCOP_ERR_CURVE_P);
}

static void restore_constants(eccop_op_t *op) {
    const uint32_t before[] = {
        ECCOP_WORD_WIPE(ECCOP_FIRST_WRITABLE),
        ECCOP_WORD_CALL(ROUTINE(LOAD_SHAPE)),
    };
    const uint32_t after = ECCOP_WORD_WIPE(REG(K));
    eccop_op_run(op, before, ECCOP_COUNT(before));
    eccop_op_check(op, ROUTINE(RESTORE_CONSTANTS), ECCOP_ERR_FAULT);
    eccop_op_run(op, &after, 1);
}

void eccop_scheme_entries_load(eccop_op_t *op) {
    static const uint32_t words[] = ECCOP_SCHEME_WORDS;
    /* With no curve cached, this one takes the table's first slot, where the entries expect it. */
    memset(op->device->cache, 0, sizeof op->device->cache);
    eccop_curve_prepare(op, ECCOP_WITH_TABLE);
    op->meter = &op->stats->setup_cycles;
    load(op, ECCOP_SCHEME_ORIGIN, words, ECCOP_COUNT(words));
    write_shape(op);
    choose_routines(op);
    find_non_residue(op);
    restore_constants(op);
}
