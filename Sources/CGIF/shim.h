// giflib has no file for pkg-config, so Homebrew's copy is looked for by its place.
#if __has_include(<gif_lib.h>) || !defined(__APPLE__)
#include <gif_lib.h>
#elif defined(__arm64__)
#include "/opt/homebrew/opt/giflib/include/gif_lib.h"
#else
#include "/usr/local/opt/giflib/include/gif_lib.h"
#endif

#if GIFLIB_MAJOR < 5 || (GIFLIB_MAJOR == 5 && GIFLIB_MINOR < 1)
#error "animrender needs giflib 5.1 or later"
#endif
