#pragma once

constexpr int answer = 41;
