/* Getting a curve into the core, and keeping the last few there. */
#ifndef ECCOP_CURVE_SETUP_H
#define ECCOP_CURVE_SETUP_H

#include "operation.h"

/* Writes the plain parameters and the lengths, ready for the routine derive_constants. */
void eccop_curve_write(eccop_op_t *op);

/* Makes the operation's curve current, from the cache if it is there. Counts as set-up. */
void eccop_curve_select(eccop_op_t *op, eccop_curve_needs_t needs);

/* Selects it once more, if it was selected. */
void eccop_curve_refresh(eccop_op_t *op);

#endif
