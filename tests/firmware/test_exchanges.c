/* What only a C caller sees of ECIES and station-to-station: buffers, state and counts. */
#include "eccop/ecies.h"
#include "eccop/sts.h"
#include "fixture.h"

static eccop_ecies_t ecies;
static eccop_sts_t ann, bob;
static uint8_t header[65], tag[ECCOP_ECIES_TAG_SIZE];

static const eccop_sts_parties_t ann_sees = {(const uint8_t *)"ann", 3, WHOLE(sample_key),
                                             (const uint8_t *)"bob", 3, WHOLE(sample_public)};
static const eccop_sts_parties_t bob_sees = {(const uint8_t *)"bob", 3, WHOLE(sample_key),
                                             (const uint8_t *)"ann", 3, WHOLE(sample_public)};

static eccop_status_t start_encrypting(void) {
    return eccop_ecies_encrypt_start(&ecies, &context, WHOLE(sample_public), WHOLE(header));
}

static void test_ecies_works_in_place_on_pieces_of_any_size(void) {
    uint8_t text[sizeof sample_signature];
    memcpy(text, sample_signature, sizeof text);
    ASSERT_OK(start_encrypting());
    ASSERT_OK(eccop_ecies_encrypt(&ecies, text, text, 5));
    ASSERT_OK(eccop_ecies_encrypt(&ecies, text + 5, text + 5, sizeof text - 5));
    ASSERT_OK(eccop_ecies_encrypt_finish(&ecies, tag));
    ASSERT_WIPED(ecies);
    ASSERT_DIFFERENT(text, sample_signature);

    ASSERT_OK(eccop_ecies_decrypt_start(&ecies, &context, WHOLE(sample_key), WHOLE(header)));
    ASSERT_OK(eccop_ecies_authenticate(&ecies, WHOLE(text)));
    ASSERT_OK(eccop_ecies_check(&ecies, WHOLE(tag)));
    ASSERT_OK(eccop_ecies_decrypt(&ecies, text, text, 33));
    ASSERT_OK(eccop_ecies_decrypt(&ecies, text + 33, text + 33, sizeof text - 33));
    ASSERT_OK(eccop_ecies_decrypt_finish(&ecies));
    ASSERT_WIPED(ecies);
    ASSERT_SAME(sample_signature, text);
}

static void test_a_failed_ecies_call_wipes_the_state(void) {
    ASSERT_OK(eccop_ecies_decrypt_start(&ecies, &context, WHOLE(sample_key), WHOLE(sample_public)));
    ASSERT_STATUS(ECCOP_ERR_TAG, eccop_ecies_check(&ecies, WHOLE(sample_digest)));
    ASSERT_WIPED(ecies);
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_ecies_encrypt_start(&ecies, &context, WHOLE(sample_public), header,
                                            sizeof header - 1));
    ASSERT_WIPED(ecies);
    spy.entropy_fails = true;
    ASSERT_STATUS(ECCOP_ERR_ENTROPY, start_encrypting());
    ASSERT_WIPED(ecies);
}

static void test_ecies_counts_the_cycles_of_both_multiplications(void) {
    uint8_t key[32], secret[32];
    ASSERT_OK(eccop_keygen(&context, WHOLE(key), WHOLE(header)));
    uint32_t cycles = context.stats.cycles;
    ASSERT_OK(eccop_ecdh_cofactor(&context, WHOLE(key), WHOLE(sample_public), WHOLE(secret)));
    cycles += context.stats.cycles;
    ASSERT_OK(start_encrypting());
    eccop_ecies_abort(&ecies);
    TEST_ASSERT_EQUAL_UINT32(cycles, context.stats.cycles);
}

static void test_a_handshake_releases_a_key_only_on_success_and_wipes_its_state(void) {
    uint8_t one[70], two[70 + 96], three[1 + 96];
    uint8_t anns_key[ECCOP_STS_KEY_SIZE], bobs_key[ECCOP_STS_KEY_SIZE] = {0};
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_sts_start(&ann, &context, &ann_sees, one, sizeof one - 1));
    ASSERT_OK(eccop_sts_start(&ann, &context, &ann_sees, WHOLE(one)));
    ASSERT_STATUS(ECCOP_ERR_LENGTH,
                  eccop_sts_respond(&bob, &context, &bob_sees, WHOLE(one), two, sizeof two - 1));
    ASSERT_OK(eccop_sts_respond(&bob, &context, &bob_sees, WHOLE(one), WHOLE(two)));
    ASSERT_ZERO(bob.ephemeral);
    ASSERT_OK(eccop_sts_confirm(&ann, &context, &ann_sees, WHOLE(two), WHOLE(three), anns_key));
    ASSERT_WIPED(ann);

    eccop_sts_t copy = bob;
    ASSERT_STATUS(ECCOP_ERR_HANDSHAKE, eccop_sts_accept(&copy, &context, WHOLE(sample_public),
                                                        three, sizeof three - 1, bobs_key));
    ASSERT_WIPED(copy);
    ASSERT_ZERO(bobs_key);
    ASSERT_OK(eccop_sts_accept(&bob, &context, WHOLE(sample_public), WHOLE(three), bobs_key));
    ASSERT_WIPED(bob);
    ASSERT_SAME(anns_key, bobs_key);
}

static void test_a_handshake_needs_two_different_identities(void) {
    uint8_t one[70];
    eccop_sts_parties_t parties = ann_sees;
    parties.peer_id = parties.id;
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_sts_start(&ann, &context, &parties, WHOLE(one)));
}

static void test_missing_pointers_are_refused_and_wipe_the_state(void) {
    uint8_t one[70] = {0}, key[ECCOP_STS_KEY_SIZE];
    const eccop_status_t statuses[] = {
        eccop_ecies_encrypt_start(NULL, &context, WHOLE(sample_public), WHOLE(header)),
        eccop_ecies_encrypt_start(&ecies, NULL, WHOLE(sample_public), WHOLE(header)),
        eccop_ecies_decrypt_start(&ecies, NULL, WHOLE(sample_key), WHOLE(sample_public)),
        eccop_ecies_encrypt(&ecies, one, NULL, sizeof one),
        eccop_ecies_authenticate(&ecies, NULL, 1),
        eccop_ecies_check(&ecies, NULL, sizeof tag),
        eccop_ecies_decrypt_finish(NULL),
        eccop_sts_start(&ann, NULL, &ann_sees, WHOLE(one)),
        eccop_sts_start(&ann, &context, NULL, WHOLE(one)),
        eccop_sts_start(&ann, &context, &ann_sees, NULL, sizeof one),
        eccop_sts_respond(&bob, &context, &bob_sees, NULL, sizeof one, WHOLE(one)),
        eccop_sts_confirm(&ann, &context, &ann_sees, WHOLE(one), WHOLE(header), NULL),
        eccop_sts_accept(NULL, &context, WHOLE(sample_public), WHOLE(one), key),
    };
    for (size_t i = 0; i < ECCOP_COUNT(statuses); i++) {
        ASSERT_STATUS(ECCOP_ERR_ARGUMENT, statuses[i]);
    }
    ASSERT_OK(eccop_ecies_decrypt_start(&ecies, &context, WHOLE(sample_key), WHOLE(sample_public)));
    ASSERT_STATUS(ECCOP_ERR_ARGUMENT, eccop_ecies_check(&ecies, NULL, sizeof tag));
    ASSERT_WIPED(ecies);
}

void run_exchange_tests(void) {
    UnitySetTestFile(__FILE__);
    RUN_TEST(test_ecies_works_in_place_on_pieces_of_any_size);
    RUN_TEST(test_a_failed_ecies_call_wipes_the_state);
    RUN_TEST(test_ecies_counts_the_cycles_of_both_multiplications);
    RUN_TEST(test_a_handshake_releases_a_key_only_on_success_and_wipes_its_state);
    RUN_TEST(test_a_handshake_needs_two_different_identities);
    RUN_TEST(test_missing_pointers_are_refused_and_wipe_the_state);
}
