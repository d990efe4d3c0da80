/* Digests and random bytes, which clients expect of any token. Both come from this computer. */
#include <string.h>

#include "sessions.h"

static CK_RV start(operation_t *operation, const CK_MECHANISM *asked) {
    const mechanism_t *mechanism;
    const CK_RV result = operation->mechanism != NULL
                             ? CKR_OPERATION_ACTIVE
                             : mechanism_find(asked, CKF_DIGEST, &mechanism);
    return result == CKR_OK ? operation_start(operation, mechanism, mechanism->hash) : result;
}

static CK_RV finish(operation_t *operation, const uint8_t *data, size_t size, uint8_t *out,
                    CK_ULONG *out_size) {
    CK_RV result;
    if (!operation_is_due(operation, out, out_size, mbedtls_md_get_size(operation->hash),
                          &result)) {
        return result;
    }
    wire_bytes_t digest;
    if ((result = operation_finish(operation, data, size, &digest)) == CKR_OK) {
        memcpy(out, digest.data, digest.size);
    }
    return operation_end(operation, result);
}

static CK_RV draw(uint8_t *out, size_t size) {
    if (out == NULL && size > 0) {
        return CKR_ARGUMENTS_BAD;
    }
    return system_random(out, size) ? CKR_OK : CKR_FUNCTION_FAILED;
}

CK_RV C_DigestInit(CK_SESSION_HANDLE handle, CK_MECHANISM *mechanism) {
    RETURN_IN_SESSION(handle, start(&session->digest, mechanism));
}

CK_RV C_DigestUpdate(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size) {
    RETURN_IN_SESSION(handle, operation_update(&session->digest, data, size));
}

CK_RV C_Digest(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size, CK_BYTE *digest,
               CK_ULONG *digest_size) {
    RETURN_IN_SESSION(handle, finish(&session->digest, data, size, digest, digest_size));
}

CK_RV C_DigestFinal(CK_SESSION_HANDLE handle, CK_BYTE *digest, CK_ULONG *digest_size) {
    return C_Digest(handle, NULL, 0, digest, digest_size);
}

CK_RV C_GenerateRandom(CK_SESSION_HANDLE handle, CK_BYTE *out, CK_ULONG size) {
    RETURN_IN_SESSION(handle, draw(out, size));
}

CK_RV C_SeedRandom(CK_SESSION_HANDLE handle, CK_BYTE *seed, CK_ULONG size) {
    (void)seed, (void)size;
    RETURN_IN_SESSION(handle, CKR_RANDOM_SEED_NOT_SUPPORTED);
}
