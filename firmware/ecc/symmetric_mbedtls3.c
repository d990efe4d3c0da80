/* Hashes and AES by the modules of Mbed TLS 3.6, which allocate nothing. */
#include "symmetric.h"

#ifndef ECCOP_SYMMETRIC_PSA

#include <string.h>

struct eccop_hash_function {
    size_t size;
    int (*start)(eccop_hash_engine_t *engine);
    void (*copy)(eccop_hash_engine_t *to, const eccop_hash_engine_t *from);
    int (*update)(eccop_hash_engine_t *engine, const uint8_t *data, size_t size);
    int (*finish)(eccop_hash_engine_t *engine, uint8_t *digest);
    void (*wipe)(eccop_hash_engine_t *engine);
};

/* Defines eccop_`name` by Mbed TLS's `module`. `starts` is that module's call for this variant. */
#define HASH(name, module, digest_size, starts)                                                    \
    static int name##_start(eccop_hash_engine_t *engine) {                                         \
        mbedtls_##module##_init(&engine->module);                                                  \
        return starts;                                                                             \
    }                                                                                              \
    static void name##_copy(eccop_hash_engine_t *to, const eccop_hash_engine_t *from) {            \
        mbedtls_##module##_init(&to->module);                                                      \
        mbedtls_##module##_clone(&to->module, &from->module);                                      \
    }                                                                                              \
    static int name##_update(eccop_hash_engine_t *engine, const uint8_t *data, size_t size) {      \
        return mbedtls_##module##_update(&engine->module, data, size);                             \
    }                                                                                              \
    static int name##_finish(eccop_hash_engine_t *engine, uint8_t *digest) {                       \
        return mbedtls_##module##_finish(&engine->module, digest);                                 \
    }                                                                                              \
    static void name##_wipe(eccop_hash_engine_t *engine) {                                         \
        mbedtls_##module##_free(&engine->module);                                                  \
    }                                                                                              \
    const eccop_hash_function_t eccop_##name = {digest_size,   name##_start,  name##_copy,         \
                                                name##_update, name##_finish, name##_wipe}

/* An image that runs only on builds with +sha2 can do without the software for the unit's hashes.
 */
#ifdef ECCOP_SHA2_ON_UNIT_ONLY
static int refuse_to_start(eccop_hash_engine_t *engine) {
    (void)engine;
    return -1;
}

static void wipe_nothing(eccop_hash_engine_t *engine) {
    (void)engine;
}

#define SHA2(name, module, digest_size, starts)                                                    \
    const eccop_hash_function_t eccop_##name = {                                                   \
        .size = digest_size, .start = refuse_to_start, .wipe = wipe_nothing}
#else
#define SHA2 HASH
#endif

/* A hash that the configuration leaves out has no size, and fails to start. */
#ifdef MBEDTLS_SHA1_C
HASH(sha1, sha1, 20, mbedtls_sha1_starts(&engine->sha1));
#else
const eccop_hash_function_t eccop_sha1 = {0};
#endif
#ifdef MBEDTLS_SHA224_C
SHA2(sha224, sha256, ECCOP_SHA224_SIZE, mbedtls_sha256_starts(&engine->sha256, 1));
#else
const eccop_hash_function_t eccop_sha224 = {0};
#endif
#ifdef MBEDTLS_SHA256_C
SHA2(sha256, sha256, ECCOP_SHA256_SIZE, mbedtls_sha256_starts(&engine->sha256, 0));
#else
const eccop_hash_function_t eccop_sha256 = {0};
#endif
#ifdef MBEDTLS_SHA384_C
SHA2(sha384, sha512, ECCOP_SHA384_SIZE, mbedtls_sha512_starts(&engine->sha512, 1));
#else
const eccop_hash_function_t eccop_sha384 = {0};
#endif
#ifdef MBEDTLS_SHA512_C
SHA2(sha512, sha512, ECCOP_SHA512_SIZE, mbedtls_sha512_starts(&engine->sha512, 0));
#else
const eccop_hash_function_t eccop_sha512 = {0};
#endif

size_t eccop_hash_size(const eccop_hash_function_t *function) {
    return function != NULL ? function->size : 0;
}

bool eccop_engine_start(const eccop_hash_function_t *function, eccop_hash_engine_t *engine) {
    return function->start(engine) == 0;
}

bool eccop_engine_copy(const eccop_hash_function_t *function, eccop_hash_engine_t *to,
                       const eccop_hash_engine_t *from) {
    function->copy(to, from);
    return true;
}

bool eccop_engine_update(const eccop_hash_function_t *function, eccop_hash_engine_t *engine,
                         const uint8_t *data, size_t size) {
    return function->update(engine, data, size) == 0;
}

bool eccop_engine_finish(const eccop_hash_function_t *function, eccop_hash_engine_t *engine,
                         uint8_t *digest) {
    return function->finish(engine, digest) == 0;
}

void eccop_engine_free(const eccop_hash_function_t *function, eccop_hash_engine_t *engine) {
    function->wipe(engine);
}

/* Without these, only an image that uses ECIES fails to link. */
#if defined(MBEDTLS_AES_C) && defined(MBEDTLS_CIPHER_MODE_CTR)
static eccop_status_t keep_if(eccop_aes_ctr_t *aes, bool done) {
    if (!done) {
        eccop_aes_ctr_wipe(aes);
    }
    return done ? ECCOP_OK : ECCOP_ERR_SYMMETRIC;
}

eccop_status_t eccop_aes_ctr_start(eccop_aes_ctr_t *aes, const uint8_t key[ECCOP_AES_KEY_SIZE]) {
    memset(aes, 0, sizeof *aes);
    mbedtls_aes_init(&aes->cipher);
    aes->running = true;
    return keep_if(aes, mbedtls_aes_setkey_enc(&aes->cipher, key, 8 * ECCOP_AES_KEY_SIZE) == 0);
}

eccop_status_t eccop_aes_ctr_apply(eccop_aes_ctr_t *aes, const uint8_t *in, uint8_t *out,
                                   size_t size) {
    return keep_if(aes,
                   aes->running && mbedtls_aes_crypt_ctr(&aes->cipher, size, &aes->offset,
                                                         aes->counter, aes->stream, in, out) == 0);
}

void eccop_aes_ctr_wipe(eccop_aes_ctr_t *aes) {
    if (aes->running) {
        mbedtls_aes_free(&aes->cipher);
    }
    mbedtls_platform_zeroize(aes, sizeof *aes);
}
#endif

#endif
