/* The primitives on the SHA-2 unit, against the same calls on Mbed TLS's hashes. */
#include "ecc/nonces.h"
#include "eccop/ecies.h"
#include "eccop/program.h"
#include "eccop/sealed.h"
#include "eccop/sts.h"
#include "fixture.h"

#define SOFTWARE eccop_hasher(NULL)
#define UNIT eccop_hasher(&device)

static const eccop_hash_function_t *const functions[] = {&eccop_sha224, &eccop_sha256,
                                                         &eccop_sha384, &eccop_sha512};
static _Alignas(uint32_t) uint8_t noise[4400];

static unsigned accesses, mishap_at;
static uint32_t last_offset;
static void (*mishap)(void);

static void watch_the_unit(uint32_t offset) {
    if (offset >= ECCOP_REG_SHA2_OPEN && offset < ECCOP_WINDOW_PROGRAM) {
        TEST_ASSERT_EQUAL_INT(1, spy.locks_held);
        if (++accesses == mishap_at) {
            mishap();
        }
    }
}

static void watch(void) {
    if (!ECCOP_HAS(&device.driver, SHA2)) {
        TEST_IGNORE_MESSAGE("this build has no SHA-2 unit");
    }
    uint32_t value = 1;
    for (size_t i = 0; i < sizeof noise; i++) {
        value = value * 1664525u + 1013904223u;
        noise[i] = (uint8_t)(value >> 24);
    }
    accesses = mishap_at = 0;
    spy.before_access = watch_the_unit;
}

/* Each of these hashes `size` bytes, which start `size % 4` past a word, and so does `out`. */
typedef eccop_status_t use_t(const eccop_hash_function_t *function, eccop_hasher_t hasher,
                             size_t size, uint8_t *out);

static eccop_status_t hash(const eccop_hash_function_t *function, eccop_hasher_t hasher,
                           size_t size, uint8_t *out) {
    eccop_hash_state_t state;
    eccop_hash_start(&state, function, hasher);
    eccop_hash_update(&state, &noise[size % 4], size / 32);
    eccop_hash_update(&state, NULL, 0);
    eccop_hash_update(&state, &noise[size % 4 + size / 32], size - size / 32);
    return eccop_hash_finish(&state, out);
}

static eccop_status_t tag(const eccop_hash_function_t *function, eccop_hasher_t hasher, size_t size,
                          uint8_t *out) {
    const eccop_bytes_t parts[] = {{noise, 1}, {NULL, 0}, {&noise[size % 4], size}};
    return eccop_hmac(function, hasher, &noise[size % 4], size % 200, parts, ECCOP_COUNT(parts),
                      out);
}

static eccop_status_t draw(const eccop_hash_function_t *function, eccop_hasher_t hasher,
                           size_t size, uint8_t *out) {
    eccop_drbg_t drbg;
    eccop_drbg_start(&drbg, function, hasher, &noise[size % 4], size);
    eccop_status_t status = eccop_drbg_generate(&drbg, out, size % 70);
    if (status == ECCOP_OK) {
        eccop_drbg_reseed(&drbg, noise, 5);
        status = eccop_drbg_generate(&drbg, out, 70);
    }
    eccop_drbg_wipe(&drbg);
    return status;
}

/* The third candidate, with other uses of the unit and a stop of the core before it. */
static eccop_status_t nonce(const eccop_hash_function_t *function, eccop_hasher_t hasher,
                            size_t size, uint8_t *out) {
    eccop_nonces_t nonces;
    eccop_status_t status = ECCOP_OK;
    eccop_nonces_start(&nonces, hasher.device, function, &noise[size % 4], &noise[201],
                       size % ECCOP_MAX_NUMBER_SIZE + 1, noise,
                       size % 2 ? 0 : ECCOP_MAX_HEDGE_SIZE);
    spy.locks_held++;
    for (int i = 0; i < 3 && status == ECCOP_OK; i++) {
        uint8_t other[ECCOP_SHA256_SIZE];
        ASSERT_OK(eccop_driver_stop(&probe));
        status = hash(&eccop_sha256, eccop_hasher_held(hasher.device), 0, other);
        status = status == ECCOP_OK ? eccop_nonces_next(&nonces, out) : status;
    }
    spy.locks_held--;
    eccop_nonces_wipe(&nonces);
    return status;
}

static void assert_as_in_software(use_t *use, const eccop_hash_function_t *function, size_t size) {
    _Alignas(uint32_t) uint8_t expected[ECCOP_MAX_NUMBER_SIZE + 4] = {0},
                                                                found[sizeof expected] = {0};
    const unsigned before = accesses;
    ASSERT_OK(use(function, SOFTWARE, size, &expected[size % 4]));
    TEST_ASSERT_EQUAL_UINT(before, accesses);
    ASSERT_OK(use(function, UNIT, size, &found[size % 4]));
    TEST_ASSERT_GREATER_THAN_UINT(before, accesses);
    ASSERT_SAME(expected, found);
}

static void assert_for_each_hash(use_t *use, const size_t *sizes, size_t count) {
    watch();
    for (size_t i = 0; i < ECCOP_COUNT(functions) * count; i++) {
        assert_as_in_software(use, functions[i / count], sizes[i % count]);
    }
}

static void test_a_hash_is_the_same_around_each_block_and_past_one_use(void) {
    const size_t sizes[] = {0, 1, 55, 56, 63, 64, 111, 112, 128, 130, 4301};
    assert_for_each_hash(hash, sizes, ECCOP_COUNT(sizes));
}

static void test_a_tag_is_the_same_with_a_key_or_a_message_too_long_for_one_use(void) {
    const size_t sizes[] = {0, 3, 32, 64, 65, 128, 129, 4210};
    assert_for_each_hash(tag, sizes, ECCOP_COUNT(sizes));
}

static void test_the_generator_is_the_same_with_a_seed_too_long_for_the_unit(void) {
    const size_t sizes[] = {0, 48, 249, 250, 251, 252};
    assert_for_each_hash(draw, sizes, ECCOP_COUNT(sizes));
}

static void test_a_nonce_is_the_same_whatever_happens_between_its_candidates(void) {
    const size_t sizes[] = {20, 31, 65, 98, 127};
    assert_for_each_hash(nonce, sizes, ECCOP_COUNT(sizes));
}

static void test_sha1_stays_in_software(void) {
    uint8_t digest[20];
    watch();
    ASSERT_OK(hash(&eccop_sha1, UNIT, 100, digest));
    TEST_ASSERT_EQUAL_UINT(0, accesses);
}

static void test_hashes_and_signatures_take_turns_on_the_unit(void) {
    eccop_hash_state_t narrow, wide, copy;
    uint8_t signature[64], expected[64] = {0}, found[64] = {0};
    watch();
    eccop_hash_start(&narrow, &eccop_sha256, UNIT);
    eccop_hash_start(&wide, &eccop_sha512, UNIT);
    for (size_t at = 0; at < 600; at += 300) {
        eccop_hash_update(&narrow, &noise[at], 300);
        eccop_hash_update(&wide, &noise[at], 300);
        const unsigned before = accesses;
        ASSERT_OK(sign_sample(ECCOP_NONCE_DETERMINISTIC, signature));
        ASSERT_SAME(sample_signature, signature);
        TEST_ASSERT_GREATER_THAN_UINT(before, accesses);
    }
    eccop_hash_copy(&copy, &wide);
    eccop_hash_wipe(&wide);
    ASSERT_OK(eccop_hash_finish(&narrow, found));
    ASSERT_OK(hash(&eccop_sha256, SOFTWARE, 600, expected));
    ASSERT_SAME(expected, found);
    ASSERT_OK(eccop_hash_finish(&copy, found));
    ASSERT_OK(hash(&eccop_sha512, SOFTWARE, 600, expected));
    ASSERT_SAME(expected, found);
    ASSERT_WIPED(copy);
}

static void stop_core(void) {
    ASSERT_OK(eccop_driver_stop(&probe));
}

static void make_a_stray_access(void) {
    (void)probe.platform->read(probe.platform->context, ECCOP_REG_COMMAND);
}

/* `stop_core` stands for a reset too, which it is to the unit. Before the first access, or between
 * two uses, it does no harm. */
static void test_a_stop_or_a_refusal_at_any_access_gives_an_error_and_never_a_wrong_result(void) {
    use_t *const uses[] = {hash, tag, draw};
    watch();
    for (size_t i = 0; i < 2 * ECCOP_COUNT(uses); i++) {
        uint8_t expected[70] = {0};
        accesses = mishap_at = 0;
        mishap = i % 2 ? stop_core : make_a_stray_access;
        ASSERT_OK(uses[i / 2](&eccop_sha256, UNIT, 60, expected));
        unsigned harmless = 0;
        for (mishap_at = accesses; mishap_at > 0; mishap_at--) {
            uint8_t found[sizeof expected] = {0};
            accesses = 0;
            const eccop_status_t status = uses[i / 2](&eccop_sha256, UNIT, 60, found);
            if (status == ECCOP_OK) {
                ASSERT_SAME(expected, found);
                harmless++;
            } else {
                ASSERT_STATUS(ECCOP_ERR_SYMMETRIC, status);
            }
        }
        TEST_ASSERT_LESS_OR_EQUAL_UINT(i % 2 ? 4 : 0, harmless);
        assert_as_in_software(uses[i / 2], &eccop_sha256, 60);
    }
}

static void test_a_draw_that_a_reset_spoils_gives_nothing_and_keeps_the_seed(void) {
    eccop_drbg_t drbg, twin;
    uint8_t expected[32], found[32];
    watch();
    ASSERT_OK(eccop_drbg_start(&drbg, &eccop_sha256, UNIT, noise, 48));
    ASSERT_OK(eccop_drbg_start(&twin, &eccop_sha256, SOFTWARE, noise, 48));
    mishap = reset_core;
    mishap_at = accesses + 30; /* after the output was read */
    ASSERT_STATUS(ECCOP_ERR_SYMMETRIC, eccop_drbg_generate(&drbg, WHOLE(found)));
    ASSERT_ZERO(found);
    ASSERT_OK(eccop_drbg_generate(&drbg, WHOLE(found)));
    ASSERT_OK(eccop_drbg_generate(&twin, WHOLE(expected)));
    ASSERT_SAME(expected, found);
}

static void test_a_reset_while_a_nonce_is_read_gives_no_signature(void) {
    uint8_t signature[64] = {0};
    watch();
    spy.reset_before_read = ECCOP_WINDOW_SHA2_VALUE + 4;
    ASSERT_STATUS(ECCOP_ERR_RESET, sign_sample(ECCOP_NONCE_HEDGED, signature));
    ASSERT_ZERO(signature);
    assert_device_works();
}

static void test_ecies_authenticates_on_the_unit(void) {
    static eccop_ecies_t ecies;
    watch();
    ASSERT_OK(eccop_ecies_decrypt_start(&ecies, &context, WHOLE(sample_key), WHOLE(sample_public)));
    accesses = 0;
    ASSERT_OK(eccop_ecies_authenticate(&ecies, noise, 256));
    TEST_ASSERT_GREATER_THAN_UINT(256 / 4, accesses);
    eccop_ecies_abort(&ecies);
}

/* As an upset of the unit's data does, this puts one wrong bit in its `mishap_at`-th result. */
static void upset_one_result(uint32_t offset) {
    const bool reads_result =
        offset == ECCOP_WINDOW_SHA2_VALUE && last_offset == ECCOP_REG_SHA2_JOB;
    spy.misread = reads_result && ++accesses == mishap_at ? offset : 0;
    last_offset = offset;
}

static void upset_result(unsigned number) {
    accesses = 0;
    mishap_at = number;
    spy.before_access = upset_one_result;
}

static void test_only_at_high_does_an_upset_in_any_use_give_an_error(void) {
    use_t *const uses[] = {hash, tag};
    uint8_t expected[ECCOP_SHA512_SIZE], found[sizeof expected];
    watch();
    for (size_t i = 0; i < ECCOP_COUNT(uses); i++) {
        ASSERT_OK(uses[i](&eccop_sha512, SOFTWARE, 300, expected));
        context.protection = ECCOP_PROTECTION_STANDARD;
        upset_result(1);
        ASSERT_OK(uses[i](&eccop_sha512, eccop_hasher_for(&context), 300, found));
        ASSERT_DIFFERENT(expected, found);

        context.protection = ECCOP_PROTECTION_HIGH;
        upset_result(0);
        ASSERT_OK(uses[i](&eccop_sha512, eccop_hasher_for(&context), 300, found));
        ASSERT_SAME(expected, found);
        for (unsigned number = accesses; number > 0; number--) {
            upset_result(number);
            ASSERT_STATUS(ECCOP_ERR_SYMMETRIC,
                          uses[i](&eccop_sha512, eccop_hasher_for(&context), 300, found));
        }
    }
}

static void test_at_high_no_upset_gives_ecies_a_wrong_key_or_tag(void) {
    static eccop_ecies_t ecies;
    uint8_t header[65], text[64] = {0}, mac[ECCOP_ECIES_TAG_SIZE];
    watch();
    context.protection = ECCOP_PROTECTION_HIGH;
    upset_result(1);
    ASSERT_STATUS(ECCOP_ERR_SYMMETRIC,
                  eccop_ecies_encrypt_start(&ecies, &context, WHOLE(sample_public), WHOLE(header)));
    ASSERT_OK(eccop_ecies_encrypt_start(&ecies, &context, WHOLE(sample_public), WHOLE(header)));
    upset_result(1);
    ASSERT_OK(eccop_ecies_encrypt(&ecies, text, WHOLE(text)));
    ASSERT_STATUS(ECCOP_ERR_SYMMETRIC, eccop_ecies_encrypt_finish(&ecies, mac));
}

static void test_at_high_no_upset_gives_a_handshake_a_wrong_transcript(void) {
    static const eccop_sts_parties_t parties = {(const uint8_t *)"me", 2, WHOLE(sample_key),
                                                (const uint8_t *)"it", 2, WHOLE(sample_public)};
    static eccop_sts_t sts;
    uint8_t offer[4 + sizeof sample_public] = {1, 2, 'i', 't'}, answer[256];
    watch();
    memcpy(&offer[4], WHOLE(sample_public));
    context.protection = ECCOP_PROTECTION_HIGH;
    upset_result(1);
    ASSERT_STATUS(ECCOP_ERR_SYMMETRIC,
                  eccop_sts_respond(&sts, &context, &parties, WHOLE(offer), WHOLE(answer)));
}

static bool give_secret(void *unused, uint8_t *out, size_t size) {
    (void)unused;
    memcpy(out, noise, size);
    return true;
}

static void do_not_sleep(void *unused, uint32_t ms) {
    (void)unused;
    (void)ms;
}

static void test_no_upset_stays_in_what_sealed_keys_are_sealed_under(void) {
    const eccop_root_t root = {.secret = give_secret, .sleep = do_not_sleep};
    watch();
    upset_result(0);
    ASSERT_OK(eccop_sealed_init(&device, &root));
    ASSERT_OK(eccop_unlock(&device, noise, 4));
    const eccop_vault_t right = device.vault;
    for (unsigned number = accesses; number > 0; number--) {
        upset_result(number);
        ASSERT_OK(eccop_sealed_init(&device, &root));
        ASSERT_STATUS(ECCOP_ERR_SYMMETRIC, eccop_unlock(&device, noise, 4));
        ASSERT_OK(eccop_unlock(&device, noise, 4));
        ASSERT_SAME(right.key, device.vault.key);
        ASSERT_SAME(right.pin_key, device.vault.pin_key);
    }
}

static void test_no_index_of_a_session_reaches_the_unit(void) {
    eccop_session_t session = {0};
    uint8_t value[4] = {0};
    const uint32_t word = 0;
    /* These wrap round to the unit's addresses. */
    const unsigned index =
        (ECCOP_WINDOW_SHA2_KEY - ECCOP_WINDOW_REGISTERS) / ECCOP_WINDOW_REGISTERS_STRIDE;
    const size_t address =
        (ECCOP_REG_SHA2_OPEN - ECCOP_WINDOW_PROGRAM) / ECCOP_WINDOW_PROGRAM_STRIDE;
    watch();
    ASSERT_OK(eccop_program_begin(&session, &device, NULL));
    TEST_ASSERT_NOT_EQUAL(ECCOP_OK, eccop_program_set(&session, index, WHOLE(value)));
    TEST_ASSERT_NOT_EQUAL(ECCOP_OK, eccop_program_get(&session, index, WHOLE(value)));
    TEST_ASSERT_NOT_EQUAL(ECCOP_OK, eccop_program_load(&session, address, &word, 1));
    ASSERT_OK(eccop_program_end(&session));
    TEST_ASSERT_EQUAL_UINT(0, accesses);
}

void run_sha2_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_a_hash_is_the_same_around_each_block_and_past_one_use);
    RUN_TEST(test_a_tag_is_the_same_with_a_key_or_a_message_too_long_for_one_use);
    RUN_TEST(test_the_generator_is_the_same_with_a_seed_too_long_for_the_unit);
    RUN_TEST(test_a_nonce_is_the_same_whatever_happens_between_its_candidates);
    RUN_TEST(test_sha1_stays_in_software);
    RUN_TEST(test_hashes_and_signatures_take_turns_on_the_unit);
    RUN_TEST(test_a_stop_or_a_refusal_at_any_access_gives_an_error_and_never_a_wrong_result);
    RUN_TEST(test_a_draw_that_a_reset_spoils_gives_nothing_and_keeps_the_seed);
    RUN_TEST(test_a_reset_while_a_nonce_is_read_gives_no_signature);
    RUN_TEST(test_ecies_authenticates_on_the_unit);
    RUN_TEST(test_only_at_high_does_an_upset_in_any_use_give_an_error);
    RUN_TEST(test_at_high_no_upset_gives_ecies_a_wrong_key_or_tag);
    RUN_TEST(test_at_high_no_upset_gives_a_handshake_a_wrong_transcript);
    RUN_TEST(test_no_upset_stays_in_what_sealed_keys_are_sealed_under);
    RUN_TEST(test_no_index_of_a_session_reaches_the_unit);
}
