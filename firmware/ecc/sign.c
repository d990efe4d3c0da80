/* ECDSA signing, with the nonces of RFC 6979. */
#include <string.h>

#include "curve_setup.h"
#include "mbedtls/hmac_drbg.h"
#include "mbedtls/platform_util.h"
#include "secret.h"

#define HEDGE_SIZE 32u

typedef struct {
    const uint8_t *key, *digest;
    size_t digest_size;
    const mbedtls_md_info_t *hash;
    uint8_t hedge[HEDGE_SIZE]; /* the additional data of the RFC's section 3.6 */
    size_t hedge_size;
} request_t;

static const mbedtls_md_info_t *find_hash(eccop_hash_t hash) {
    static const mbedtls_md_type_t types[] = {
        [ECCOP_HASH_SHA1] = MBEDTLS_MD_SHA1,     [ECCOP_HASH_SHA224] = MBEDTLS_MD_SHA224,
        [ECCOP_HASH_SHA256] = MBEDTLS_MD_SHA256, [ECCOP_HASH_SHA384] = MBEDTLS_MD_SHA384,
        [ECCOP_HASH_SHA512] = MBEDTLS_MD_SHA512,
    };
    return (unsigned)hash < ECCOP_COUNT(types) ? mbedtls_md_info_from_type(types[hash]) : NULL;
}

/* Writes the key and the digest to the core, and seeds the generator of nonces with them. */
static void start(eccop_op_t *op, const request_t *request, mbedtls_hmac_drbg_context *nonces) {
    size_t size = op->curve->order_size;
    uint8_t seed[2 * ECCOP_MAX_NUMBER_SIZE + HEDGE_SIZE];
    uint8_t *digest = &seed[size];

    memcpy(seed, request->key, size);
    eccop_leftmost_bits(&op->shape, digest, request->digest, request->digest_size);
    memcpy(&seed[2 * size], request->hedge, request->hedge_size);
    eccop_op_write(op, REG(KEY), seed, size);
    eccop_op_write(op, REG(DIGEST), digest, size);
    eccop_op_call(op, ROUTINE(REDUCE_DIGEST));
    eccop_op_read(op, REG(DIGEST), digest, size);

    int failed =
        mbedtls_hmac_drbg_seed_buf(nonces, request->hash, seed, 2 * size + request->hedge_size);
    eccop_op_require(op, !failed, ECCOP_ERR_SYMMETRIC);
    mbedtls_platform_zeroize(seed, sizeof seed);
}

/* Signs with the next nonce. False if that is out of range, or makes r or s zero. */
static bool try_nonce(eccop_op_t *op, mbedtls_hmac_drbg_context *nonces, uint8_t *signature) {
    size_t size = op->curve->order_size;
    uint8_t nonce[ECCOP_MAX_NUMBER_SIZE] = {0};
    eccop_op_require(op, mbedtls_hmac_drbg_random(nonces, nonce, size) == 0, ECCOP_ERR_SYMMETRIC);
    eccop_leftmost_bits(&op->shape, nonce, nonce, size);
    bool usable = eccop_secret_accepts(op, nonce);
    if (usable) {
        eccop_op_write(op, REG(NONCE), nonce, size);
        eccop_secret_call(op, ECCOP_LEVELS(SIGN));
        eccop_op_read(op, REG(SIG_R), signature, size);
        eccop_op_read(op, REG(SIG_S), &signature[size], size);
        usable = eccop_op_is_set(op, REG(USABLE));
        eccop_secret_check_result(op);
    }
    mbedtls_platform_zeroize(nonce, sizeof nonce);
    return usable;
}

static void sign_once(eccop_op_t *op, const void *request, uint8_t *signature) {
    mbedtls_hmac_drbg_context nonces;
    mbedtls_hmac_drbg_init(&nonces);
    start(op, request, &nonces);
    bool done = false;
    for (unsigned tries = 0; tries < ECCOP_MAX_CANDIDATES && !done && eccop_op_ok(op); tries++) {
        done = try_nonce(op, &nonces, signature);
    }
    eccop_op_require(op, done, ECCOP_ERR_FAULT);
    mbedtls_hmac_drbg_free(&nonces);
}

eccop_status_t eccop_sign(eccop_context_t *context, const uint8_t *private_key, size_t private_size,
                          eccop_hash_t hash, const uint8_t *digest, size_t digest_size,
                          eccop_nonce_t nonce, uint8_t *signature, size_t signature_size) {
    eccop_op_t op;
    if (!eccop_op_begin(&op, context, ECCOP_OP_SECRET)) {
        return eccop_op_end(&op);
    }
    bool hedged = nonce == ECCOP_NONCE_HEDGED;
    request_t request = {
        .key = private_key,
        .digest = digest,
        .digest_size = digest_size,
        .hash = find_hash(hash),
        .hedge_size = hedged ? HEDGE_SIZE : 0,
    };
    eccop_op_require(&op, hedged || nonce == ECCOP_NONCE_DETERMINISTIC, ECCOP_ERR_ARGUMENT);
    eccop_op_require(&op, digest != NULL || digest_size == 0, ECCOP_ERR_ARGUMENT);
    eccop_op_require(&op, request.hash != NULL, ECCOP_ERR_HASH);
    eccop_op_require_output(&op, signature, signature_size, ECCOP_SIGNATURE_SIZE(op.curve));
    if (hedged) {
        eccop_op_note(&op, eccop_device_entropy(op.device, request.hedge, HEDGE_SIZE));
    }
    do {
        eccop_curve_select(&op, ECCOP_WITH_TABLE);
        eccop_secret_check_key(&op, private_key, private_size);
    } while (eccop_op_repair(&op));

    /* A faulty signature beside the right one with the same nonce would reveal the key. */
    bool repeat = !hedged && op.protection != ECCOP_PROTECTION_NONE;
    eccop_status_t status = eccop_secret_finish(&op, sign_once, &request, repeat, signature,
                                                ECCOP_SIGNATURE_SIZE(op.curve));
    mbedtls_platform_zeroize(&request, sizeof request);
    return status;
}
