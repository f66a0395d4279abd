#include <png.h>

// Macros that Swift cannot import.

static inline png_uint_32 png_format_rgba(void) { return PNG_FORMAT_RGBA; }

static inline size_t png_largest_size(png_image image) { return PNG_IMAGE_PNG_SIZE_MAX(image); }
