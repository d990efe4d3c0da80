/* The shared coprocessor: its mutex, its entropy and the state of its memories. */
#ifndef ECCOP_DEVICE_H
#define ECCOP_DEVICE_H

#include "eccop/eccop.h"
#include "library_words.h"

/* Far above the longest routine, a 1024-bit primality test, on a slow core clock. */
#define ECCOP_LIBRARY_TIMEOUT_MS 2000u

/* r0 and r1 are constants. */
#define ECCOP_FIRST_WRITABLE 2u

#define ECCOP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* ECCOP_ERR_STATE, with the mutex given back, if a session has the core. */
eccop_status_t eccop_device_lock(const eccop_device_t *device);
void eccop_device_unlock(const eccop_device_t *device);

eccop_status_t eccop_device_entropy(const eccop_device_t *device, uint8_t *out, size_t size);

/* Writes a fresh seed for the core's generator to a register. */
eccop_status_t eccop_device_write_seed(eccop_device_t *device, unsigned index);

/* Wipes the core, and trusts neither its program memory nor its table again. */
eccop_status_t eccop_device_forget(eccop_device_t *device);

/* Stops the core, and loads the library unless it is known to be there. */
eccop_status_t eccop_device_prepare(eccop_device_t *device);

#endif
