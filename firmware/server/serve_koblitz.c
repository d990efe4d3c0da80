/* Sums of multiples and self-certified signatures, on the K-163 engine. */
#include <string.h>

#include "eccop/koblitz.h"
#include "state.h"

#define ENTRY_SIZE (2u * ECCOP_KOBLITZ_DIGEST_SIZE + ECCOP_KOBLITZ_SIGNATURE_SIZE)

static eccop_koblitz_term_t term_of(wire_bytes_t scalar, wire_bytes_t point) {
    return (eccop_koblitz_term_t){scalar.data, scalar.size, point.data, point.size};
}

/* A reply that fails has no fields, so these statuses travel as a field, beside their term. */
static bool is_about_the_terms(eccop_status_t status) {
    return status == ECCOP_ERR_KOBLITZ_SCALAR || status == ECCOP_ERR_POINT_ENCODING ||
           status == ECCOP_ERR_POINT_INFINITY || status == ECCOP_ERR_POINT_OFF_CURVE ||
           status == ECCOP_ERR_POINT_SUBGROUP;
}

eccop_status_t serve_koblitz_multiply(server_t *server, const wire_koblitz_multiply_t *request,
                                      wire_writer_t *reply) {
    const eccop_koblitz_term_t terms[ECCOP_KOBLITZ_TERMS] = {
        term_of(request->k1, request->p1),
        term_of(request->k2, request->p2),
        term_of(request->k3, request->p3),
    };
    uint8_t x[ECCOP_KOBLITZ_NUMBER_SIZE] = {0};
    size_t culprit = 0;
    const eccop_status_t status =
        eccop_koblitz_multiply(&server->context, terms, ECCOP_KOBLITZ_TERMS, x, sizeof x, &culprit);
    wire_write_number(reply, status, 1);
    wire_write_number(reply, (uint32_t)culprit, 1);
    memcpy(wire_reserve(reply, sizeof x), x, sizeof x);
    return is_about_the_terms(status) ? ECCOP_OK : status;
}

eccop_status_t serve_koblitz_verify(server_t *server, const wire_koblitz_verify_t *request,
                                    wire_writer_t *reply) {
    eccop_koblitz_entry_t entries[WIRE_MAX_PAYLOAD / ENTRY_SIZE];
    const size_t count = request->entries.size / ENTRY_SIZE;
    if (request->entries.size % ENTRY_SIZE != 0 || count > WIRE_MAX_PAYLOAD / ENTRY_SIZE) {
        return ECCOP_ERR_LENGTH;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *entry = &request->entries.data[i * ENTRY_SIZE];
        entries[i] = (eccop_koblitz_entry_t){
            .identity_digest = entry,
            .message_digest = &entry[ECCOP_KOBLITZ_DIGEST_SIZE],
            .signature = &entry[2u * ECCOP_KOBLITZ_DIGEST_SIZE],
            .signature_size = ECCOP_KOBLITZ_SIGNATURE_SIZE,
        };
    }
    const eccop_status_t status = eccop_koblitz_verify(&server->context, request->domain_key.data,
                                                       request->domain_key.size, entries, count);
    uint8_t *statuses = wire_reserve(reply, count);
    for (size_t i = 0; i < count; i++) {
        statuses[i] = (uint8_t)entries[i].status;
    }
    return status == ECCOP_ERR_SIGNATURE ? ECCOP_OK : status;
}
