#pragma once

#include <pthread.h>
#include <stdbool.h>

/// Whether this CPU runs code built for x86-64-v3: AVX2 and the extensions that came with it.
bool cpu_runs_avx2(void);

/// How many cores this process may run on.
int cpu_core_count(void);

/// Moves a new thread off the caller's core, and leaves it free to move again. Linux may queue it
/// behind its parent for some milliseconds, while another core is idle.
void cpu_send_elsewhere(pthread_t thread);
