/* The curve that CKA_EC_PARAMS gives, and the encodings of its points. */
#ifndef ECCOP_PKCS11_CURVE_H
#define ECCOP_PKCS11_CURVE_H

#include "eccop/curve.h"
#include "eccop/sealed_format.h"
#include "token/attributes.h"

/* A number or a point. Bytes past its size are zeros. */
typedef struct {
    uint16_t size;
    uint8_t data[ECCOP_MAX_PUBLIC_KEY_SIZE + 1]; /* even, so that memcmp meets no padding */
} number_t;

/* As the command `curve` takes them. */
typedef struct {
    number_t p, a, b, generator, n, h;
} domain_t;

typedef struct {
    eccop_kind_t kind;
    CK_KEY_TYPE key_type;
    wire_bytes_t oid;    /* in DER, if it has one */
    size_t private_size; /* a signature is twice as long */
    size_t public_size, secret_size;
    domain_t domain; /* of the Weierstrass kind */
} curve_t;

/* From an OID, a name of RFC 7748 or explicit parameters. It is the board that judges those. */
CK_RV curve_of(const attributes_t *key, curve_t *curve);

/* Replaces a legacy spelling, which few clients read, by the curve's name. */
void curve_modernise(attributes_t *key);

/* Clients give a point bare or in a DER OCTET STRING. CKA_EC_POINT is always in one. */
wire_bytes_t curve_bare_point(const curve_t *curve, wire_bytes_t point);
void curve_set_point(attributes_t *key, wire_bytes_t bare);

static inline wire_bytes_t number_bytes(const number_t *number) {
    return (wire_bytes_t){number->data, number->size};
}

/* Writes a big-endian number with `size` bytes or, for 0, the fewest. False if it does not fit. */
bool number_set(number_t *number, wire_bytes_t bytes, size_t size);

#endif
