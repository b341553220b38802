#pragma once

#include <cuda_runtime_api.h>

#include <answer.h>
