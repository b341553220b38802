#include <cstdio>
#include <stdexcept>

#include "sum.h"

int main() {
    const std::vector<float> ones(1 << 20, 1.0f);
    try {
        const float total = sum(ones);
        std::printf("%zu ones add up to %.0f\n", ones.size(), total);
        return total == ones.size() ? 0 : 1;
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "reduce: %s\n", error.what());
        return 2;
    }
}
