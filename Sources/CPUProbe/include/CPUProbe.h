#pragma once

#include <stdbool.h>

/// Whether this CPU runs code built for x86-64-v3: AVX2 and the extensions that came with it.
bool cpu_runs_avx2(void);

/// How many cores this process may run on.
int cpu_core_count(void);
