/* Prints the MicroBlaze instructions of a signature and of its verification, on QEMU's board.
 * The CPU sleeps while it waits for the core, so waiting counts only for its interrupts. */
#include "../firmware/examples/trng_entropy.h"
#include "../sim/native/qemu/control.h"
#include "board.h"
#include "eccop/curves.h"
#include "eccop/eccop.h"
#include "microblaze/devices.h"

#define INSTRUCTIONS DEVICE_REGISTER(CONTROL_BASE, CONTROL_INSTRUCTIONS)

static eccop_device_t device;

/* A fixed seed makes the counts repeatable. */
bool trng_read(uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)i;
    }
    return true;
}

static void check(eccop_status_t status) {
    if (status != ECCOP_OK) {
        board_fail(eccop_status_message(status));
    }
}

static void print_since(uint32_t start) {
    const uint32_t count = INSTRUCTIONS - start;
    board_print(" ");
    board_print_number(count);
}

static void measure(const char *name, const eccop_curve_t *curve, eccop_hash_t hash, size_t size) {
    eccop_context_t context = {.device = &device, .curve = curve};
    uint8_t key[ECCOP_MAX_NUMBER_SIZE], point[ECCOP_MAX_PUBLIC_KEY_SIZE];
    uint8_t signature[ECCOP_MAX_SIGNATURE_SIZE];
    const uint8_t digest[64] = {1};
    eccop_verdict_t verdict;
    check(eccop_keygen(&context, key, sizeof key, point, sizeof point)); /* sets the curve up */
    board_print(name);

    uint32_t start = INSTRUCTIONS;
    check(eccop_sign(&context, key, ECCOP_PRIVATE_KEY_SIZE(curve), hash, digest, size,
                     ECCOP_NONCE_HEDGED, signature, sizeof signature));
    print_since(start);

    start = INSTRUCTIONS;
    check(eccop_verify(&context, point, ECCOP_PUBLIC_KEY_SIZE(curve), digest, size, signature,
                       ECCOP_SIGNATURE_SIZE(curve), &verdict));
    print_since(start);
    board_print("\n");
}

int board_main(void) {
    eccop_platform_t platform = board_platform();
    platform.entropy = trng_entropy;
    check(eccop_init(&device, &platform));
    measure("brainpoolP256r1", &eccop_brainpoolp256r1, ECCOP_HASH_SHA256, 32);
    measure("P-384", &eccop_p384, ECCOP_HASH_SHA384, 48);
    measure("brainpoolP512r1", &eccop_brainpoolp512r1, ECCOP_HASH_SHA512, 64);
    return 0;
}
