/* A short Weierstrass curve y^2 = x^3 + ax + b over the integers modulo a prime p. */
#ifndef ECCOP_CURVE_H
#define ECCOP_CURVE_H

#include <stddef.h>
#include <stdint.h>

#include "eccop/core_defs.h"

/* Numbers are big-endian and of fixed width. The first bytes of p and n are not 0. The library
 * knows a curve by these values, not by its address, and keeps no pointer after a call. */
typedef struct {
    uint16_t field_size;    /* bytes in each of p, a, b, gx and gy */
    uint16_t order_size;    /* bytes in n */
    uint16_t cofactor_size; /* bytes in h */
    const uint8_t *p, *a, *b;
    const uint8_t *gx, *gy; /* the generator G */
    const uint8_t *n;       /* the order of G, a prime */
    const uint8_t *h;       /* the cofactor */
} eccop_curve_t;

/* The sizes of a curve's encodings. */
#define ECCOP_PRIVATE_KEY_SIZE(curve) ((size_t)(curve)->order_size)
#define ECCOP_PUBLIC_KEY_SIZE(curve) (1u + 2u * (size_t)(curve)->field_size) /* 04, x, y */
#define ECCOP_SIGNATURE_SIZE(curve) (2u * (size_t)(curve)->order_size)       /* r, s */
#define ECCOP_SECRET_SIZE(curve) ((size_t)(curve)->field_size)               /* x */

/* Enough for any curve on any build. */
#define ECCOP_MAX_NUMBER_SIZE (ECCOP_MAX_WIDTH / 8u)
#define ECCOP_MAX_PUBLIC_KEY_SIZE (1u + 2u * ECCOP_MAX_NUMBER_SIZE)
#define ECCOP_MAX_SIGNATURE_SIZE (2u * ECCOP_MAX_NUMBER_SIZE)

#endif
