/* ECIES on a stream of any length. A message is the header R, the ciphertext C, then the tag t.
 *
 * With Z = h*k*Q, the X9.63 KDF with SHA-256 turns x(Z) and R into a key for AES-256-CTR, which
 * counts from zero, and one for HMAC-SHA-256 over C.
 *
 * Decryption reads C twice, so that no plaintext exists before the tag is checked:
 *     decrypt_start, authenticate..., check, decrypt..., decrypt_finish
 * Any failure, and each `finish`, wipes the state; later calls give ECCOP_ERR_STATE. */
#ifndef ECCOP_ECIES_H
#define ECCOP_ECIES_H

#include "eccop/eccop.h"
#include "eccop/sizes.h"
#include "eccop/symmetric_state.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ECCOP_ECIES_HEADER_SIZE(curve) ECCOP_PUBLIC_KEY_SIZE(curve)

/* Private. Fill it with zeros before the first `start`. */
typedef struct {
    uint32_t phase;
    eccop_aes_ctr_t aes;
    eccop_hmac_t hmac;
    uint8_t tag[ECCOP_ECIES_TAG_SIZE];
} eccop_ecies_t;

/* Draws the ephemeral key, and writes the header. */
eccop_status_t eccop_ecies_encrypt_start(eccop_ecies_t *ecies, eccop_context_t *context,
                                         const uint8_t *public_key, size_t public_size,
                                         uint8_t *header, size_t header_size);

/* Encrypts the next piece, of any size. `out` may be `in`. */
eccop_status_t eccop_ecies_encrypt(eccop_ecies_t *ecies, const uint8_t *in, uint8_t *out,
                                   size_t size);

eccop_status_t eccop_ecies_encrypt_finish(eccop_ecies_t *ecies, uint8_t tag[ECCOP_ECIES_TAG_SIZE]);

/* A header that is no usable point gives ECCOP_ERR_TAG, like any other change to a message. */
eccop_status_t eccop_ecies_decrypt_start(eccop_ecies_t *ecies, eccop_context_t *context,
                                         const uint8_t *private_key, size_t private_size,
                                         const uint8_t *header, size_t header_size);

/* The first pass takes the ciphertext piece by piece, and ends with the tag. */
eccop_status_t eccop_ecies_authenticate(eccop_ecies_t *ecies, const uint8_t *in, size_t size);
eccop_status_t eccop_ecies_check(eccop_ecies_t *ecies, const uint8_t *tag, size_t tag_size);

/* The second pass takes the same ciphertext. `out` may be `in`. */
eccop_status_t eccop_ecies_decrypt(eccop_ecies_t *ecies, const uint8_t *in, uint8_t *out,
                                   size_t size);

/* ECCOP_ERR_TAG if the passes saw different bytes. Keep the ciphertext where it cannot change
 * between them, or use no plaintext before this call succeeds. */
eccop_status_t eccop_ecies_decrypt_finish(eccop_ecies_t *ecies);

/* Wipes the state at any point. */
void eccop_ecies_abort(eccop_ecies_t *ecies);

#ifdef __cplusplus
}
#endif

#endif
