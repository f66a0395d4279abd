#define _GNU_SOURCE
#include "CBuildID.h"

#include <dlfcn.h>

const char *image_path_of(const void *address) {
  Dl_info image;
  return dladdr(address, &image) ? image.dli_fname : NULL;
}

#if defined(__APPLE__)

#include <mach-o/loader.h>

const unsigned char *build_id_of(const void *address, size_t *size) {
  Dl_info image;
  if (!dladdr(address, &image)) return NULL;
  const struct mach_header_64 *header = image.dli_fbase;
  const struct load_command *command = (const void *)(header + 1);
  for (uint32_t index = 0; index < header->ncmds; index++) {
    if (command->cmd == LC_UUID) {
      *size = sizeof(((const struct uuid_command *)command)->uuid);
      return ((const struct uuid_command *)command)->uuid;
    }
    command = (const void *)((const char *)command + command->cmdsize);
  }
  return NULL;
}

#else

#include <link.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
  ElfW(Addr) address;
  const unsigned char *id;
  size_t size;
} Search;

static size_t padded(size_t size) { return (size + 3) & ~(size_t)3; }

// Each note is a header, its owner's name and its contents.
static void search_notes(const unsigned char *next, const unsigned char *end, Search *search) {
  while (next + sizeof(ElfW(Nhdr)) <= end) {
    const ElfW(Nhdr) *note = (const void *)next;
    const unsigned char *owner = next + sizeof *note;
    const unsigned char *contents = owner + padded(note->n_namesz);
    if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 && !memcmp(owner, "GNU", 4)) {
      search->id = contents;
      search->size = note->n_descsz;
    }
    next = contents + padded(note->n_descsz);
  }
}

static int search_image(struct dl_phdr_info *image, size_t unused, void *context) {
  Search *search = context;
  const ElfW(Phdr) *end = image->dlpi_phdr + image->dlpi_phnum;
  bool holdsAddress = false;
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; segment < end; segment++) {
    ElfW(Addr) offset = search->address - image->dlpi_addr - segment->p_vaddr;
    holdsAddress |= segment->p_type == PT_LOAD && offset < segment->p_memsz;
  }
  for (const ElfW(Phdr) *segment = image->dlpi_phdr; holdsAddress && segment < end; segment++) {
    const unsigned char *start = (const void *)(image->dlpi_addr + segment->p_vaddr);
    if (segment->p_type == PT_NOTE) search_notes(start, start + segment->p_memsz, search);
  }
  return holdsAddress;
}

const unsigned char *build_id_of(const void *address, size_t *size) {
  Search search = {.address = (ElfW(Addr))address};
  dl_iterate_phdr(search_image, &search);
  *size = search.size;
  return search.id;
}

#endif
