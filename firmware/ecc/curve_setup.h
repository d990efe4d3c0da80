/* Getting a curve into the core, and keeping the last few there. */
#ifndef ECCOP_CURVE_SETUP_H
#define ECCOP_CURVE_SETUP_H

#include "operation.h"

typedef enum {
    ECCOP_CONSTANTS_ONLY,
    ECCOP_WITH_TABLE,       /* also the multiples of G */
    ECCOP_TABLE_IF_IT_PAYS, /* those only once the curve has served several verifications */
} eccop_curve_needs_t;

/* eccop_op_begin, for an operation on the context's curve, whose form it checks. */
bool eccop_curve_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy);

/* Writes the plain parameters and the lengths, ready for the routine derive_constants. */
void eccop_curve_write(eccop_op_t *op);

/* Finds the operation's curve in the cache, or sets it up there, and sets the core's counters for
 * it. Counts as set-up. Gives whether the curve has its table. */
bool eccop_curve_prepare(eccop_op_t *op, eccop_curve_needs_t needs);

/* For a call that can do without a slot, before it takes the core: whether its curve has one, or
 * can take one that is empty, or has lain idle while several such calls did without. */
bool eccop_curve_finds_room(eccop_op_t *op);

/* Whether the prepared curve's n has enough bits for a verification's comb to run beside its
 * ladder. */
bool eccop_curve_fits_comb(const eccop_op_t *op);

/* Loads the prepared curve's constants into their registers. Each pass does so anew, since a
 * constant may be damaged on its way. */
void eccop_curve_restore(eccop_op_t *op);

/* Both of those, for a pass that goes step by step. */
bool eccop_curve_select(eccop_op_t *op, eccop_curve_needs_t needs);

/* Runs one of programs/weierstrass/calls.s on the prepared curve. `refusals` has a status for each
 * check after the curve's own. One of ECCOP_OK leaves the pass going, and the curve prepared. Gives
 * whether every check said yes. */
bool eccop_curve_ring(eccop_op_t *op, unsigned routine, const eccop_status_t *refusals,
                      unsigned count);

#endif
