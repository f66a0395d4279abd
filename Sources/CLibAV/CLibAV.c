#include "CLibAV.h"

#include <dlfcn.h>

const char *libav_bind(void *library, LibAV *table) {
#define BIND(name) \
  if (!(table->name = dlsym(library, #name))) return #name;
  LIBAV_FUNCTIONS(BIND)
  return NULL;
}

AVIOContext *libav_open_output(const LibAV *av, void *opaque, LibAVWrite write, LibAVSeek seek) {
  const int size = 1 << 16;
  unsigned char *buffer = av->av_malloc(size);
  if (!buffer) return NULL;
  AVIOContext *context = av->avio_alloc_context(buffer, size, 1, opaque, NULL, (void *)write, seek);
  if (!context) av->av_free(buffer);
  return context;
}
