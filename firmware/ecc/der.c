/* DER signatures: SEQUENCE { r INTEGER, s INTEGER }. */
#include <string.h>

#include "eccop/eccop.h"
#include "mbedtls/asn1.h"

/* Mbed TLS also takes a length that is not in its shortest form, which DER forbids. */
static bool get_header(unsigned char **at, const unsigned char *end, int tag, size_t *size) {
    const unsigned char *start = *at;
    return mbedtls_asn1_get_tag(at, end, size, tag) == 0 &&
           *at - start == 2 + (*size > 0x7F) + (*size > 0xFF);
}

static bool get_number(unsigned char **at, const unsigned char *end, uint8_t *out,
                       size_t out_size) {
    size_t size;
    if (!get_header(at, end, MBEDTLS_ASN1_INTEGER, &size) || size == 0) {
        return false;
    }
    const unsigned char *bytes = *at;
    *at += size;
    bool padded = size > 1 && bytes[0] == 0;
    if (bytes[0] > 0x7F || (padded && bytes[1] <= 0x7F) || size - padded > out_size) {
        return false;
    }
    size -= padded;
    memset(out, 0, out_size - size);
    memcpy(&out[out_size - size], &bytes[padded], size);
    return true;
}

eccop_status_t eccop_signature_from_der(const eccop_curve_t *curve, const uint8_t *der,
                                        size_t der_size, uint8_t *signature,
                                        size_t signature_size) {
    if (curve == NULL || der == NULL || signature == NULL) {
        return ECCOP_ERR_ARGUMENT;
    }
    if (signature_size < ECCOP_SIGNATURE_SIZE(curve)) {
        return ECCOP_ERR_LENGTH;
    }
    unsigned char *at = (unsigned char *)(uintptr_t)der; /* Mbed TLS only reads through it */
    const unsigned char *end = der + der_size;
    size_t size, half = curve->order_size;
    bool strict = get_header(&at, end, MBEDTLS_ASN1_CONSTRUCTED | MBEDTLS_ASN1_SEQUENCE, &size) &&
                  at + size == end && get_number(&at, end, signature, half) &&
                  get_number(&at, end, &signature[half], half) && at == end;
    return strict ? ECCOP_OK : ECCOP_ERR_SIGNATURE;
}
