/* Sessions for users' own programs. */
#include "eccop/program.h"

#include "curve_setup.h"
#include "scheme_entries.h"
#include "symmetric.h"

#define SEED_REGISTER (ECCOP_REGISTERS - 1u)

static bool is_open(const eccop_session_t *session) {
    return session != NULL && session->device != NULL;
}

static eccop_status_t load_curve(eccop_session_t *session, const eccop_curve_t *curve) {
    uint32_t cycles = 0;
    eccop_op_t op = {.device = session->device, .curve = curve, .meter = &cycles};
    op.status = eccop_shape_of(&op.shape, curve, session->device->driver.width, false);
    if (eccop_op_ok(&op)) {
        eccop_curve_write(&op);
        eccop_op_call(&op, ROUTINE(DERIVE_CONSTANTS));
        session->length = op.shape.length;
        session->order_bits = op.shape.order_bits;
    }
    return op.status;
}

/* A stop clears the moduli, the length and the counters, but the curve's registers stay. */
static eccop_status_t stop(const eccop_session_t *session) {
    const uint32_t restore[] = {
        ECCOP_WORD_LENGTH(ECCOP_SOURCE_ZERO, session->length),
        SET_COUNTER(LIB, ORDER_BITS, session->order_bits),
        ECCOP_WORD_MODULUS(0u, REG(P)),
        ECCOP_WORD_MODULUS(1u, REG(P)),
    };
    eccop_driver_t *driver = &session->device->driver;
    eccop_status_t status = eccop_driver_stop(driver);
    if (status == ECCOP_OK && session->length != 0) {
        status = eccop_driver_run(driver, restore, ECCOP_COUNT(restore), ECCOP_LIBRARY_TIMEOUT_MS);
    }
    return status;
}

eccop_status_t eccop_program_begin(eccop_session_t *session, eccop_device_t *device,
                                   const eccop_curve_t *curve) {
    if (session == NULL || !ECCOP_IS_READY(device)) {
        return ECCOP_ERR_ARGUMENT;
    }
    if (is_open(session) || eccop_device_lock(device) != ECCOP_OK) {
        return ECCOP_ERR_STATE;
    }
    device->in_session = true;
    *session = (eccop_session_t){.device = device};
    eccop_status_t status = eccop_device_prepare(device, NULL);
    if (status == ECCOP_OK) {
        status = eccop_driver_wipe(&device->driver); /* `end` empties the cache to match */
    }
    if (status == ECCOP_OK && curve != NULL) {
        status = load_curve(session, curve);
    }
    session->r_bits = eccop_driver_r_bits(&device->driver);
    if (status != ECCOP_OK) {
        (void)eccop_program_end(session);
    }
    return status;
}

eccop_status_t eccop_program_begin_scheme(eccop_session_t *session, eccop_context_t *context) {
    eccop_op_t op;
    if (eccop_curve_begin(&op, context, ECCOP_OP_SECRET)) {
        op.status = eccop_program_begin(session, op.device, NULL);
    }
    if (!eccop_op_ok(&op)) {
        return op.status;
    }
    session->has_scheme = true;
    session->length = op.shape.length;
    session->order_bits = op.shape.order_bits;
    eccop_scheme_entries_load(&op);
    if (eccop_op_ok(&op) && op.masking != ECCOP_PROTECTION_NONE) {
        op.status = eccop_program_seed(session);
    }
    session->r_bits = eccop_driver_r_bits(&op.device->driver);
    if (!eccop_op_ok(&op)) {
        (void)eccop_program_end(session);
    }
    return op.status;
}

eccop_status_t eccop_program_load(eccop_session_t *session, size_t address, const uint32_t *words,
                                  size_t count) {
    if (!is_open(session)) {
        return ECCOP_ERR_STATE;
    }
    if (words == NULL && count > 0) {
        return ECCOP_ERR_ARGUMENT;
    }
    eccop_status_t status = eccop_driver_load(&session->device->driver, address, words, count);
    if (status != ECCOP_ERR_PROGRAM_SIZE && address + count > session->loaded_end) {
        session->loaded_end = (uint16_t)(address + count);
    }
    return status;
}

static eccop_status_t check_access(const eccop_session_t *session, unsigned index, unsigned first,
                                   const uint8_t *value, size_t size) {
    if (!is_open(session)) {
        return ECCOP_ERR_STATE;
    }
    bool valid = index >= first && index < ECCOP_REGISTERS && (value != NULL || size == 0);
    return valid ? ECCOP_OK : ECCOP_ERR_ARGUMENT;
}

eccop_status_t eccop_program_set(eccop_session_t *session, unsigned index, const uint8_t *value,
                                 size_t size) {
    eccop_status_t status = check_access(session, index, ECCOP_FIRST_WRITABLE, value, size);
    if (status != ECCOP_OK) {
        return status;
    }
    return eccop_driver_write(&session->device->driver, ECCOP_SLOT_REGISTER(index), value, size);
}

eccop_status_t eccop_program_get(eccop_session_t *session, unsigned index, uint8_t *value,
                                 size_t size) {
    eccop_status_t status = check_access(session, index, 0, value, size);
    if (status != ECCOP_OK) {
        return status;
    }
    return eccop_driver_read(&session->device->driver, ECCOP_SLOT_REGISTER(index), value, size);
}

eccop_status_t eccop_program_seed(eccop_session_t *session) {
    static const uint32_t words[] = {
        ECCOP_WORD_SEED(SEED_REGISTER),
        ECCOP_WORD_ADDW(SEED_REGISTER, 0u, 0u),
    };
    if (!is_open(session)) {
        return ECCOP_ERR_STATE;
    }
    eccop_op_t op = {.device = session->device};
    eccop_op_write_seed(&op, SEED_REGISTER);
    mbedtls_platform_zeroize(op.last_drawn, sizeof op.last_drawn);
    if (!eccop_op_ok(&op)) {
        return op.status;
    }
    return eccop_program_run(session, words, ECCOP_COUNT(words), ECCOP_LIBRARY_TIMEOUT_MS);
}

eccop_status_t eccop_program_run(eccop_session_t *session, const uint32_t *words, size_t count,
                                 uint32_t timeout_ms) {
    if (!is_open(session)) {
        return ECCOP_ERR_STATE;
    }
    if (words == NULL && count > 0) {
        return ECCOP_ERR_ARGUMENT;
    }
    eccop_driver_t *driver = &session->device->driver;
    uint32_t before = eccop_driver_cycles(driver);
    eccop_status_t status = eccop_driver_run(driver, words, count, timeout_ms);
    session->cycles = eccop_driver_cycles(driver) - before;
    session->r_bits = eccop_driver_r_bits(driver);
    session->error = status == ECCOP_ERR_CORE ? driver->error : (eccop_core_error_t){0};
    if (status == ECCOP_OK) {
        return status;
    }
    eccop_status_t stopped = stop(session);
    if (stopped != ECCOP_OK) {
        return stopped;
    }
    return status == ECCOP_ERR_CORE ? ECCOP_ERR_PROGRAM : status;
}

eccop_status_t eccop_program_call(eccop_session_t *session, size_t address, uint32_t timeout_ms) {
    if (address >= ECCOP_PROGRAM_WORDS) {
        return ECCOP_ERR_ARGUMENT;
    }
    const uint32_t call = ECCOP_WORD_CALL((uint32_t)address);
    return eccop_program_run(session, &call, 1, timeout_ms);
}

eccop_status_t eccop_program_end(eccop_session_t *session) {
    if (!is_open(session)) {
        return ECCOP_OK;
    }
    eccop_device_t *device = session->device;
    eccop_status_t status = eccop_device_forget(device);
    /* The next session must not be able to run this one's words. */
    const uint32_t undefined = ECCOP_WORD_UNDEFINED;
    for (size_t address = 0; address < session->loaded_end && status == ECCOP_OK; address++) {
        status = eccop_driver_load(&device->driver, address, &undefined, 1);
    }
    if (session->has_scheme && status == ECCOP_OK) { /* nor its entries, which all call this */
        status = eccop_driver_load(&device->driver, ROUTINE(LOAD_SHAPE), &undefined, 1);
    }
    session->device = NULL;
    device->in_session = false;
    eccop_device_unlock(device);
    return status;
}
