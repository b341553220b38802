#pragma once

#include <vector>

// Adds the values on the GPU. Throws std::runtime_error if the GPU cannot be used.
float sum(const std::vector<float>& values);
