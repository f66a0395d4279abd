#include "CLibraries.h"

#include <dlfcn.h>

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
DEFINE_BINDER(webp_demux_bind, WebPDemuxing, WEBP_DEMUX_FUNCTIONS)
DEFINE_BINDER(expat_bind, Expat, EXPAT_FUNCTIONS)
DEFINE_BINDER(javascript_bind, JavaScriptCore, JAVASCRIPT_FUNCTIONS)
DEFINE_BINDER(zip_bind, LibZip, ZIP_FUNCTIONS)
DEFINE_BINDER(md_bind, LibMD, MD_FUNCTIONS)
DEFINE_BINDER(cmark_bind, CMark, CMARK_FUNCTIONS)

// Debian builds libjpeg-turbo with the interface of libjpeg 6.2. Ubuntu and Homebrew take that of version 8.
const int jpeg_file_version = JPEG_LIB_VERSION >= 80 ? 8 : 62;
// It has been 5 since libzip 1.3, but Debian and Ubuntu kept the 4 up to 1.7.
const int zip_debian_file_version = LIBZIP_VERSION_MAJOR == 1 && LIBZIP_VERSION_MINOR == 7 ? 4 : 5;
