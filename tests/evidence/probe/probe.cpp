// The firmware on the RTL, with every flip-flop and memory within reach. __init__.py is its user.
#include <cstring>
#include <random>
#include <string>
#include <utility>
#include <vector>

extern "C" {
#include "ecc/device.h"
#include "eccop/curves.h"
#include "eccop/eccop.h"
}
#include "rtl.h"
#include "verilated.h"
#include "verilated_syms.h"

#define EXPORT extern "C" __attribute__((visibility("default")))

struct Element {
    const char *name;
    uint8_t *data;
    uint32_t bits, words, stride; // `bits` to a word, and `stride` bytes from one to the next
};

// What to do at each clock of a call, and what the call met.
struct Watch {
    uint64_t flip_at; // counts from 1, so 0 is never
    void (*flip)();
    uint64_t capacity; // of the next three arrays
    double *sums, *squares;
    uint16_t *origins;
    uint64_t clocks;
    uint32_t bus_hangs, wipes;
};

namespace {

// A small curve's longest routine is much shorter. A core that takes longer is hung, and the rest
// of the firmware's time-out passes without clocks.
constexpr uint64_t patience_clocks = 150000;
constexpr uint32_t reset_clocks = 16;

rtl_t *core;
std::vector<Element> elements;
std::vector<std::vector<uint8_t>> saved;
eccop_device_t device, saved_device;
std::mt19937_64 entropy;
bool hung, wrote;
Watch unwatched, *watch = &unwatched;

// ---- Toggles. ----

struct Piece {
    const uint8_t *data;
    uint64_t mask, last;
};

std::vector<Piece> pieces; // the flip-flops, 64 at most in each
const uint8_t *origin;

uint64_t load(const uint8_t *data) {
    uint64_t value;
    std::memcpy(&value, data, sizeof value);
    return value;
}

unsigned count_toggles() {
    unsigned toggles = 0;
    for (Piece &piece : pieces) {
        const uint64_t now = load(piece.data) & piece.mask;
        if (now != piece.last) {
            toggles += __builtin_popcountll(now ^ piece.last);
            piece.last = now;
        }
    }
    return toggles;
}

// ---- The platform. ----

// A processor that gets no answer goes no further, so nothing reaches the core after that.
void expect_answer(int response) {
    if (response == RTL_NO_ANSWER) {
        watch->bus_hangs++;
    }
}

uint32_t read_core(void *, uint32_t offset) {
    uint32_t value = UINT32_MAX;
    if (watch->bus_hangs == 0) {
        expect_answer(rtl_read(core, offset, &value));
    }
    return value;
}

void write_core(void *, uint32_t offset, uint32_t value) {
    const bool wipes = offset == ECCOP_REG_COMMAND && (value & ECCOP_COMMAND_WIPE_MASK) != 0;
    watch->wipes += wipes;
    hung = hung && !wipes && offset != ECCOP_REG_OPCODE;
    if (watch->bus_hangs == 0) {
        expect_answer(rtl_write(core, offset, value, 0xF));
    }
}

bool wait_for_core(void *, uint32_t) {
    hung = hung || watch->bus_hangs > 0 || !rtl_wait_interrupt(core, patience_clocks);
    return !hung;
}

bool draw(void *, uint8_t *out, size_t size) {
    for (size_t i = 0; i < size; i++) {
        out[i] = static_cast<uint8_t>(entropy());
    }
    return true;
}

const eccop_platform_t platform = {
    .read = read_core, .write = write_core, .wait = wait_for_core, .entropy = draw};

} // namespace

bool probe_wrote() {
    return std::exchange(wrote, false);
}

extern "C" void probe_clock_fell() {
    const uint64_t clock = watch->clocks++;
    if (watch->clocks == watch->flip_at) {
        watch->flip();
        wrote = true;
    }
    if (clock < watch->capacity) {
        const double toggles = count_toggles();
        watch->sums[clock] += toggles;
        watch->squares[clock] += toggles * toggles;
        watch->origins[clock] = static_cast<uint16_t>(load(origin));
    }
}

// Stands in for a function of the firmware, to plant a fault there.
extern "C" int probe_nothing() {
    return 0;
}

// Powers the core up, and lists its state.
EXPORT size_t probe_open(const Element **list) {
    core = rtl_open(RTL_BUS_PERIOD, RTL_CORE_PERIOD, 0, nullptr);
    for (const auto &[path, scope] : *Verilated::threadContextp()->scopeNameMap()) {
        if (scope->varsp() == nullptr) {
            continue;
        }
        for (const auto &[name, variable] : *scope->varsp()) {
            const uint32_t stride = variable.entSize();
            elements.push_back({strdup((std::string(path) + "." + name).c_str()),
                                static_cast<uint8_t *>(variable.datap()), variable.entBits(),
                                static_cast<uint32_t>(variable.totalSize() / stride), stride});
        }
    }
    *list = elements.data();
    return elements.size();
}

// From now on its toggles are counted. Its low 16 bits are noted with them if it `is_origin`.
EXPORT void probe_observe(const Element *element, bool is_origin) {
    origin = is_origin ? element->data : origin;
    for (uint32_t word = 0; word < element->words; word++) {
        for (uint32_t bit = 0; bit < element->bits; bit += 64) {
            const uint32_t rest = element->bits - bit;
            pieces.push_back({element->data + word * element->stride + bit / 8,
                              rest < 64 ? (1ull << rest) - 1 : ~0ull, 0});
        }
    }
}

EXPORT int probe_restart() {
    watch = &(unwatched = {});
    rtl_reset(core, reset_clocks);
    return eccop_init(&device, &platform);
}

// As after an error: the next call loads the programs and sets its curve up.
EXPORT int probe_forget() {
    return eccop_device_forget(&device);
}

EXPORT void probe_save() {
    saved.clear();
    for (const Element &element : elements) {
        saved.emplace_back(element.data, element.data + element.words * element.stride);
    }
    saved_device = device;
}

EXPORT void probe_restore(uint64_t seed) {
    for (size_t i = 0; i < elements.size(); i++) {
        std::memcpy(elements[i].data, saved[i].data(), saved[i].size());
    }
    wrote = true;
    device = saved_device;
    entropy.seed(seed);
    count_toggles();
}

// Signs the digest in `input` as RFC 6979 does, or derives a secret with the point there.
EXPORT int probe_call(Watch *watched, const char *curve_name, int protection, bool signs,
                      const uint8_t *key, const uint8_t *input, size_t input_size, uint8_t *out,
                      size_t out_size) {
    eccop_context_t context = {&device, nullptr, static_cast<eccop_protection_t>(protection)};
    for (size_t i = 0; i < ECCOP_NAMED_CURVE_COUNT; i++) {
        if (std::strcmp(eccop_named_curves[i].name, curve_name) == 0) {
            context.curve = eccop_named_curves[i].curve;
        }
    }
    const size_t key_size = ECCOP_PRIVATE_KEY_SIZE(context.curve);
    watch = watched;
    const int status = signs
                           ? eccop_sign(&context, key, key_size, ECCOP_HASH_SHA256, input,
                                        input_size, ECCOP_NONCE_DETERMINISTIC, out, out_size)
                           : eccop_ecdh(&context, key, key_size, input, input_size, out, out_size);
    watch = &unwatched;
    return status;
}
