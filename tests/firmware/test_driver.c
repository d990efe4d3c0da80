#include "fixture.h"

#define R2 ECCOP_SLOT_REGISTER(2u)
#define INCREMENT_R2 ECCOP_WORD_ADDW(2u, 2u, 1u)

static eccop_driver_t *const driver = &device.driver;

static void test_init_reports_a_missing_core(void) {
    spy.looks_absent = true;
    ASSERT_STATUS(ECCOP_ERR_NO_CORE, eccop_init(&device, &spied_platform));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, verify_sample(sample_signature));
}

static void test_init_refuses_a_lock_without_its_unlock(void) {
    spied_platform.unlock = NULL;
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_init(&device, &spied_platform));
}

static void test_a_short_value_replaces_the_whole_register(void) {
    const uint8_t value[] = {1, 2, 3, 4, 5};
    uint8_t ones[ECCOP_MAX_NUMBER_SIZE], read[ECCOP_MAX_NUMBER_SIZE];
    memset(ones, 0xFF, sizeof ones);
    ASSERT_OK(eccop_driver_write(driver, R2, ones, driver->width / 8u));
    ASSERT_OK(eccop_driver_write(driver, R2, WHOLE(value)));
    ASSERT_OK(eccop_driver_read(driver, R2, WHOLE(read)));
    TEST_ASSERT_EACH_EQUAL_HEX8(0, read, sizeof read - sizeof value);
    ASSERT_SAME(&read[sizeof read - sizeof value], value);
}

static void test_a_value_wider_than_the_build_is_refused(void) {
    uint8_t value[ECCOP_MAX_NUMBER_SIZE + 1] = {1};
    ASSERT_STATUS(ECCOP_ERR_VALUE_SIZE,
                  eccop_driver_write(driver, R2, value, driver->width / 8u + 1));
}

static void test_a_refused_access_is_reported(void) {
    const uint8_t value[] = {7};
    ASSERT_STATUS(ECCOP_ERR_BUS, eccop_driver_write(driver, ECCOP_SLOT_REGISTER(1u), WHOLE(value)));
    ASSERT_OK(eccop_driver_stop(driver));
    ASSERT_OK(eccop_driver_write(driver, R2, WHOLE(value)));
}

static void test_more_words_than_the_fifo_holds_all_run(void) {
    uint32_t words[3 * ECCOP_FIFO_WORDS + 1];
    for (size_t i = 0; i < ECCOP_COUNT(words); i++) {
        words[i] = i % 2 ? ECCOP_WORD_MULLO(3u, 2u, 2u) : INCREMENT_R2; /* slower than the bus */
    }
    uint8_t count;
    ASSERT_OK(eccop_driver_run(driver, words, ECCOP_COUNT(words), 10));
    ASSERT_OK(eccop_driver_read(driver, R2, &count, 1));
    TEST_ASSERT_EQUAL_UINT(3 * ECCOP_FIFO_WORDS / 2 + 1, count);
}

/* Under FreeRTOS every wait, however short, lasts two ticks. */
static void test_a_long_timeout_is_spent_in_few_waits(void) {
    const uint32_t word = INCREMENT_R2;
    spy = (spy_t){.looks_busy = true};
    ASSERT_STATUS(ECCOP_ERR_TIMEOUT, eccop_driver_run(driver, &word, 1, UINT16_MAX));
    TEST_ASSERT_EQUAL_UINT(UINT16_MAX, spy.waited_ms);
    TEST_ASSERT_LESS_OR_EQUAL_UINT(16, spy.waits);
}

static void test_an_error_gives_its_cause_and_address(void) {
    const uint32_t routine[] = {INCREMENT_R2, ECCOP_WORD_ADDW(1u, 2u, 2u), ECCOP_WORD_RETURN()};
    const uint32_t words[] = {ECCOP_WORD_CALL(40u), INCREMENT_R2, INCREMENT_R2};
    ASSERT_OK(eccop_driver_load(driver, 40, routine, 3));
    ASSERT_STATUS(ECCOP_ERR_CORE, eccop_driver_run(driver, words, 3, 10));
    TEST_ASSERT_EQUAL_UINT(ECCOP_CAUSE_READ_ONLY, driver->error.cause);
    TEST_ASSERT_TRUE(driver->error.in_program);
    TEST_ASSERT_EQUAL_UINT(41, driver->error.address);
}

static void test_a_reset_is_reported_until_the_next_stop(void) {
    const uint32_t word = INCREMENT_R2;
    uint8_t value = 1;
    reset_core();
    ASSERT_STATUS(ECCOP_ERR_RESET, eccop_driver_run(driver, &word, 1, 10));
    ASSERT_STATUS(ECCOP_ERR_RESET, eccop_driver_read(driver, R2, &value, 1));
    ASSERT_STATUS(ECCOP_ERR_RESET, eccop_driver_write(driver, R2, &value, 1));
    ASSERT_OK(eccop_driver_stop(driver));
    ASSERT_OK(eccop_driver_run(driver, &word, 1, 10));
}

static void test_a_program_must_fit_the_memory(void) {
    const uint32_t words[] = {INCREMENT_R2, INCREMENT_R2};
    ASSERT_OK(eccop_driver_load(driver, ECCOP_PROGRAM_WORDS - 2, words, 2));
    ASSERT_STATUS(ECCOP_ERR_PROGRAM_SIZE,
                  eccop_driver_load(driver, ECCOP_PROGRAM_WORDS - 1, words, 2));
    ASSERT_STATUS(ECCOP_ERR_PROGRAM_SIZE, eccop_driver_load(driver, SIZE_MAX, words, 2));
}

void run_driver_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_init_reports_a_missing_core);
    RUN_TEST(test_init_refuses_a_lock_without_its_unlock);
    RUN_TEST(test_a_short_value_replaces_the_whole_register);
    RUN_TEST(test_a_value_wider_than_the_build_is_refused);
    RUN_TEST(test_a_refused_access_is_reported);
    RUN_TEST(test_more_words_than_the_fifo_holds_all_run);
    RUN_TEST(test_a_long_timeout_is_spent_in_few_waits);
    RUN_TEST(test_an_error_gives_its_cause_and_address);
    RUN_TEST(test_a_reset_is_reported_until_the_next_stop);
    RUN_TEST(test_a_program_must_fit_the_memory);
}
