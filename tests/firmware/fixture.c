#include "fixture.h"

#include "suite.h"

spy_t spy;
eccop_platform_t spied_platform;
eccop_device_t device;
eccop_context_t context;
eccop_driver_t probe;

static const eccop_platform_t *board;

/* A wipe that no driver has sent leaves the core as a reset does. */
void reset_core(void) {
    board->write(board->context, ECCOP_REG_COMMAND, ECCOP_COMMAND_WIPE_MASK);
    for (unsigned polls = 0; polls < 10000; polls++) {
        if ((board->read(board->context, ECCOP_REG_STATUS) & ECCOP_STATUS_BUSY_MASK) == 0) {
            return;
        }
    }
    TEST_FAIL_MESSAGE("the wipe did not end");
}

static void reset_if_at(uint32_t *slot, uint32_t offset) {
    if (*slot != 0 && *slot == offset) {
        *slot = 0;
        reset_core();
    }
}

static void note_access(uint32_t offset) {
    if (spy.before_access != NULL) {
        spy.before_access(offset);
    }
}

static uint32_t spy_read(void *board_context, uint32_t offset) {
    note_access(offset);
    reset_if_at(&spy.reset_before_read, offset);
    uint32_t value = spy.looks_absent ? 0 : board->read(board_context, offset);
    value ^= spy.misread != 0 && offset == spy.misread ? 0x100u : 0;
    return offset == ECCOP_REG_STATUS && spy.looks_busy ? value | ECCOP_STATUS_BUSY_MASK : value;
}

static void spy_write(void *board_context, uint32_t offset, uint32_t value) {
    note_access(offset);
    if (offset == ECCOP_REG_OPCODE && spy.before_push != NULL) {
        spy.before_push(value);
    }
    const bool in_call = spy.locks_held > 0 && !device.in_session;
    const bool is_users = offset >= ECCOP_WINDOW_PROGRAM &&
                          offset < ECCOP_WINDOW_PROGRAM + 4 * ECCOP_USER_PROGRAM_WORDS;
    TEST_ASSERT_FALSE_MESSAGE(in_call && is_users, "the library wrote among the users' words");
    spy.program_writes += offset >= ECCOP_WINDOW_PROGRAM && offset < ECCOP_WINDOW_REGISTERS;
    board->write(board_context, offset, value);
    reset_if_at(&spy.reset_after_write, offset);
}

static bool spy_wait(void *board_context, uint32_t timeout_ms) {
    spy.waits++;
    spy.waited_ms += timeout_ms;
    return !spy.looks_busy && board->wait(board_context, timeout_ms) && !spy.loses_interrupts;
}

static void spy_lock(void *board_context) {
    (void)board_context;
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held++);
}

static void spy_unlock(void *board_context) {
    (void)board_context;
    spy.locks_held--;
}

static bool spy_entropy(void *board_context, uint8_t *out, size_t size) {
    TEST_ASSERT_EQUAL_INT(1, spy.locks_held);
    spy.entropy_calls++;
    memset(out, 0, size);
    return spy.entropy_is_stuck || (!spy.entropy_fails && board->entropy(board_context, out, size));
}

void setUp(void) {
    spy = (spy_t){0};
    spied_platform = (eccop_platform_t){board->context, spy_read,   spy_write,  spy_wait,
                                        spy_lock,       spy_unlock, spy_entropy};
    context = (eccop_context_t){
        .device = &device, .curve = &eccop_p256, .protection = ECCOP_PROTECTION_NONE};
    ASSERT_OK(eccop_driver_init(&probe, board));
    ASSERT_OK(eccop_init(&device, &spied_platform));
}

void tearDown(void) {
    TEST_ASSERT_EQUAL_INT(0, spy.locks_held);
}

void flip_bit(uint32_t slot, unsigned bit) {
    uint8_t value[ECCOP_MAX_NUMBER_SIZE];
    ASSERT_OK(eccop_driver_read(&probe, slot, WHOLE(value)));
    value[sizeof value - 1 - bit / 8] ^= (uint8_t)(1u << bit % 8);
    ASSERT_OK(eccop_driver_write(&probe, slot, WHOLE(value)));
}

void damage_the_ladder(void) {
    const uint32_t undefined = ECCOP_WORD_UNDEFINED;
    ASSERT_OK(eccop_driver_load(&probe, ECCOP_LIB_ROUTINE_ECDH_NONE, &undefined, 1));
}

void assert_registers_are_clear(void) {
    for (unsigned index = 2; index < ECCOP_REGISTERS; index++) {
        uint8_t value[ECCOP_MAX_NUMBER_SIZE];
        ASSERT_OK(eccop_driver_read(&probe, ECCOP_SLOT_REGISTER(index), WHOLE(value)));
        ASSERT_ZERO(value);
    }
}

int eccop_run_tests(const eccop_platform_t *platform) {
    board = platform;
    UNITY_BEGIN();
    run_driver_tests();
    run_library_tests();
    run_recovery_tests();
    run_protection_tests();
    run_verdict_tests();
    run_session_tests();
    run_exchange_tests();
    run_xdh_tests();
    run_eddsa_tests();
    run_sealed_tests();
    run_sha2_tests();
    return UNITY_END();
}
