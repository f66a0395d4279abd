#define _GNU_SOURCE
#include "CPUProbe.h"

#include <sched.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

bool cpu_runs_simd_kernels(void) {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#else
  return true;
#endif
}

int cpu_core_count(void) {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (int)online : 1;
}

/// The limit itself if the file has no smaller number. One that holds "max" has none.
static unsigned long long lowered_by_file(unsigned long long limit, const char *path) {
  FILE *file = fopen(path, "re");
  if (!file) return limit;
  unsigned long long found;
  if (fscanf(file, "%llu", &found) == 1 && found < limit) limit = found;
  fclose(file);
  return limit;
}

unsigned long long cpu_address_limit(void) {
  struct rlimit own;
  return getrlimit(RLIMIT_AS, &own) == 0 ? own.rlim_cur : RLIM_INFINITY;
}

unsigned long long cpu_memory_limit(void) {
  unsigned long long limit = (unsigned long long)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (cpu_address_limit() < limit) limit = cpu_address_limit();
  // The files of version 2 and version 1 of Linux's control groups.
  limit = lowered_by_file(limit, "/sys/fs/cgroup/memory.max");
  return lowered_by_file(limit, "/sys/fs/cgroup/memory/memory.limit_in_bytes");
}

void cpu_send_elsewhere(pthread_t thread) {
#if defined(__linux__)
  cpu_set_t allowed, others;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  int own = sched_getcpu();
  if (own < 0 || CPU_COUNT(&allowed) < 2) return;
  others = allowed;
  CPU_CLR(own, &others);
  pthread_setaffinity_np(thread, sizeof others, &others);
  pthread_setaffinity_np(thread, sizeof allowed, &allowed);
#endif
}
