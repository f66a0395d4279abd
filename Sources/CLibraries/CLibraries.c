#include "CLibraries.h"

#include <dlfcn.h>

#if defined(__APPLE__)
#define FILE_NAME(name, version) "lib" #name "." #version ".dylib"
#else
#define FILE_NAME(name, version) "lib" #name ".so." #version
#endif

#define LOAD(name) \
  if (!(table->name = dlsym(library, #name))) return dlerror();

#define DEFINE_LOADER(name, version, Table, FUNCTIONS)                        \
  const char *_Nullable name##_load(Table *_Nonnull table) {                  \
    void *library = dlopen(FILE_NAME(name, version), RTLD_LAZY | RTLD_LOCAL); \
    if (!library) return dlerror();                                           \
    FUNCTIONS(LOAD)                                                           \
    return NULL;                                                              \
  }

DEFINE_LOADER(harfbuzz, 0, HarfBuzz, HARFBUZZ_FUNCTIONS)
DEFINE_LOADER(fribidi, 0, FriBidi, FRIBIDI_FUNCTIONS)
DEFINE_LOADER(fontconfig, 1, Fontconfig, FONTCONFIG_FUNCTIONS)
DEFINE_LOADER(lcms2, 2, LittleCMS, LCMS_FUNCTIONS)
DEFINE_LOADER(webp, 7, WebP, WEBP_FUNCTIONS)

// Debian and Ubuntu build libjpeg-turbo with different layouts, and so with different names.
#if JPEG_LIB_VERSION >= 80
DEFINE_LOADER(jpeg, 8, LibJPEG, JPEG_FUNCTIONS)
#else
DEFINE_LOADER(jpeg, 62, LibJPEG, JPEG_FUNCTIONS)
#endif

#if LIBZIP_FILE_VERSION == 5
DEFINE_LOADER(zip, 5, LibZip, ZIP_FUNCTIONS)
#else
DEFINE_LOADER(zip, 4, LibZip, ZIP_FUNCTIONS)
#endif
