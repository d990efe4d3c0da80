/* Signing and verifying, in one call or in parts. */
#include <string.h>

#include "../board.h"
#include "keys.h"
#include "shake.h"

/* PKCS #11 3.0's CK_EDDSA_PARAMS, which p11-kit's header lacks. */
typedef struct {
    CK_BBOOL is_prehashed;
    CK_ULONG context_size;
    CK_BYTE *context;
} eddsa_parameters_t;

static CK_RV read_variant(operation_t *operation, const CK_MECHANISM *asked,
                          mbedtls_md_type_t *hash) {
    const eddsa_parameters_t *given = asked->pParameter;
    if (asked->ulParameterLen != sizeof *given || given->context_size > sizeof operation->context ||
        (given->context == NULL && given->context_size > 0)) {
        return CKR_MECHANISM_PARAM_INVALID;
    }
    operation->is_prehashed = given->is_prehashed != CK_FALSE;
    if (operation->is_prehashed && operation->curve.kind == ECCOP_KIND_ED25519) {
        *hash = MBEDTLS_MD_SHA512;
    }
    operation->context_size = (uint8_t)given->context_size;
    if (given->context_size > 0) {
        memcpy(operation->context, given->context, given->context_size);
    }
    return CKR_OK;
}

static CK_RV start(operation_t *operation, const CK_MECHANISM *asked, CK_ATTRIBUTE_TYPE use,
                   CK_OBJECT_HANDLE key) {
    if (operation->mechanism != NULL) {
        return CKR_OPERATION_ACTIVE;
    }
    const mechanism_t *mechanism;
    CK_RV result = mechanism_find(asked, CKF_SIGN, &mechanism);
    if (result != CKR_OK) {
        return result;
    }
    mbedtls_md_type_t hash = mechanism->hash;
    result = keys_fetch(key, use, mechanism->key_type, &operation->key, &operation->curve);
    if (result == CKR_OK && asked->ulParameterLen > 0) {
        result = read_variant(operation, asked, &hash);
    }
    return result == CKR_OK ? operation_start(operation, mechanism, hash)
                            : operation_end(operation, result);
}

static CK_RV conclude(operation_t *operation, const uint8_t *data, size_t size,
                      statement_t *statement) {
    *statement = (statement_t){.is_prehashed = operation->is_prehashed,
                               .context = {operation->context, operation->context_size}};
    const CK_RV result = operation_finish(operation, data, size, &statement->data);
    if (result == CKR_OK && operation->is_prehashed && operation->curve.kind == ECCOP_KIND_ED448) {
        _Static_assert(sizeof operation->digest >= SHAKE_DIGEST_SIZE, "the digest must fit");
        const wire_bytes_t message = statement->data;
        statement->data = (wire_bytes_t){operation->digest, SHAKE_DIGEST_SIZE};
        return shake256(message, operation->digest);
    }
    if (result != CKR_OK || operation->curve.key_type != CKK_EC) {
        return result;
    }
    /* ECDSA reads no more of a digest than n has. */
    if (statement->data.size > operation->curve.private_size) {
        statement->data.size = operation->curve.private_size;
    }
    return statement->data.size > 0 ? CKR_OK : CKR_DATA_LEN_RANGE;
}

static CK_RV sign(operation_t *operation, const uint8_t *data, size_t size, uint8_t *signature,
                  CK_ULONG *signature_size) {
    CK_RV result;
    if (!operation_is_due(operation, signature, signature_size, 2 * operation->curve.private_size,
                          &result)) {
        return result;
    }
    statement_t statement;
    if ((result = sessions_require_login()) == CKR_OK &&
        (result = conclude(operation, data, size, &statement)) == CKR_OK) {
        result = board_sign(&operation->curve, &operation->key, &statement, signature);
    }
    return operation_end(operation, result);
}

static CK_RV verify(operation_t *operation, const uint8_t *data, size_t size,
                    wire_bytes_t signature) {
    if (operation->mechanism == NULL) {
        return CKR_OPERATION_NOT_INITIALIZED;
    }
    if (signature.data == NULL) {
        return operation_end(operation, CKR_ARGUMENTS_BAD);
    }
    if (signature.size != 2 * operation->curve.private_size) {
        return operation_end(operation, CKR_SIGNATURE_LEN_RANGE);
    }
    statement_t statement;
    CK_RV result = conclude(operation, data, size, &statement);
    if (result == CKR_OK) {
        result = board_verify(&operation->curve, &operation->key, &statement, signature);
    }
    return operation_end(operation, result);
}

CK_RV C_SignInit(CK_SESSION_HANDLE handle, CK_MECHANISM *mechanism, CK_OBJECT_HANDLE key) {
    RETURN_IN_SESSION(handle, start(&session->sign, mechanism, CKA_SIGN, key));
}

CK_RV C_SignUpdate(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size) {
    RETURN_IN_SESSION(handle, operation_update(&session->sign, data, size));
}

CK_RV C_Sign(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size, CK_BYTE *signature,
             CK_ULONG *signature_size) {
    RETURN_IN_SESSION(handle, sign(&session->sign, data, size, signature, signature_size));
}

CK_RV C_SignFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG *signature_size) {
    return C_Sign(handle, NULL, 0, signature, signature_size);
}

CK_RV C_VerifyInit(CK_SESSION_HANDLE handle, CK_MECHANISM *mechanism, CK_OBJECT_HANDLE key) {
    RETURN_IN_SESSION(handle, start(&session->verify, mechanism, CKA_VERIFY, key));
}

CK_RV C_VerifyUpdate(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size) {
    RETURN_IN_SESSION(handle, operation_update(&session->verify, data, size));
}

CK_RV C_Verify(CK_SESSION_HANDLE handle, CK_BYTE *data, CK_ULONG size, CK_BYTE *signature,
               CK_ULONG signature_size) {
    RETURN_IN_SESSION(
        handle, verify(&session->verify, data, size, (wire_bytes_t){signature, signature_size}));
}

CK_RV C_VerifyFinal(CK_SESSION_HANDLE handle, CK_BYTE *signature, CK_ULONG signature_size) {
    return C_Verify(handle, NULL, 0, signature, signature_size);
}
