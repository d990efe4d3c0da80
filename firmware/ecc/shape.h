/* The public lengths that a curve's programs run with. */
#ifndef ECCOP_SHAPE_H
#define ECCOP_SHAPE_H

#include "eccop/eccop.h"

typedef struct {
    uint16_t order_bits;
    uint16_t length;   /* the operand length */
    uint16_t mu_bits;  /* of mu in the randomised prime mu*p, or 0 */
    bool has_cofactor; /* h is not 1 */
} eccop_shape_t;

/* An inline function would lengthen every call. */
#define ECCOP_IS_WHOLE(curve)                                                                      \
    ((curve) != NULL && (curve)->p != NULL && (curve)->a != NULL && (curve)->b != NULL &&          \
     (curve)->gx != NULL && (curve)->gy != NULL && (curve)->n != NULL && (curve)->h != NULL)

/* Refuses a curve that is malformed or too wide. Reads the numbers, but does no arithmetic on them.
 */
eccop_status_t eccop_shape_of(eccop_shape_t *shape, const eccop_curve_t *curve, unsigned width,
                              bool random_prime);

/* The lengths that take longer to find, and so are kept with a cached curve. */
eccop_comb_t eccop_comb_of(const eccop_curve_t *curve);

/* The leftmost order_bits of `bits` as a number of `order_size` bytes: RFC 6979's bits2int. It
 * gives `bits` if they need no change, and otherwise `number`, which may be the same. */
const uint8_t *eccop_leftmost_bits(const eccop_shape_t *shape, uint8_t *number, const uint8_t *bits,
                                   size_t size);

#endif
