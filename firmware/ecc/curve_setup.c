#include "curve_setup.h"

#include <string.h>

#include "../driver/words.h"

#define NUMBERS 6u

typedef struct {
    const uint8_t *bytes[NUMBERS];
} numbers_t;

/* n comes first, as it has a size of its own. */
static const uint8_t registers[NUMBERS] = {REG(N), REG(P), REG(A), REG(B), REG(GX), REG(GY)};

static numbers_t numbers_of(const eccop_curve_t *curve) {
    return (numbers_t){{curve->n, curve->p, curve->a, curve->b, curve->gx, curve->gy}};
}

static size_t size_of(const eccop_curve_t *curve, unsigned i) {
    return i == 0 ? curve->order_size : curve->field_size;
}

bool eccop_curve_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy) {
    if (eccop_op_begin(op, context, secrecy)) {
        op->curve = context->curve;
        op->status = eccop_shape_of(&op->shape, op->curve, op->device->driver.width,
                                    op->masking == ECCOP_PROTECTION_HIGH);
    }
    return eccop_op_ok(op);
}

/* The last words are not for a user's session, where those counters are the user's. */
static void set_counters(eccop_op_t *op, eccop_comb_t comb, bool with_slot) {
    const unsigned slot = with_slot ? (unsigned)(op->slot - op->device->cache) : 0;
    const uint32_t words[] = {
        ECCOP_WORD_LENGTH(ECCOP_SOURCE_ZERO, op->shape.length),
        SET_COUNTER(LIB, ORDER_BITS, op->shape.order_bits),
        SET_COUNTER(LIB, BLIND_BITS, comb.blind_bits),
        SET_COUNTER(LIB, MU_BITS, op->shape.mu_bits),
        SET_COUNTER(LIB, SPACING, comb.spacing),
        SET_COUNTER(LIB, SLOT, slot * ECCOP_SLOT_ENTRIES),
        SET_COUNTER(LIB, IS_LONG, op->shape.order_bits > ECCOP_LIB_CONST_SLOW_BITS),
        SET_COUNTER(LIB, HAS_COFACTOR, op->shape.has_cofactor),
    };
    eccop_op_configure(op, words, ECCOP_COUNT(words) - (with_slot ? 0 : 3));
}

static void write_numbers(eccop_op_t *op) {
    const numbers_t numbers = numbers_of(op->curve);
    for (unsigned i = 0; i < NUMBERS; i++) {
        eccop_op_write(op, registers[i], numbers.bytes[i], size_of(op->curve, i));
    }
}

void eccop_curve_write(eccop_op_t *op) {
    write_numbers(op);
    set_counters(op, eccop_comb_of(op->curve), false);
}

/* Every call compares its whole curve, and memcmp would take twice as long. */
static inline bool same_number(const uint8_t *kept, const uint8_t *given, size_t size) {
    const size_t rest = misalignment(given) == 0 ? size % RUN_SIZE : size;
    uint32_t difference = 0;
    for (const uint8_t *end = &given[size - rest]; given != end; given += RUN_SIZE) {
        difference |= run_difference(kept, given);
        kept += RUN_SIZE;
    }
    return difference == 0 && (rest == 0 || memcmp(kept, given, rest) == 0);
}

/* The length is part of the key: it fixes R, and prime randomisation lengthens it. */
static bool holds(const eccop_cached_curve_t *cached, const eccop_op_t *op) {
    _Static_assert(offsetof(eccop_cached_curve_t, numbers) % 4 == 0, "same_number reads words");
    const eccop_curve_t *curve = op->curve;
    if (cached->length != op->shape.length || cached->field_size != curve->field_size ||
        cached->order_size != curve->order_size || cached->is_edwards != (op->make_table != NULL)) {
        return false;
    }
    const numbers_t numbers = numbers_of(curve);
    for (unsigned i = 0; i < NUMBERS; i++) {
        if (!same_number(cached->numbers[i], numbers.bytes[i], size_of(curve, i))) {
            return false;
        }
    }
    return true;
}

static void remember(eccop_cached_curve_t *cached, const eccop_op_t *op) {
    const numbers_t numbers = numbers_of(op->curve);
    *cached = (eccop_cached_curve_t){
        .length = op->shape.length,
        .field_size = op->curve->field_size,
        .order_size = op->curve->order_size,
        .is_edwards = op->make_table != NULL,
        .comb = eccop_comb_of(op->curve),
    };
    for (unsigned i = 0; i < NUMBERS; i++) {
        memcpy(cached->numbers[i], numbers.bytes[i], size_of(op->curve, i));
    }
}

/* Takes the slot that holds the curve, or else the one that has gone unused the longest. */
static bool find_slot(eccop_op_t *op) {
    eccop_cached_curve_t *cache = op->device->cache;
    op->slot = cache;
    for (eccop_cached_curve_t *cached = cache; cached < &cache[ECCOP_CACHED_CURVES]; cached++) {
        if (holds(cached, op)) {
            op->slot = cached;
            return true;
        }
        op->slot = cached->last_used < op->slot->last_used ? cached : op->slot;
    }
    return false;
}

static void fill(eccop_op_t *op) {
    write_numbers(op);
    set_counters(op, op->slot->comb, true);
    eccop_op_call(op, ROUTINE(DERIVE_CONSTANTS));
    eccop_op_call(op, ROUTINE(SAVE_CONSTANTS));
    if (op->slot->has_table && op->make_table != NULL) {
        op->make_table(op);
    } else if (op->slot->has_table) {
        eccop_op_check(op, ROUTINE(MAKE_TABLE), ECCOP_ERR_FAULT);
    }
}

/* Both passes of this call, and all later calls, rely on the slot. So it is computed twice, with a
 * stop between, as the passes are, and the second must match the checksum of the first. */
static void set_up(eccop_op_t *op) {
    eccop_driver_t *driver = &op->device->driver;
    const unsigned entry = (unsigned)(op->slot - op->device->cache) * ECCOP_SLOT_ENTRIES +
                           ECCOP_LIB_CONST_CONSTANTS + ECCOP_LIB_CONST_CHECKSUM;
    const size_t size = driver->width / 8u;
    uint8_t checksum[ECCOP_MAX_NUMBER_SIZE];
    op->meter = &op->stats->setup_cycles;
    fill(op);
    eccop_op_call(op, ROUTINE(SUM_SLOT));
    eccop_op_read(op, REG(V), checksum, size);
    eccop_op_stop(op);
    fill(op);
    if (eccop_op_ok(op)) {
        op->status = eccop_driver_write(driver, ECCOP_SLOT_TABLE(entry), checksum, size);
    }
    const uint32_t before = op->counted;
    eccop_op_check(op, ROUTINE(RESTORE_CONSTANTS), ECCOP_ERR_FAULT);
    op->slot->restore_cycles = op->counted - before;
    op->meter = &op->stats->cycles;
}

/* A table costs about as many clocks as it saves in this many verifications. */
#define VERIFICATIONS_WITHOUT_TABLE 10u

static bool wants_table(eccop_op_t *op, eccop_curve_needs_t needs) {
    if (op->slot->has_table || needs != ECCOP_TABLE_IF_IT_PAYS) {
        return op->slot->has_table || needs == ECCOP_WITH_TABLE;
    }
    return eccop_curve_fits_comb(op) && !op->confirming &&
           op->slot->verifications++ == VERIFICATIONS_WITHOUT_TABLE;
}

/* Only the board can fail here, and that empties the cache. */
bool eccop_curve_prepare(eccop_op_t *op, eccop_curve_needs_t needs) {
    if (!eccop_op_ok(op)) {
        return false;
    }
    const bool found = find_slot(op);
    eccop_cached_curve_t *cached = op->slot;
    if (!found) {
        remember(cached, op);
    }
    const bool had_table = cached->has_table;
    cached->has_table = wants_table(op, needs);
    cached->last_used = ++op->device->uses;
    if (found && cached->has_table == had_table) {
        set_counters(op, cached->comb, true);
    } else {
        set_up(op);
    }
    return cached->has_table;
}

/* More than one exchange makes in a row, as PSA computes each public key twice. */
#define CALLS_WITHOUT_ROOM 4u

bool eccop_curve_finds_room(eccop_op_t *op) {
    eccop_device_t *device = op->device;
    if (!eccop_op_ok(op) || eccop_device_lock(device) != ECCOP_OK) {
        return false;
    }
    bool has_room = find_slot(op) || op->slot->last_used == 0;
    if (!has_room) {
        if (op->slot->last_used > device->idle_since) {
            device->idle_since = device->uses;
            device->calls_without_room = 0;
        }
        has_room = ++device->calls_without_room > CALLS_WITHOUT_ROOM;
    }
    eccop_device_unlock(device);
    return has_room;
}

bool eccop_curve_fits_comb(const eccop_op_t *op) {
    return op->shape.order_bits >=
           ECCOP_LIB_CONST_SLOW_BITS + ECCOP_LIB_CONST_STEPS_A_COLUMN * op->slot->comb.spacing;
}

/* A reset has emptied the table, or a stray write has hit it. The call starts over. */
static void lose_slot(eccop_op_t *op) {
    op->is_stale = eccop_op_ok(op);
    eccop_op_note(op, ECCOP_ERR_FAULT);
}

void eccop_curve_restore(eccop_op_t *op) {
    op->meter = &op->stats->setup_cycles;
    if (!eccop_op_test(op, ROUTINE(RESTORE_CONSTANTS))) {
        lose_slot(op);
    }
    op->meter = &op->stats->cycles;
}

bool eccop_curve_select(eccop_op_t *op, eccop_curve_needs_t needs) {
    const bool has_table = eccop_curve_prepare(op, needs);
    eccop_curve_restore(op);
    return has_table;
}

bool eccop_curve_ring(eccop_op_t *op, unsigned routine, const eccop_status_t *refusals,
                      unsigned count) {
    const unsigned passed = eccop_op_ring(op, routine, 1 + count);
    if (!eccop_op_ok(op)) {
        return false;
    }
    if (passed > count) {
        op->stats->cycles -= op->slot->restore_cycles;
        op->stats->setup_cycles += op->slot->restore_cycles;
    } else if (passed == 0) {
        lose_slot(op);
    } else {
        op->status = refusals[passed - 1];
        set_counters(op, op->slot->comb, true);
    }
    return passed > count;
}
