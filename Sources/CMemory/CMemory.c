#include "CMemory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

void memory_keep_freed(void) {
#if defined(__GLIBC__)
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

void *memory_allocate_zeroed(size_t size) {
  void *block = calloc(size, 1);
#if defined(MADV_POPULATE_WRITE)
  // It is only a hint, so a kernel that refuses it costs nothing but time.
  const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  uintptr_t first = ((uintptr_t)block + page - 1) & ~(page - 1);
  if (block && size >= 64 * page) madvise((void *)first, size - page, MADV_POPULATE_WRITE);
#endif
  return block;
}

void memory_free(void *block) { free(block); }
