#pragma once

#include <stddef.h>

// Fresh pages from the system cost more than drawing on them does.

/// Has the allocator keep freed canvases for the next pass or scene. It applies to the whole process.
void memory_keep_freed(void);

/// Maps a large block's pages in one call, where the first write would fault them in one by one.
void memory_prepare(void *start, size_t size);
