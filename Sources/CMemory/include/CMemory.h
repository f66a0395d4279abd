#pragma once

#include <stddef.h>

// Fresh pages from the system cost more than drawing on them does.

/// Has the allocator keep freed canvases for the next pass or scene. It applies to the whole process.
void memory_keep_freed(void);

/// Like `calloc`, but maps a large block's pages in one call, where writing would fault them in one by one.
void *memory_allocate_zeroed(size_t size);

void memory_free(void *block);

/// Starts bringing an address into the cache. It need not be valid.
static inline void memory_prefetch(const void *address) { __builtin_prefetch(address); }
