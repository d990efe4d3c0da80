/* Ed25519 and Ed448, the signatures of RFC 8032 and FIPS 186-5, computed by the coprocessor.
 *
 * Keys are the RFC's strings of `curve->size` bytes, and a signature has twice as many. An input's
 * size must be exact, and an output's at least that. The context's own curve is not used and may be
 * NULL. A private key may be sealed (eccop/sealed.h). docs/eddsa.md says what verification accepts.
 */
#ifndef ECCOP_EDDSA_H
#define ECCOP_EDDSA_H

#include "eccop/sizes.h"
#include "eccop/symmetric.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ECCOP_ED25519_KEY_SIZE 32u
#define ECCOP_ED25519_SIGNATURE_SIZE 64u
#define ECCOP_ED448_KEY_SIZE 57u
#define ECCOP_ED448_SIGNATURE_SIZE 114u

/* Only `size` is for reading, and only the two curves below are valid. */
typedef struct {
    uint16_t size;
    const struct eccop_edwards *group;
    const struct eccop_eddsa_hash *hash;
} eccop_eddsa_curve_t;

/* An image links only those that it names. Ed448 gives ECCOP_ERR_NO_SHAKE unless the library was
 * compiled with ECCOP_WITH_SHAKE256. */
extern const eccop_eddsa_curve_t eccop_ed25519, eccop_ed448;

/* Which of the RFC's variants. NULL, or all zeros, is plain Ed25519 or Ed448. */
typedef struct {
    /* Ed25519ph or Ed448ph. The message that these calls take is then the real message's digest,
     * of ECCOP_EDDSA_PREHASH_SIZE bytes: its SHA-512, or for Ed448 its SHAKE256. */
    bool prehashed;
    /* Without `prehashed`, a context that is not empty makes Ed25519 into Ed25519ctx. */
    const uint8_t *context;
    size_t context_size;
} eccop_eddsa_variant_t;

/* Draws a private key, and computes its public key. */
eccop_status_t eccop_eddsa_keygen(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                  uint8_t *private_key, size_t private_size, uint8_t *public_key,
                                  size_t public_size);

/* Any string is a private key. */
eccop_status_t eccop_eddsa_public_key(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                      const uint8_t *private_key, size_t private_size,
                                      uint8_t *public_key, size_t public_size);

/* Requires the canonical encoding of a point of order n. */
eccop_status_t eccop_eddsa_public_key_validate(eccop_context_t *context,
                                               const eccop_eddsa_curve_t *curve,
                                               const uint8_t *public_key, size_t public_size);

/* Takes no public key, since a wrong one would give the private key away: it computes its own.
 * ECCOP_ERR_MESSAGE_CHANGED if the message changes during the call. */
eccop_status_t eccop_eddsa_sign(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                const eccop_eddsa_variant_t *variant, const uint8_t *private_key,
                                size_t private_size, const uint8_t *message, size_t message_size,
                                uint8_t *signature, size_t signature_size);

/* Gives ECCOP_OK and ECCOP_VERDICT_VALID for a right signature, and only then. A wrong one, of
 * whatever length, gives ECCOP_ERR_SIGNATURE, and a bad key ECCOP_ERR_POINT_... Needs no entropy.
 */
eccop_status_t eccop_eddsa_verify(eccop_context_t *context, const eccop_eddsa_curve_t *curve,
                                  const eccop_eddsa_variant_t *variant, const uint8_t *public_key,
                                  size_t public_size, const uint8_t *message, size_t message_size,
                                  const uint8_t *signature, size_t signature_size,
                                  eccop_verdict_t *verdict);

/* ---- The same for a message in pieces, of any size. ----
 *
 * A job keeps the context's device and level from its start, and holds the core only during a call.
 * Any failure ends the job and wipes it, and later calls give ECCOP_ERR_STATE. `start` takes any
 * memory but a running job. Zeros are a job that has ended. The members are private. */

typedef union {
    eccop_hash_state_t sha512;
    uint64_t shake256[54];
} eccop_eddsa_hash_state_t;

typedef struct {
    const eccop_eddsa_curve_t *curve; /* NULL once ended */
    eccop_device_t *device;
    eccop_protection_t protection;
    bool prehashed;
    uint8_t passes; /* 2 if everything is computed twice, else 1 */
    uint8_t taken;  /* bytes of a digest, in this read */
    eccop_eddsa_hash_state_t challenge[2];
} eccop_eddsa_job_t;

typedef struct {
    eccop_eddsa_job_t job;
    bool rewound, is_sealed;
    uint32_t masks[8]; /* what a sealed key adds to the entropy */
    eccop_eddsa_hash_state_t first_read, second_read[2];
    uint8_t scalar[2][ECCOP_ED448_KEY_SIZE];
    uint8_t nonce[ECCOP_ED448_SIGNATURE_SIZE], r[ECCOP_ED448_KEY_SIZE];
} eccop_eddsa_signer_t;

typedef struct {
    eccop_eddsa_job_t job;
    uint8_t key[ECCOP_ED448_KEY_SIZE], signature[ECCOP_ED448_SIGNATURE_SIZE];
    bool has_signature; /* its length was right */
} eccop_eddsa_verifier_t;

/* Signing reads its message twice: start, update..., rewind, update..., finish. The pieces of the
 * two reads may differ in size. If their bytes differ, `finish` gives ECCOP_ERR_MESSAGE_CHANGED,
 * and nothing that depends on the key has left the job. `rewind` and `finish` use the core, and
 * each writes its own share of the clocks to the stats of `context`, which is on the same device.
 */
eccop_status_t eccop_eddsa_sign_start(eccop_eddsa_signer_t *signer, eccop_context_t *context,
                                      const eccop_eddsa_curve_t *curve,
                                      const eccop_eddsa_variant_t *variant,
                                      const uint8_t *private_key, size_t private_size);
eccop_status_t eccop_eddsa_sign_update(eccop_eddsa_signer_t *signer, const uint8_t *data,
                                       size_t size);
eccop_status_t eccop_eddsa_sign_rewind(eccop_eddsa_signer_t *signer, eccop_context_t *context);
eccop_status_t eccop_eddsa_sign_finish(eccop_eddsa_signer_t *signer, eccop_context_t *context,
                                       uint8_t *signature, size_t signature_size);
void eccop_eddsa_sign_abort(eccop_eddsa_signer_t *signer);

/* Verification reads it once: start, update..., finish. */
eccop_status_t eccop_eddsa_verify_start(eccop_eddsa_verifier_t *verifier, eccop_context_t *context,
                                        const eccop_eddsa_curve_t *curve,
                                        const eccop_eddsa_variant_t *variant,
                                        const uint8_t *public_key, size_t public_size,
                                        const uint8_t *signature, size_t signature_size);
eccop_status_t eccop_eddsa_verify_update(eccop_eddsa_verifier_t *verifier, const uint8_t *data,
                                         size_t size);
eccop_status_t eccop_eddsa_verify_finish(eccop_eddsa_verifier_t *verifier, eccop_context_t *context,
                                         eccop_verdict_t *verdict);
void eccop_eddsa_verify_abort(eccop_eddsa_verifier_t *verifier);

#ifdef __cplusplus
}
#endif

#endif
