/* A digest, signature or verification in progress, and the input that it has had. */
#ifndef ECCOP_PKCS11_OPERATION_H
#define ECCOP_PKCS11_OPERATION_H

#include "../curve.h"
#include "mechanisms.h"

/* EdDSA reads a message twice, so it is kept. */
#define OPERATION_MAX_MESSAGE_SIZE (16u << 20)

/* All zeros unless it is active. */
typedef struct {
    const mechanism_t *mechanism;
    attributes_t key;
    curve_t curve;
    bool is_prehashed; /* EdDSA only, as is the context */
    uint8_t context[UINT8_MAX], context_size;

    const mbedtls_md_info_t *hash; /* if NULL, the input is kept as it is */
    mbedtls_md_context_t hashing;
    uint8_t digest[MBEDTLS_MD_MAX_SIZE];
    uint8_t *kept;
    size_t kept_size;
} operation_t;

/* Each ends the operation if it fails. */
CK_RV operation_start(operation_t *operation, const mechanism_t *mechanism, mbedtls_md_type_t hash);
CK_RV operation_update(operation_t *operation, const uint8_t *data, size_t size);

/* Takes the last input, and gives the digest of it all, or else all of it. */
CK_RV operation_finish(operation_t *operation, const uint8_t *data, size_t size,
                       wire_bytes_t *input);

/* Begins a last call, whose result has `needed` bytes. If false, the call just returns `*result`:
 * it has failed, or has only told the client that size, which leaves the operation active. */
bool operation_is_due(operation_t *operation, const void *out, CK_ULONG *size, size_t needed,
                      CK_RV *result);

/* Returns `result`. */
CK_RV operation_end(operation_t *operation, CK_RV result);

#endif
