#include "CLibraries.h"

#include <dlfcn.h>
#include <unicode/ubrk.h>

#if U_ICU_VERSION_MAJOR_NUM < 68
#error "animrender needs ICU 68 or later"
#endif

#define BIND(name) \
  if (!(table->name = dlsym(library, #name))) return #name;

#define DEFINE_BINDER(binder, Table, FUNCTIONS)     \
  const char *binder(void *library, Table *table) { \
    FUNCTIONS(BIND)                                 \
    return NULL;                                    \
  }

DEFINE_BINDER(harfbuzz_bind, HarfBuzz, HARFBUZZ_FUNCTIONS)
DEFINE_BINDER(fribidi_bind, FriBidi, FRIBIDI_FUNCTIONS)
DEFINE_BINDER(fontconfig_bind, Fontconfig, FONTCONFIG_FUNCTIONS)
DEFINE_BINDER(jpeg_bind, LibJPEG, JPEG_FUNCTIONS)
DEFINE_BINDER(lcms2_bind, LittleCMS, LCMS_FUNCTIONS)
DEFINE_BINDER(webp_bind, WebP, WEBP_FUNCTIONS)
DEFINE_BINDER(zip_bind, LibZip, ZIP_FUNCTIONS)
DEFINE_BINDER(md_bind, LibMD, MD_FUNCTIONS)
DEFINE_BINDER(cmark_bind, CMark, CMARK_FUNCTIONS)

const int icu_major_version = U_ICU_VERSION_MAJOR_NUM;
// Debian builds libjpeg-turbo with the interface of libjpeg 6.2. Ubuntu and Homebrew take that of version 8.
const int jpeg_file_version = JPEG_LIB_VERSION >= 80 ? 8 : 62;
// It has been 5 since libzip 1.3, but Debian and Ubuntu kept the 4 up to 1.7.
const int zip_debian_file_version = LIBZIP_VERSION_MAJOR == 1 && LIBZIP_VERSION_MINOR == 7 ? 4 : 5;

static __typeof__(ubrk_open) *open_iterator;

// The root locale keeps the user's language from changing the breaks.
static void *open_line_iterator(const uint16_t *text, int32_t length) {
  UErrorCode status = U_ZERO_ERROR;
  return open_iterator(UBRK_LINE, "root", text, length, &status);
}

const char *icu_bind(void *library, ICU *table) {
  if (!(open_iterator = dlsym(library, "ubrk_open_" U_ICU_VERSION_SHORT))) return "ubrk_open";
  if (!(table->next = dlsym(library, "ubrk_next_" U_ICU_VERSION_SHORT))) return "ubrk_next";
  if (!(table->close = dlsym(library, "ubrk_close_" U_ICU_VERSION_SHORT))) return "ubrk_close";
  table->open = open_line_iterator;
  return NULL;
}
