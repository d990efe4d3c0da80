#include "operation.h"

#include <stdlib.h>
#include <string.h>

#include "module.h"

CK_RV operation_start(operation_t *operation, const mechanism_t *mechanism,
                      mbedtls_md_type_t hash) {
    operation->mechanism = mechanism;
    operation->hash = mbedtls_md_info_from_type(hash);
    if (operation->hash != NULL &&
        (mbedtls_md_setup(&operation->hashing, operation->hash, 0) != 0 ||
         mbedtls_md_starts(&operation->hashing) != 0)) {
        return operation_end(operation, CKR_HOST_MEMORY);
    }
    return CKR_OK;
}

static CK_RV keep(operation_t *operation, const uint8_t *data, size_t size) {
    if (size > OPERATION_MAX_MESSAGE_SIZE - operation->kept_size) {
        return report(CKR_DATA_LEN_RANGE, "this mechanism takes at most %u bytes",
                      OPERATION_MAX_MESSAGE_SIZE);
    }
    uint8_t *kept = realloc(operation->kept, operation->kept_size + size);
    if (kept == NULL) {
        return CKR_HOST_MEMORY;
    }
    memcpy(kept + operation->kept_size, data, size);
    operation->kept = kept;
    operation->kept_size += size;
    return CKR_OK;
}

CK_RV operation_update(operation_t *operation, const uint8_t *data, size_t size) {
    if (operation->mechanism == NULL) {
        return CKR_OPERATION_NOT_INITIALIZED;
    }
    if (size == 0) {
        return CKR_OK;
    }
    CK_RV result = CKR_ARGUMENTS_BAD;
    if (data != NULL && operation->hash != NULL) {
        result = mbedtls_md_update(&operation->hashing, data, size) ? CKR_FUNCTION_FAILED : CKR_OK;
    } else if (data != NULL) {
        result = keep(operation, data, size);
    }
    return result == CKR_OK ? CKR_OK : operation_end(operation, result);
}

CK_RV operation_finish(operation_t *operation, const uint8_t *data, size_t size,
                       wire_bytes_t *input) {
    const CK_RV result = operation_update(operation, data, size);
    if (result != CKR_OK || operation->hash == NULL) {
        *input = (wire_bytes_t){operation->kept, operation->kept_size};
        return result;
    }
    *input = (wire_bytes_t){operation->digest, mbedtls_md_get_size(operation->hash)};
    return mbedtls_md_finish(&operation->hashing, operation->digest) == 0
               ? CKR_OK
               : operation_end(operation, CKR_FUNCTION_FAILED);
}

bool operation_is_due(operation_t *operation, const void *out, CK_ULONG *size, size_t needed,
                      CK_RV *result) {
    *result = operation->mechanism != NULL ? module_measure(out, size, needed)
                                           : CKR_OPERATION_NOT_INITIALIZED;
    if (*result == CKR_ARGUMENTS_BAD) {
        operation_end(operation, *result);
    }
    return *result == CKR_OK && out != NULL;
}

CK_RV operation_end(operation_t *operation, CK_RV result) {
    attributes_free(&operation->key);
    mbedtls_md_free(&operation->hashing);
    free(operation->kept);
    *operation = (operation_t){0};
    return result;
}
