#include <zlib.h>

// A macro that Swift cannot import.
static inline int inflate_start(z_stream *stream, int window) { return inflateInit2(stream, window); }
