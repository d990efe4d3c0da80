#include "eccop/koblitz_driver.h"

#include "bus.h"

#define FORM_BITS 2u

bool eccop_koblitz_has_room(const eccop_driver_t *driver) {
    const uint32_t status = get(driver, ECCOP_REG_KOBLITZ_STATUS);
    return FIELD(status, KOBLITZ_STATUS_JOB_FREE) >= ECCOP_KOBLITZ_JOB_WORDS;
}

bool eccop_koblitz_has_result(const eccop_driver_t *driver) {
    const uint32_t status = get(driver, ECCOP_REG_KOBLITZ_STATUS);
    return FIELD(status, KOBLITZ_STATUS_RESULT_WORDS) >= ECCOP_KOBLITZ_RESULT_WORDS;
}

static bool lacks_result(const eccop_driver_t *driver) {
    return !eccop_koblitz_has_result(driver);
}

static void put_number(const eccop_driver_t *driver, const uint8_t *number) {
    size_t size = number == NULL ? 0 : ECCOP_KOBLITZ_NUMBER_SIZE;
    for (unsigned i = 0; i < ECCOP_KOBLITZ_NUMBER_WORDS; i++) {
        put(driver, ECCOP_REG_KOBLITZ_JOB, take_low_word(number, &size));
    }
}

eccop_status_t eccop_koblitz_submit(eccop_driver_t *driver, uint16_t tag,
                                    const eccop_koblitz_operand_t terms[ECCOP_KOBLITZ_TERMS]) {
    uint32_t header = (uint32_t)tag << ECCOP_KOBLITZ_JOB_TAG_SHIFT;
    for (unsigned i = 0; i < ECCOP_KOBLITZ_TERMS; i++) {
        header |= (uint32_t)terms[i].form << (ECCOP_KOBLITZ_JOB_FORMS_SHIFT + FORM_BITS * i);
    }
    put(driver, ECCOP_REG_KOBLITZ_JOB, header);
    for (unsigned i = 0; i < ECCOP_KOBLITZ_TERMS; i++) {
        put_number(driver, terms[i].k);
    }
    for (unsigned i = 0; i < ECCOP_KOBLITZ_TERMS; i++) {
        put_number(driver, terms[i].x);
        put_number(driver, terms[i].y);
    }
    return eccop_driver_check(driver);
}

eccop_status_t eccop_koblitz_collect(eccop_driver_t *driver, eccop_koblitz_result_t *result,
                                     uint32_t timeout_ms) {
    const eccop_status_t status = eccop_driver_wait(driver, lacks_result, &timeout_ms);
    if (status != ECCOP_OK) { /* a reset abandons every job */
        return eccop_driver_check(driver) == ECCOP_ERR_RESET ? ECCOP_ERR_RESET : status;
    }
    const uint32_t header = get(driver, ECCOP_REG_KOBLITZ_RESULT);
    result->tag = (uint16_t)FIELD(header, KOBLITZ_RESULT_TAG);
    result->outcome = (uint8_t)FIELD(header, KOBLITZ_RESULT_OUTCOME);
    result->term = (uint8_t)FIELD(header, KOBLITZ_RESULT_TERM);
    for (size_t size = sizeof result->x; size > 0;) {
        give_low_word(result->x, &size, get(driver, ECCOP_REG_KOBLITZ_RESULT));
    }
    return eccop_driver_check(driver);
}

uint32_t eccop_koblitz_cycles(const eccop_driver_t *driver) {
    return get(driver, ECCOP_REG_KOBLITZ_CYCLES);
}
