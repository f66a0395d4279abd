#include "CLibAV.h"

#include <dlfcn.h>

#if defined(__APPLE__)
#define LIBRARY "libavformat." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR) ".dylib"
#else
#define LIBRARY "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR)
#endif

const char *libav_load(LibAV *table) {
  // libavcodec and libavutil come with it, as its dependencies.
  void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  if (!library) return dlerror();
#define LOAD(name) \
  if (!(table->name = dlsym(library, #name))) return dlerror();
  LIBAV_FUNCTIONS(LOAD)
  return NULL;
}

const void *libav_find(const char *name) {
  void *library = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
  return library ? dlsym(library, name) : NULL;
}

AVIOContext *libav_open_output(const LibAV *av, void *opaque, LibAVWrite write, LibAVSeek seek) {
  const int size = 1 << 16;
  unsigned char *buffer = av->av_malloc(size);
  if (!buffer) return NULL;
  AVIOContext *context = av->avio_alloc_context(buffer, size, 1, opaque, NULL, (void *)write, seek);
  if (!context) av->av_free(buffer);
  return context;
}
