/* The shared coprocessor: its mutex, and the state of its memories. */
#ifndef ECCOP_DEVICE_H
#define ECCOP_DEVICE_H

#include "eccop/eccop.h"
#include "generated/library_words.h"

/* Far above the longest routine, a 1024-bit primality test, on a slow core clock. */
#define ECCOP_LIBRARY_TIMEOUT_MS 2000u

/* r0 and r1 are constants. */
#define ECCOP_FIRST_WRITABLE 2u

#define ECCOP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* One of the images of isa/eccop_isa/memory.toml. Only the code that names one links its words. */
typedef struct {
    const uint32_t *words;
    uint16_t origin, count;
    uint32_t mask; /* its bit in the device's `loaded` */
} eccop_image_t;

#define ECCOP_IMAGE(prefix)                                                                        \
    {(const uint32_t[])ECCOP_##prefix##_WORDS, ECCOP_##prefix##_ORIGIN,                            \
     ECCOP_##prefix##_WORD_COUNT, ECCOP_IMAGE_##prefix##_MASK}

/* Whether eccop_init has found its core. An inline function would lengthen every call. */
#define ECCOP_IS_READY(device) ((device) != NULL && (device)->driver.width != 0)

/* ECCOP_ERR_STATE, with the mutex given back, if a session has the core. */
eccop_status_t eccop_device_lock(const eccop_device_t *device);
void eccop_device_unlock(const eccop_device_t *device);

/* Wipes the core, and trusts neither its program memory nor its table again. */
eccop_status_t eccop_device_forget(eccop_device_t *device);

/* Stops the core, and clears r2 to r31 at least. Loads the library, and `image` unless NULL, if
 * they are not known to be there. */
eccop_status_t eccop_device_prepare(eccop_device_t *device, const eccop_image_t *image);

#endif
