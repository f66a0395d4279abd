#include <png.h>

#if PNG_LIBPNG_VER < 10600
#error "animrender needs libpng 1.6 or later"
#endif

// Macros that Swift cannot import.

static inline png_uint_32 png_format_rgba(void) { return PNG_FORMAT_RGBA; }

static inline size_t png_largest_size(png_image image) { return PNG_IMAGE_PNG_SIZE_MAX(image); }
