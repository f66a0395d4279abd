#include "CLibraries.h"

#include <dlfcn.h>
#include <unicode/ubrk.h>

#if defined(__APPLE__)
#define FILE_NAME(name, version) "lib" name "." version ".dylib"
#else
#define FILE_NAME(name, version) "lib" name ".so." version
#endif

#define LOAD(name) \
  if (!(table->name = dlsym(library, #name))) return dlerror();

#define DEFINE_LOADER(loader, file, Table, FUNCTIONS)     \
  const char *_Nullable loader(Table *_Nonnull table) {   \
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL); \
    if (!library) return dlerror();                       \
    FUNCTIONS(LOAD)                                       \
    return NULL;                                          \
  }

DEFINE_LOADER(harfbuzz_load, FILE_NAME("harfbuzz", "0"), HarfBuzz, HARFBUZZ_FUNCTIONS)
DEFINE_LOADER(fribidi_load, FILE_NAME("fribidi", "0"), FriBidi, FRIBIDI_FUNCTIONS)
DEFINE_LOADER(fontconfig_load, FILE_NAME("fontconfig", "1"), Fontconfig, FONTCONFIG_FUNCTIONS)
DEFINE_LOADER(lcms2_load, FILE_NAME("lcms2", "2"), LittleCMS, LCMS_FUNCTIONS)
DEFINE_LOADER(webp_load, FILE_NAME("webp", "7"), WebP, WEBP_FUNCTIONS)
DEFINE_LOADER(md_load, FILE_NAME("md", "0"), LibMD, MD_FUNCTIONS)
DEFINE_LOADER(cmark_load, FILE_NAME("cmark-gfm", CMARK_GFM_VERSION_STRING), CMark, CMARK_FUNCTIONS)

// Debian and Ubuntu build libjpeg-turbo with different layouts, and so with different names.
#if JPEG_LIB_VERSION >= 80
DEFINE_LOADER(jpeg_load, FILE_NAME("jpeg", "8"), LibJPEG, JPEG_FUNCTIONS)
#else
DEFINE_LOADER(jpeg_load, FILE_NAME("jpeg", "62"), LibJPEG, JPEG_FUNCTIONS)
#endif

#if LIBZIP_FILE_VERSION == 5
DEFINE_LOADER(zip_load, FILE_NAME("zip", "5"), LibZip, ZIP_FUNCTIONS)
#else
DEFINE_LOADER(zip_load, FILE_NAME("zip", "4"), LibZip, ZIP_FUNCTIONS)
#endif

const char *const cmark_package = "libcmark-gfm" CMARK_GFM_VERSION_STRING;
const char *const icu_package = "libicu" U_ICU_VERSION_SHORT;

static __typeof__(ubrk_open) *open_iterator;

// The root locale keeps the user's language from changing the breaks.
static void *open_line_iterator(const uint16_t *text, int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  return open_iterator(UBRK_LINE, "root", text, length, &status);
}

const char *icu_load(ICU *table) {
  void *library = dlopen(FILE_NAME("icuuc", U_ICU_VERSION_SHORT), RTLD_LAZY | RTLD_LOCAL);
  if (!library) return dlerror();
  if (!(open_iterator = dlsym(library, "ubrk_open_" U_ICU_VERSION_SHORT))) return dlerror();
  if (!(table->next = dlsym(library, "ubrk_next_" U_ICU_VERSION_SHORT))) return dlerror();
  if (!(table->close = dlsym(library, "ubrk_close_" U_ICU_VERSION_SHORT))) return dlerror();
  table->open = open_line_iterator;
  return NULL;
}
