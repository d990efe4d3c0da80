/* Hashes and AES by the PSA Crypto API. Each `start` calls psa_crypto_init, which does nothing
 * once it has succeeded. */
#include "symmetric.h"

#ifdef ECCOP_SYMMETRIC_PSA

#include <string.h>

#define AES_BLOCK_SIZE 16u

struct eccop_hash_function {
    size_t size;
    psa_algorithm_t algorithm;
};

/* A hash that the configuration leaves out has no size, and fails to start. */
#ifdef PSA_WANT_ALG_SHA_1
const eccop_hash_function_t eccop_sha1 = {20, PSA_ALG_SHA_1};
#else
const eccop_hash_function_t eccop_sha1 = {0};
#endif
#ifdef PSA_WANT_ALG_SHA_224
const eccop_hash_function_t eccop_sha224 = {ECCOP_SHA224_SIZE, PSA_ALG_SHA_224};
#else
const eccop_hash_function_t eccop_sha224 = {0};
#endif
#ifdef PSA_WANT_ALG_SHA_256
const eccop_hash_function_t eccop_sha256 = {ECCOP_SHA256_SIZE, PSA_ALG_SHA_256};
#else
const eccop_hash_function_t eccop_sha256 = {0};
#endif
#ifdef PSA_WANT_ALG_SHA_384
const eccop_hash_function_t eccop_sha384 = {ECCOP_SHA384_SIZE, PSA_ALG_SHA_384};
#else
const eccop_hash_function_t eccop_sha384 = {0};
#endif
#ifdef PSA_WANT_ALG_SHA_512
const eccop_hash_function_t eccop_sha512 = {ECCOP_SHA512_SIZE, PSA_ALG_SHA_512};
#else
const eccop_hash_function_t eccop_sha512 = {0};
#endif

size_t eccop_hash_size(const eccop_hash_function_t *function) {
    return function != NULL ? function->size : 0;
}

bool eccop_engine_start(const eccop_hash_function_t *function, eccop_hash_engine_t *engine) {
    *engine = psa_hash_operation_init();
    return psa_crypto_init() == PSA_SUCCESS &&
           psa_hash_setup(engine, function->algorithm) == PSA_SUCCESS;
}

bool eccop_engine_copy(const eccop_hash_function_t *function, eccop_hash_engine_t *to,
                       const eccop_hash_engine_t *from) {
    (void)function;
    *to = psa_hash_operation_init();
    return psa_hash_clone(from, to) == PSA_SUCCESS;
}

bool eccop_engine_update(const eccop_hash_function_t *function, eccop_hash_engine_t *engine,
                         const uint8_t *data, size_t size) {
    (void)function;
    return psa_hash_update(engine, data, size) == PSA_SUCCESS;
}

bool eccop_engine_finish(const eccop_hash_function_t *function, eccop_hash_engine_t *engine,
                         uint8_t *digest) {
    size_t size;
    return psa_hash_finish(engine, digest, function->size, &size) == PSA_SUCCESS;
}

void eccop_engine_free(const eccop_hash_function_t *function, eccop_hash_engine_t *engine) {
    (void)function;
    psa_hash_abort(engine);
}

static eccop_status_t keep_if(eccop_aes_ctr_t *aes, bool done) {
    if (!done) {
        eccop_aes_ctr_wipe(aes);
    }
    return done ? ECCOP_OK : ECCOP_ERR_SYMMETRIC;
}

eccop_status_t eccop_aes_ctr_start(eccop_aes_ctr_t *aes, const uint8_t key[ECCOP_AES_KEY_SIZE]) {
    static const uint8_t counter[AES_BLOCK_SIZE] = {0};
    psa_key_attributes_t attributes = psa_key_attributes_init();
    psa_set_key_type(&attributes, PSA_KEY_TYPE_AES);
    psa_set_key_algorithm(&attributes, PSA_ALG_CTR);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT);
    memset(aes, 0, sizeof *aes);
    const bool done =
        psa_crypto_init() == PSA_SUCCESS &&
        psa_import_key(&attributes, key, ECCOP_AES_KEY_SIZE, &aes->key) == PSA_SUCCESS &&
        psa_cipher_encrypt_setup(&aes->operation, aes->key, PSA_ALG_CTR) == PSA_SUCCESS &&
        psa_cipher_set_iv(&aes->operation, counter, sizeof counter) == PSA_SUCCESS;
    return keep_if(aes, done);
}

eccop_status_t eccop_aes_ctr_apply(eccop_aes_ctr_t *aes, const uint8_t *in, uint8_t *out,
                                   size_t size) {
    size_t written;
    const psa_status_t status = psa_cipher_update(&aes->operation, in, size, out, size, &written);
    return keep_if(aes, status == PSA_SUCCESS && written == size);
}

void eccop_aes_ctr_wipe(eccop_aes_ctr_t *aes) {
    psa_cipher_abort(&aes->operation);
    psa_destroy_key(aes->key);
    mbedtls_platform_zeroize(aes, sizeof *aes);
}

#endif
