#include "shape.h"

#include "generated/library_words.h"

#define MIN_BLIND_BITS 64u
#define MAX_MU_BITS 32u
#define MIN_MU_BITS 23u /* what P-521 leaves of a 544-bit build */

static size_t larger(size_t x, size_t y) {
    return x > y ? x : y;
}

static size_t divide_up(size_t x, size_t y) {
    return (x + y - 1) / y;
}

static size_t bit_length(const uint8_t *number, size_t size) {
    for (; size > 0 && *number == 0; number++) {
        size--;
    }
    if (size == 0 || *number >= 0x80) {
        return 8 * size;
    }
    size_t bits = 8 * (size - 1);
    for (unsigned top = *number; top > 0; top >>= 1) {
        bits++;
    }
    return bits;
}

/* Whether three bytes in a row are all zeros or all ones, as in a prime near a power of two. The
 * order of such a curve has a long run too, and a short r leaves the key's bits there unmasked. */
static bool has_special_form(const uint8_t *number, size_t size) {
    for (size_t i = 2; i < size; i++) {
        if ((number[i] == 0x00 || number[i] == 0xFF) && number[i] == number[i - 1] &&
            number[i] == number[i - 2]) {
            return true;
        }
    }
    return false;
}

static bool is_odd_and_at_least(const uint8_t *number, size_t size, unsigned least) {
    return size > 0 && number[0] != 0 && number[size - 1] % 2 == 1 &&
           (size > 1 || number[0] >= least);
}

static eccop_status_t check_form(const eccop_curve_t *curve) {
    if (!ECCOP_IS_WHOLE(curve)) {
        return ECCOP_ERR_ARGUMENT;
    }
    if (!is_odd_and_at_least(curve->p, curve->field_size, 5)) {
        return ECCOP_ERR_CURVE_P;
    }
    return is_odd_and_at_least(curve->n, curve->order_size, 3) ? ECCOP_OK : ECCOP_ERR_CURVE_N;
}

eccop_status_t eccop_shape_of(eccop_shape_t *shape, const eccop_curve_t *curve, unsigned width,
                              bool random_prime) {
    eccop_status_t status = check_form(curve);
    if (status != ECCOP_OK) {
        return status;
    }
    size_t field_bits = bit_length(curve->p, curve->field_size);
    size_t order_bits = bit_length(curve->n, curve->order_size);
    size_t cofactor_bits = bit_length(curve->h, curve->cofactor_size);
    if (larger(field_bits, order_bits) > width) {
        return ECCOP_ERR_TOO_WIDE;
    }
    if (cofactor_bits == 0 || cofactor_bits > field_bits) {
        return ECCOP_ERR_CURVE_H;
    }

    size_t mu_bits = 0;
    if (random_prime) {
        mu_bits = width - field_bits < MAX_MU_BITS ? width - field_bits : MAX_MU_BITS;
        if (mu_bits < MIN_MU_BITS) {
            return ECCOP_ERR_NO_ROOM;
        }
    }
    *shape = (eccop_shape_t){
        .order_bits = (uint16_t)order_bits,
        .length = (uint16_t)larger(larger(field_bits + mu_bits, order_bits), ECCOP_MIN_LENGTH),
        .mu_bits = (uint16_t)mu_bits,
        .has_cofactor = cofactor_bits > 1,
    };
    return ECCOP_OK;
}

eccop_comb_t eccop_comb_of(const eccop_curve_t *curve) {
    size_t field_bits = bit_length(curve->p, curve->field_size);
    size_t order_bits = bit_length(curve->n, curve->order_size);
    bool special = has_special_form(curve->p, curve->field_size) ||
                   has_special_form(curve->n, curve->order_size);
    size_t blind_bits = larger(special ? divide_up(field_bits, 2) : 0, MIN_BLIND_BITS);
    /* All the combs cover a blinded scalar, and all but the last a plain one. */
    size_t teeth = ECCOP_LIB_CONST_COMBS * ECCOP_LIB_CONST_TEETH;
    size_t spacing = larger(divide_up(order_bits + blind_bits, teeth),
                            divide_up(order_bits, teeth - ECCOP_LIB_CONST_TEETH));
    return (eccop_comb_t){(uint16_t)blind_bits, (uint16_t)spacing};
}

const uint8_t *eccop_leftmost_bits(const eccop_shape_t *shape, uint8_t *number, const uint8_t *bits,
                                   size_t size) {
    size_t order_size = divide_up(shape->order_bits, 8);
    size_t taken = size < order_size ? size : order_size;
    size_t excess = taken == order_size ? 8 * order_size - shape->order_bits : 0;
    size_t padding = order_size - taken;
    if (excess == 0 && padding == 0) {
        return bits;
    }
    unsigned window = 0;
    for (size_t i = 0; i < order_size; i++) {
        window = window << 8 | (i < padding ? 0u : bits[i - padding]);
        number[i] = (uint8_t)(window >> excess);
    }
    return number;
}
