/* What the calls on the K-163 engine share: taking the core, and decoding their inputs. */
#ifndef ECCOP_KOBLITZ_OPERATION_H
#define ECCOP_KOBLITZ_OPERATION_H

#include "eccop/koblitz.h"
#include "operation.h"

#define NUMBER_SIZE ECCOP_KOBLITZ_NUMBER_SIZE

/* Like eccop_op_begin and eccop_op_end, without a curve. The engine starts and ends empty. */
void eccop_koblitz_begin(eccop_op_t *op, eccop_context_t *context);
eccop_status_t eccop_koblitz_end(eccop_op_t *op);

/* Waits for a result. False after any failure. */
bool eccop_koblitz_next(eccop_op_t *op, eccop_koblitz_result_t *result);

/* What a result's outcome means to a caller. */
eccop_status_t eccop_koblitz_status(const eccop_koblitz_result_t *result);

/* Whether a number is below 2^163. */
static inline bool eccop_koblitz_fits(const uint8_t number[NUMBER_SIZE]) {
    return number[0] >> ECCOP_KOBLITZ_BITS % 8u == 0;
}

/* Points `operand` at the coordinates of a SEC 1 point. False if it is not one. */
bool eccop_koblitz_decode(eccop_koblitz_operand_t *operand, const uint8_t *point, size_t size);

#endif
