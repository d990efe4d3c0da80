/* The ECC library: keys, ECDSA and ECDH on any prime curve, computed by the coprocessor.
 *
 * An input's size must be exact, and an output's at least what curve.h gives. Public keys come in
 * as SEC 1 points, compressed or not, and go out uncompressed. A call that fails leaves no secret
 * in its outputs or in the core, and the device serves the next call. A private key may be
 * sealed: see sealed.h. */
#ifndef ECCOP_ECCOP_H
#define ECCOP_ECCOP_H

#include "eccop/curve.h"
#include "eccop/driver.h"

#ifdef __cplusplus
extern "C" {
#endif

/* These three are private to the library. */
typedef struct {
    uint16_t blind_bits; /* of r in the blinded scalar k + r*n */
    uint16_t spacing;    /* of the comb's teeth */
} eccop_comb_t;

typedef struct {
    uint32_t last_used;      /* 0 for an empty slot */
    uint32_t restore_cycles; /* as measured when it was set up */
    uint8_t numbers[6u][ECCOP_MAX_NUMBER_SIZE];
    uint16_t field_size, order_size, length;
    eccop_comb_t comb;
    bool is_edwards, has_table;
    uint8_t verifications; /* without it */
} eccop_cached_curve_t;

typedef struct {
    const struct eccop_sealing *sealing; /* NULL without eccop_sealed_init */
    eccop_root_t root;
    uint8_t key[32], pin_key[32], board[8];
    bool has_secret, unlocked;
} eccop_vault_t;

/* One coprocessor, shared by all tasks. Only `repairs` and the driver's width, lanes and features
 * are for reading. */
typedef struct {
    eccop_driver_t driver;
    bool in_session;
    uint32_t loaded;  /* a bit for each image that is known to be in the program memory */
    uint32_t repairs; /* calls that found the core's memories damaged or reset, and started over */
    uint32_t uses, idle_since, calls_without_room;
    eccop_cached_curve_t cache[ECCOP_CACHED_CURVES];
    eccop_vault_t vault;
} eccop_device_t;

/* A context filled with zeros has the standard level. Above NONE, a call that uses a secret needs
 * entropy. At HIGH every call is computed twice, verifications and validations too. */
typedef enum {
    ECCOP_PROTECTION_STANDARD = 0,
    ECCOP_PROTECTION_NONE = 1,
    ECCOP_PROTECTION_HIGH = 2,
} eccop_protection_t;

/* Core clocks of the last call. */
typedef struct {
    uint32_t cycles;       /* the operation, without the curve's set-up */
    uint32_t setup_cycles; /* selecting the curve, and on first use its constants and table */
} eccop_stats_t;

/* What one task works with: `eccop_context_t context = {.device = &device, .curve = &curve};` */
typedef struct {
    eccop_device_t *device;
    const eccop_curve_t *curve;
    eccop_protection_t protection;
    eccop_stats_t stats; /* written by every call */
} eccop_context_t;

/* The hash that RFC 6979 derives the nonce with: the one that made the digest. */
typedef enum {
    ECCOP_HASH_SHA1 = 1,
    ECCOP_HASH_SHA224 = 2,
    ECCOP_HASH_SHA256 = 3,
    ECCOP_HASH_SHA384 = 4,
    ECCOP_HASH_SHA512 = 5,
} eccop_hash_t;

typedef enum {
    ECCOP_NONCE_HEDGED = 0,        /* RFC 6979 with fresh entropy mixed in */
    ECCOP_NONCE_DETERMINISTIC = 1, /* RFC 6979 */
} eccop_nonce_t;

/* No cleared, stuck or slightly damaged word reads as ECCOP_VERDICT_VALID. */
typedef uint32_t eccop_verdict_t;
#define ECCOP_VERDICT_INVALID 0u
#define ECCOP_VERDICT_VALID 0x5AC3693Cu

/* Finds the core, wipes it and loads the programs. Call it once, before tasks share the device. */
eccop_status_t eccop_init(eccop_device_t *device, const eccop_platform_t *platform);

/* Checks the context's curve and names the bad parameter (ECCOP_ERR_CURVE_...) or, unless
 * `allow_weak` is set, its weakness (ECCOP_ERR_WEAK_...). Needs no entropy. The other calls trust
 * their curve, so run this once on parameters that come from outside. */
eccop_status_t eccop_curve_validate(eccop_context_t *context, bool allow_weak);

/* Draws a private key d and computes d*G. */
eccop_status_t eccop_keygen(eccop_context_t *context, uint8_t *private_key, size_t private_size,
                            uint8_t *public_key, size_t public_size);

/* Computes d*G. */
eccop_status_t eccop_public_key(eccop_context_t *context, const uint8_t *private_key,
                                size_t private_size, uint8_t *public_key, size_t public_size);

/* Checks range, curve and subgroup. `uncompressed`, unless NULL, receives the point with its y. */
eccop_status_t eccop_public_key_validate(eccop_context_t *context, const uint8_t *public_key,
                                         size_t public_size, uint8_t *uncompressed,
                                         size_t uncompressed_size);

/* ECDSA on a digest of any length. The signature is r, then s. */
eccop_status_t eccop_sign(eccop_context_t *context, const uint8_t *private_key, size_t private_size,
                          eccop_hash_t hash, const uint8_t *digest, size_t digest_size,
                          eccop_nonce_t nonce, uint8_t *signature, size_t signature_size);

/* The same with the smaller of s and n - s, as Bitcoin and Ethereum require. */
eccop_status_t eccop_sign_low_s(eccop_context_t *context, const uint8_t *private_key,
                                size_t private_size, eccop_hash_t hash, const uint8_t *digest,
                                size_t digest_size, eccop_nonce_t nonce, uint8_t *signature,
                                size_t signature_size);

/* Gives ECCOP_OK and ECCOP_VERDICT_VALID for a right signature, and only then. A wrong one, of
 * whatever length, gives ECCOP_ERR_SIGNATURE. Validates the key. Needs no entropy. */
eccop_status_t eccop_verify(eccop_context_t *context, const uint8_t *public_key, size_t public_size,
                            const uint8_t *digest, size_t digest_size, const uint8_t *signature,
                            size_t signature_size, eccop_verdict_t *verdict);

/* Turns a strict DER signature into r, then s. Anything else gives ECCOP_ERR_SIGNATURE. */
eccop_status_t eccop_signature_from_der(const eccop_curve_t *curve, const uint8_t *der,
                                        size_t der_size, uint8_t *signature, size_t signature_size);

/* The x of d*Q, for a Q in the subgroup of order n. */
eccop_status_t eccop_ecdh(eccop_context_t *context, const uint8_t *private_key, size_t private_size,
                          const uint8_t *peer, size_t peer_size, uint8_t *secret,
                          size_t secret_size);

/* The x of h*d*Q, for any Q on the curve. ECCOP_ERR_POINT_SUBGROUP if h*Q is infinity. */
eccop_status_t eccop_ecdh_cofactor(eccop_context_t *context, const uint8_t *private_key,
                                   size_t private_size, const uint8_t *peer, size_t peer_size,
                                   uint8_t *secret, size_t secret_size);

#ifdef __cplusplus
}
#endif

#endif
