/* Station-to-station ECDH: two parties who know each other's signing keys agree on a fresh key.
 *
 *     initiator                    responder
 *     start    --- message 1 --->  respond
 *     confirm  <-- message 2 ----
 *              --- message 3 --->  accept
 *
 * docs/station-to-station.md has the messages. One that is changed, replayed or reflected gives
 * ECCOP_ERR_HANDSHAKE. Any failure, and each side's last step, wipes the state. */
#ifndef ECCOP_STS_H
#define ECCOP_STS_H

#include "eccop/eccop.h"
#include "eccop/sizes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ECCOP_STS_KEY_SIZE 32u

/* `id_size` is that of the sender's identity. */
#define ECCOP_STS_MESSAGE1_SIZE(curve, id_size) (2u + (id_size) + ECCOP_PUBLIC_KEY_SIZE(curve))
#define ECCOP_STS_PROOF_SIZE(curve) (ECCOP_SIGNATURE_SIZE(curve) + ECCOP_STS_MAC_SIZE)
#define ECCOP_STS_MESSAGE2_SIZE(curve, id_size)                                                    \
    (ECCOP_STS_MESSAGE1_SIZE(curve, id_size) + ECCOP_STS_PROOF_SIZE(curve))
#define ECCOP_STS_MESSAGE3_SIZE(curve) (1u + ECCOP_STS_PROOF_SIZE(curve))

/* One side's view. Identities are 1 to 64 bytes and differ. Both keys are on the context's curve.
 */
typedef struct {
    const uint8_t *id;
    size_t id_size;
    const uint8_t *private_key;
    size_t private_size;
    const uint8_t *peer_id;
    size_t peer_id_size;
    const uint8_t *peer_key;
    size_t peer_key_size;
} eccop_sts_parties_t;

/* Private. Fill it with zeros before the first step. */
typedef struct {
    uint32_t expects; /* the number of the next message, or 0 */
    uint8_t ephemeral[ECCOP_MAX_NUMBER_SIZE];
    uint8_t offer[2u + ECCOP_STS_MAX_ID_SIZE + ECCOP_MAX_PUBLIC_KEY_SIZE];
    size_t offer_size;
    uint8_t transcript[64];
    uint8_t keys[ECCOP_STS_MAC_SIZE + ECCOP_STS_KEY_SIZE];
} eccop_sts_t;

/* Each `out_size` is the room in `out`, which must not overlap `in`. */
eccop_status_t eccop_sts_start(eccop_sts_t *sts, eccop_context_t *context,
                               const eccop_sts_parties_t *parties, uint8_t *out, size_t out_size);

eccop_status_t eccop_sts_respond(eccop_sts_t *sts, eccop_context_t *context,
                                 const eccop_sts_parties_t *parties, const uint8_t *in,
                                 size_t in_size, uint8_t *out, size_t out_size);

/* `key` is written only once the peer is authenticated. */
eccop_status_t eccop_sts_confirm(eccop_sts_t *sts, eccop_context_t *context,
                                 const eccop_sts_parties_t *parties, const uint8_t *in,
                                 size_t in_size, uint8_t *out, size_t out_size,
                                 uint8_t key[ECCOP_STS_KEY_SIZE]);

eccop_status_t eccop_sts_accept(eccop_sts_t *sts, eccop_context_t *context, const uint8_t *peer_key,
                                size_t peer_key_size, const uint8_t *in, size_t in_size,
                                uint8_t key[ECCOP_STS_KEY_SIZE]);

/* Wipes the state at any point. */
void eccop_sts_abort(eccop_sts_t *sts);

#ifdef __cplusplus
}
#endif

#endif
