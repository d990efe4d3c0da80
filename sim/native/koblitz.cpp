// Streams jobs through the K-163 engine alone.
//
// Standard input holds the jobs' words, little-endian. Each word of a result is printed with the
// clock that it left on. Arguments: the words to wait for, a limit of clocks without any word, and
// a seed. A seed other than 0 fills the state with noise, and stalls both streams at random.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "Veccop_koblitz_engine.h"
#include "coverage.h"
#include "verilated.h"

namespace {

constexpr int kResetClocks = 3;

// Lets words through at random, between pauses that are long enough to fill every processor.
class Gate {
public:
    explicit Gate(uint32_t seed) : random_(seed), always_open_(seed == 0) {}

    bool open() {
        if (always_open_) {
            return true;
        }
        if (pause_ == 0 && random_() % 16384 == 0) {
            pause_ = random_() % 32768;
        }
        return pause_ > 0 ? (pause_--, false) : random_() % 2 == 0;
    }

private:
    std::minstd_rand random_;
    bool always_open_;
    uint32_t pause_ = 0;
};

void tick(Veccop_koblitz_engine &engine) {
    engine.clk_i = 0;
    engine.eval();
    engine.clk_i = 1;
    engine.eval();
}

} // namespace

int main(int count, char **arguments) {
    if (count != 4) {
        return EXIT_FAILURE;
    }
    uint64_t awaited = std::strtoull(arguments[1], nullptr, 10);
    const uint64_t patience = std::strtoull(arguments[2], nullptr, 10);
    const int seed = std::atoi(arguments[3]);

    VerilatedContext context;
    context.threads(1);
    context.randReset(seed == 0 ? 0 : 2);
    context.randSeed(seed);
    Veccop_koblitz_engine engine(&context);
    engine.rst_i = 1;
    for (int i = 0; i < kResetClocks; i++) {
        tick(engine);
    }
    engine.rst_i = 0;

    Gate jobs(seed), results(2 * seed);
    uint32_t word = 0;
    bool has_word = false;
    for (uint64_t clock = 1, last_result = 0; awaited > 0; clock++) {
        has_word = has_word || std::fread(&word, sizeof word, 1, stdin) == 1;
        engine.job_word_i = word;
        engine.job_valid_i = has_word && jobs.open();
        engine.result_ready_i = results.open();
        has_word &= !(engine.job_valid_i && engine.job_ready_o);
        if (engine.result_valid_o && engine.result_ready_i) {
            std::printf("%u %llu\n", engine.result_word_o, static_cast<unsigned long long>(clock));
            last_result = clock;
            awaited--;
        }
        if (clock - last_result > patience) {
            std::fputs("error: the engine stopped giving results\n", stderr);
            return EXIT_FAILURE;
        }
        tick(engine);
    }
    write_coverage(context);
    return EXIT_SUCCESS;
}
