/* What the operations on a secret scalar share. */
#ifndef ECCOP_SECRET_H
#define ECCOP_SECRET_H

#include "operation.h"

/* A routine's variants, indexed by protection level. */
#define ECCOP_LEVELS(name)                                                                         \
    ((const unsigned[]){                                                                           \
        [ECCOP_PROTECTION_NONE] = ROUTINE(name##_NONE),                                            \
        [ECCOP_PROTECTION_STANDARD] = ROUTINE(name##_STANDARD),                                    \
        [ECCOP_PROTECTION_HIGH] = ROUTINE(name##_HIGH),                                            \
    })

/* The longest result: a public key. */
#define ECCOP_MAX_RESULT_SIZE ECCOP_MAX_PUBLIC_KEY_SIZE

/* One whole computation, from writing its inputs to reading its result. */
typedef void eccop_pass_t(eccop_op_t *op, const void *inputs, uint8_t *result);

/* Requires a private key of the right length and range. */
void eccop_secret_check_key(eccop_op_t *op, const uint8_t *key, size_t size);

/* Whether a random candidate is between 1 and n - 1. A rejected one is independent of the secret
 * that is finally used, and its cycles count as set-up. */
bool eccop_secret_accepts(eccop_op_t *op, const uint8_t *candidate);

/* More than half of all candidates are accepted, so this many failures mean a stuck source. */
#define ECCOP_MAX_CANDIDATES 128u

/* Calls the level's variant of a routine, with a fresh seed if it needs one. */
void eccop_secret_call(eccop_op_t *op, const unsigned *levels);

/* Requires that routine's check of its result. */
void eccop_secret_check_result(eccop_op_t *op);

/* Runs `pass`, twice at level HIGH or if `repeat` is set, and ends the operation. `out` is written
 * only on success, which needs the results to agree. */
eccop_status_t eccop_secret_finish(eccop_op_t *op, eccop_pass_t *pass, const void *inputs,
                                   bool repeat, uint8_t *out, size_t size);

#endif
