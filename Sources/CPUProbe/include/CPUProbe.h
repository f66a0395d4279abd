#pragma once

#include <pthread.h>
#include <stdbool.h>

/// Whether this CPU runs the second build of the pixel loops. On x86-64 that needs AVX2 and the extensions
/// that came with it. Every arm64 CPU has NEON.
bool cpu_runs_simd_kernels(void);

/// How many cores this process may run on.
int cpu_core_count(void);

/// The least of the machine's memory, the container's, and the process's own limit, in bytes.
unsigned long long cpu_memory_limit(void);

/// The bytes of address space that this process may reserve, as `ulimit -v` sets them.
unsigned long long cpu_address_limit(void);

/// Moves a new thread off the caller's core, and leaves it free to move again. Linux may queue it
/// behind its parent for some milliseconds, while another core is idle.
void cpu_send_elsewhere(pthread_t thread);
