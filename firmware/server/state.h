/* What the server remembers between requests, for its handlers. It keeps no long-term key. */
#ifndef ECCOP_SERVER_STATE_H
#define ECCOP_SERVER_STATE_H

#include "eccop/ecies.h"
#include "eccop/eddsa.h"
#include "eccop/program.h"
#include "eccop/sts.h"
#include "generated/commands.h"

struct server {
    const char *name;
    bool in_session;
    uint32_t last_tag;
    /* Its curve is NULL until one is selected. Its level is the request's, and its stats go in the
     * reply. */
    eccop_context_t context;
    eccop_ecies_t ecies;
    eccop_sts_t initiator, responder;
    eccop_eddsa_signer_t signer;
    eccop_eddsa_verifier_t verifier;
    eccop_session_t program;
};

/* Makes eccop_server_entropy fail until the next seed. No program may be open. */
void server_forget_seed(server_t *server);

/* Ends the EdDSA job, if it is open. */
void server_abort_eddsa(server_t *server);

static inline void server_write_verdict(wire_writer_t *reply, eccop_verdict_t verdict) {
    wire_write_number(reply, verdict == ECCOP_VERDICT_VALID ? WIRE_FLAG_YES : WIRE_FLAG_NO, 1);
}

_Static_assert(WIRE_PROTECTION_STANDARD == ECCOP_PROTECTION_STANDARD &&
                   WIRE_PROTECTION_NONE == ECCOP_PROTECTION_NONE &&
                   WIRE_PROTECTION_HIGH == ECCOP_PROTECTION_HIGH,
               "the wire's protection levels are the library's");

#endif
