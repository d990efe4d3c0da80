/* SEC 1 points on their way into and out of the core. */
#ifndef ECCOP_POINT_H
#define ECCOP_POINT_H

#include "operation.h"

/* Leaves a point of the curve in (px, py), in Montgomery form, or fails with the reason. */
void eccop_point_enter(eccop_op_t *op, const uint8_t *encoded, size_t size);

/* The same for a point of the subgroup of order n. */
void eccop_point_enter_subgroup(eccop_op_t *op, const uint8_t *encoded, size_t size);

/* Encodes the plain (x, y), uncompressed. */
void eccop_point_read(eccop_op_t *op, uint8_t *encoded);

#endif
