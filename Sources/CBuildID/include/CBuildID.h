#pragma once

#include <stddef.h>

/// The bytes by which the linker identified the program or shared library that holds `address`: an ELF
/// file's build ID, or a Mach-O file's UUID. They are a hash of its contents. Null if it has none.
const unsigned char *_Nullable build_id_of(const void *_Nonnull address, size_t *_Nonnull size);

/// The file of the program or shared library that holds `address`, as the loader names it.
const char *_Nullable image_path_of(const void *_Nonnull address);
