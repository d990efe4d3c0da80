/* One library call's use of the core.
 *
 * A call begins, checks its arguments, and hands eccop_op_perform a function that makes one pass of
 * its computation. The first failure sticks in `status`, and every later step then does nothing, so
 * a pass reads as a list of steps. REG and ROUTINE name those of firmware/programs/library.s.
 *
 * The quickest pass writes all its inputs, rings the doorbell once, and reads its results. Writes
 * and reads are checked by the next run or by the end of the call, and not each by itself. */
#ifndef ECCOP_OPERATION_H
#define ECCOP_OPERATION_H

#include "device.h"
#include "shape.h"

#define REG(name) ECCOP_LIB_REG_##name
#define ROUTINE(name) ECCOP_LIB_ROUTINE_##name

/* The word that sets one of an image's counters. */
#define SET_COUNTER(image, name, value)                                                            \
    ECCOP_WORD_SET(ECCOP_##image##_COUNTER_##name, ECCOP_SOURCE_ZERO, (uint32_t)(value))

/* The variants of a routine, indexed by protection level. */
#define ECCOP_LEVELS(routine)                                                                      \
    {                                                                                              \
        [ECCOP_PROTECTION_NONE] = routine##_NONE,                                                  \
        [ECCOP_PROTECTION_STANDARD] = routine##_STANDARD,                                          \
        [ECCOP_PROTECTION_HIGH] = routine##_HIGH,                                                  \
    }
typedef uint16_t eccop_levels_t[ECCOP_PROTECTION_HIGH + 1];

/* More than half of all random scalars are in range, so this many failures mean a stuck source. */
#define ECCOP_MAX_CANDIDATES 128u

/* The longest result: a public key. */
#define ECCOP_MAX_RESULT_SIZE ECCOP_MAX_PUBLIC_KEY_SIZE

typedef struct eccop_opened eccop_opened_t;

typedef struct eccop_op {
    eccop_status_t status;
    eccop_device_t *device;
    eccop_protection_t masking; /* the context's level for a secret, and otherwise NONE */
    bool twice;                 /* a second pass must confirm the first */
    bool confirming;            /* this is that pass */
    const eccop_curve_t *curve; /* with `shape`, for a curve that has a slot */
    eccop_shape_t shape;
    void (*make_table)(struct eccop_op *op); /* for an Edwards curve, and otherwise NULL */
    eccop_stats_t *stats;
    uint32_t *meter;            /* the member of `stats` that cycles go to */
    uint32_t counted;           /* the core's cycles that have gone to one of them */
    uint32_t clear;             /* a bit for each of r0 to r31 that is known to hold 0 */
    eccop_cached_curve_t *slot; /* the curve's, once it is prepared */
    bool is_stale;              /* the core has lost what the cache says that it holds */
    eccop_opened_t *opened;     /* the call's key, if that is sealed (seal_key.h) */
    bool has_drawn;
    uint32_t last_drawn[4]; /* the start of the entropy hook's latest bytes */
} eccop_op_t;

typedef enum {
    ECCOP_OP_PUBLIC, /* nothing is masked, so no level needs entropy or spare width */
    ECCOP_OP_SECRET,
} eccop_secrecy_t;

/* Checks the context, and clears its stats. After false only `status` may be used. */
bool eccop_op_begin(eccop_op_t *op, eccop_context_t *context, eccop_secrecy_t secrecy);

/* One whole computation, from writing its inputs to reading its result. It starts on a stopped
 * core, and must take nothing from an earlier pass but its random inputs. `result` has the size
 * that eccop_op_perform was given. */
typedef void eccop_pass_t(eccop_op_t *op, void *job, uint8_t *result);

/* Takes the core, loads `image` unless NULL, and runs `pass`: twice at level HIGH, and all over
 * again if a word of the core's memories was damaged. Then wipes the core and gives it back. `out`
 * is written only on success, which needs both passes to succeed with the same result. */
eccop_status_t eccop_op_perform(eccop_op_t *op, const eccop_image_t *image, eccop_pass_t *pass,
                                void *job, uint8_t *out, size_t size);

/* Ends a key generation: copies the drawn key to `out` on success, wipes it, and gives `status`. */
eccop_status_t eccop_release_key(eccop_status_t status, uint8_t *drawn, uint8_t *out, size_t size);

static inline bool eccop_op_ok(const eccop_op_t *op) {
    return op->status == ECCOP_OK;
}

/* Takes a step's status, or fails with `error` unless `condition` holds. */
static inline void eccop_op_note(eccop_op_t *op, eccop_status_t status) {
    if (eccop_op_ok(op)) {
        op->status = status;
    }
}

static inline void eccop_op_require(eccop_op_t *op, bool condition, eccop_status_t error) {
    if (!condition) {
        eccop_op_note(op, error);
    }
}

/* Requires an input of exactly, or an output of at least, `needed` bytes. */
void eccop_op_require_input(eccop_op_t *op, const void *input, size_t size, size_t needed);
void eccop_op_require_output(eccop_op_t *op, const void *output, size_t size, size_t needed);

/* ---- The steps of a pass. ---- */

void eccop_op_write(eccop_op_t *op, unsigned index, const uint8_t *value, size_t size);
void eccop_op_read(eccop_op_t *op, unsigned index, uint8_t *value, size_t size);

/* Runs at most a FIFO's worth of words. `configure` is for those that only set counters and the
 * length, and counts as set-up. */
void eccop_op_run(eccop_op_t *op, const uint32_t *words, size_t count);
void eccop_op_configure(eccop_op_t *op, const uint32_t *words, size_t count);
void eccop_op_call(eccop_op_t *op, unsigned routine);

/* Stops the core, which keeps its registers but not its counters. */
void eccop_op_stop(eccop_op_t *op);

/* The doorbell: calls a long routine that starts with checks (programs/common/admission.s). Gives
 * how many of its `checks` said yes. If that is not all, the core has been stopped, and the cycles
 * count as set-up. Otherwise the routine has left its own verdict in REG(OUTCOME). */
unsigned eccop_op_ring(eccop_op_t *op, unsigned routine, unsigned checks);

/* Whether a register holds the yes of programs/common/verdict.s. False after any failure. */
bool eccop_op_says_yes(eccop_op_t *op, unsigned index);

/* Fails with `error` unless the doorbell's outcome is yes. */
static inline void eccop_op_confirm(eccop_op_t *op, eccop_status_t error) {
    eccop_op_require(op, eccop_op_says_yes(op, REG(OUTCOME)), error);
}

/* Calls a routine for its verdict. `check` fails with `error` unless that is yes. */
bool eccop_op_test(eccop_op_t *op, unsigned routine);
void eccop_op_check(eccop_op_t *op, unsigned routine, eccop_status_t error);

/* Calls the level's variant of a routine, with a fresh seed if it masks. Its verdict is its check
 * of its own result, so a no is a fault. */
void eccop_op_compute(eccop_op_t *op, const eccop_levels_t levels);

/* Writes that seed, if the operation masks. */
void eccop_op_seed_masks(eccop_op_t *op);

/* Fills `out` from the entropy hook. A source that is stuck makes the call run twice. With a sealed
 * key the bytes also depend on the device secret and the request. */
void eccop_op_draw(eccop_op_t *op, uint8_t *out, size_t size);

/* Writes a fresh seed for the core's generator to a register. */
void eccop_op_write_seed(eccop_op_t *op, unsigned index);

#endif
