/* The K-163 calls of the C library, on a platform that can misbehave.
 * The UART brings a domain's key, then BATCH entries: two digests and a right signature each. */
#include <string.h>

#include "board.h"
#include "eccop/koblitz.h"
#include "unity.h"

#define BATCH 40u
#define ASSERT_STATUS(expected, call) TEST_ASSERT_EQUAL_INT(expected, call)

static uint8_t domain[1 + 2 * ECCOP_KOBLITZ_NUMBER_SIZE];
static struct {
    uint8_t identity[ECCOP_KOBLITZ_DIGEST_SIZE], message[ECCOP_KOBLITZ_DIGEST_SIZE];
    uint8_t signature[ECCOP_KOBLITZ_SIGNATURE_SIZE];
} samples[BATCH];

static eccop_platform_t board, platform;
static eccop_device_t device;
static eccop_context_t context = {.device = &device};
static eccop_koblitz_entry_t entries[BATCH];

static struct {
    bool hides_results, sleeps_in_vain, resets;
    uint32_t tag_mask; /* clears bits of each result's tag */
    unsigned result_words;
    int locks_held;
} spy;

static uint32_t spied_read(void *bus, uint32_t offset) {
    uint32_t word = board.read(bus, offset);
    if (offset == ECCOP_REG_KOBLITZ_STATUS && spy.hides_results) {
        word &= ~ECCOP_KOBLITZ_STATUS_RESULT_WORDS_MASK;
    }
    if (offset == ECCOP_REG_KOBLITZ_RESULT &&
        spy.result_words++ % ECCOP_KOBLITZ_RESULT_WORDS == 0) {
        word &= ~spy.tag_mask;
    }
    return word;
}

static bool spied_wait(void *bus, uint32_t timeout_ms) {
    if (spy.resets && (board.read(bus, ECCOP_REG_STATUS) & ECCOP_STATUS_BUSY_MASK) == 0) {
        spy.resets = false;
        board.write(bus, ECCOP_REG_COMMAND, ECCOP_COMMAND_WIPE_MASK);
    }
    return board.wait(bus, timeout_ms) && !spy.sleeps_in_vain;
}

static void lock(void *bus) {
    (void)bus;
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held++);
}

static void unlock(void *bus) {
    (void)bus;
    spy.locks_held--;
}

static eccop_status_t verify(size_t count) {
    return eccop_koblitz_verify(&context, domain, sizeof domain, entries, count);
}

static void assert_none_valid(size_t count, eccop_status_t status) {
    ASSERT_STATUS(status, verify(count));
    for (size_t i = 0; i < count; i++) {
        ASSERT_STATUS(status, entries[i].status);
        TEST_ASSERT_EQUAL_HEX32(ECCOP_VERDICT_INVALID, entries[i].verdict);
    }
}

void setUp(void) {
    memset(&spy, 0, sizeof spy);
    for (size_t i = 0; i < BATCH; i++) {
        entries[i] = (eccop_koblitz_entry_t){
            .identity_digest = samples[i].identity,
            .message_digest = samples[i].message,
            .signature = samples[i].signature,
            .signature_size = sizeof samples[i].signature,
            .verdict = ECCOP_VERDICT_VALID,
        };
    }
}

/* Whatever a test did, the mutex is free and the next call is served. */
void tearDown(void) {
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held);
    setUp();
    ASSERT_STATUS(ECCOP_OK, verify(1));
}

static void test_a_batch_longer_than_the_fifos_gets_each_verdict(void) {
    entries[5].message_digest = samples[6].message;
    entries[6].signature_size--;
    entries[BATCH - 1].signature = NULL;
    ASSERT_STATUS(ECCOP_ERR_SIGNATURE, verify(BATCH));
    for (size_t i = 0; i < BATCH; i++) {
        const eccop_status_t status = i == 5                       ? ECCOP_ERR_SIGNATURE
                                      : (i == 6 || i == BATCH - 1) ? ECCOP_ERR_KOBLITZ_SIGNATURE
                                                                   : ECCOP_OK;
        ASSERT_STATUS(status, entries[i].status);
        TEST_ASSERT_EQUAL(status == ECCOP_OK, entries[i].verdict == ECCOP_VERDICT_VALID);
    }
}

static void test_a_lost_interrupt_costs_only_time(void) {
    spy.sleeps_in_vain = true;
    ASSERT_STATUS(ECCOP_OK, verify(3));
}

static void test_a_silent_engine_times_out(void) {
    spy.hides_results = true;
    assert_none_valid(3, ECCOP_ERR_TIMEOUT);
}

static void test_a_reset_while_the_engine_works_is_named(void) {
    spy.resets = true;
    assert_none_valid(1, ECCOP_ERR_RESET);
}

static void test_a_tag_that_comes_twice_takes_back_every_verdict(void) {
    spy.tag_mask = 2;
    assert_none_valid(4, ECCOP_ERR_FAULT);
}

static void test_missing_arguments_are_refused(void) {
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, verify(0));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_koblitz_verify(NULL, domain, 43, entries, 1));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_koblitz_verify(&context, domain, 43, NULL, 1));
    ASSERT_STATUS(ECCOP_ERR_POINT_ENCODING, eccop_koblitz_verify(&context, NULL, 43, entries, 1));
    entries[1].identity_digest = NULL;
    assert_none_valid(2, ECCOP_ERR_ARGUMENT);
}

static void test_multiply_takes_scalars_of_any_length_and_names_a_long_one(void) {
    uint8_t one[40] = {[39] = 1}, x[ECCOP_KOBLITZ_NUMBER_SIZE];
    const eccop_koblitz_term_t terms[] = {
        {NULL, 0, domain, sizeof domain},
        {one, sizeof one, domain, sizeof domain},
    };
    size_t culprit = 9;
    ASSERT_STATUS(ECCOP_OK, eccop_koblitz_multiply(&context, terms, 2, x, sizeof x, NULL));
    TEST_ASSERT_EQUAL_HEX8_ARRAY(&domain[1], x, sizeof x);
    ASSERT_STATUS(ECCOP_ERR_POINT_INFINITY,
                  eccop_koblitz_multiply(&context, terms, 1, x, 21, NULL));
    ASSERT_STATUS(ECCOP_ERR_LENGTH, eccop_koblitz_multiply(&context, terms, 2, x, 20, NULL));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_koblitz_multiply(&context, terms, 4, x, 21, NULL));
    for (size_t at = 18; at <= 19; at++) {
        one[at] = 8;
        ASSERT_STATUS(ECCOP_ERR_KOBLITZ_SCALAR,
                      eccop_koblitz_multiply(&context, terms, 2, x, sizeof x, &culprit));
        TEST_ASSERT_EQUAL(1, culprit);
        one[at] = 0;
    }
}

static void test_jobs_left_by_the_driver_reach_no_later_call(void) {
    const eccop_koblitz_operand_t nothing[ECCOP_KOBLITZ_TERMS] = {{0}};
    while (eccop_koblitz_has_room(&device.driver)) {
        ASSERT_STATUS(ECCOP_OK, eccop_koblitz_submit(&device.driver, 0, nothing));
    }
    ASSERT_STATUS(ECCOP_OK, verify(2));
}

int board_main(void) {
    platform = board = board_platform();
    platform.read = spied_read;
    platform.wait = spied_wait;
    platform.lock = lock;
    platform.unlock = unlock;
    if (!board_receive_all(domain, sizeof domain) ||
        !board_receive_all((uint8_t *)samples, sizeof samples) ||
        eccop_init(&device, &platform) != ECCOP_OK) {
        board_fail("no samples, or no core");
    }
    UNITY_BEGIN();
    RUN_TEST(test_a_batch_longer_than_the_fifos_gets_each_verdict);
    RUN_TEST(test_a_lost_interrupt_costs_only_time);
    RUN_TEST(test_a_silent_engine_times_out);
    RUN_TEST(test_a_reset_while_the_engine_works_is_named);
    RUN_TEST(test_a_tag_that_comes_twice_takes_back_every_verdict);
    RUN_TEST(test_missing_arguments_are_refused);
    RUN_TEST(test_multiply_takes_scalars_of_any_length_and_names_a_long_one);
    RUN_TEST(test_jobs_left_by_the_driver_reach_no_later_call);
    return UNITY_END();
}
