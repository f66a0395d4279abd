#include "CLibraries.h"

#include <png.h>
#include <string.h>

typedef struct {
  const unsigned char *next;
  size_t count;
} Input;

static void fail(png_structp decoder, const char *problem) {
  ImageHeader *header = png_get_error_ptr(decoder);
  snprintf(header->problem, sizeof header->problem, "%s", problem);
  png_longjmp(decoder, 1);
}

// libpng drops an optional chunk that is damaged. Without this one, clear pixels would be opaque.
static void warn(png_structp decoder, const char *problem) {
  if (!strcmp(problem, "tRNS: CRC error")) fail(decoder, problem);
}

static void read_input(png_structp decoder, unsigned char *bytes, size_t count) {
  Input *input = png_get_io_ptr(decoder);
  if (count > input->count) png_error(decoder, "read beyond end of data");
  memcpy(bytes, input->next, count);
  *input = (Input){input->next + count, input->count - count};
}

// The simplified API would convert colours, unpack gigabytes of comments, and scramble interlaced
// files of 16 bits.
bool png_decode(const unsigned char *file, size_t size, unsigned char *pixels, size_t pitch,
                bool keepsDepth, ImageHeader *header) {
  Input input = {file, size};
  png_structp decoder = png_create_read_struct(PNG_LIBPNG_VER_STRING, header, fail, warn);
  if (!decoder) return false;
  png_infop info = png_create_info_struct(decoder);
  if (setjmp(png_jmpbuf(decoder))) {
    png_destroy_read_struct(&decoder, &info, NULL);
    return false;
  }

  if (!info) png_error(decoder, "out of memory");
  png_set_read_fn(decoder, &input, read_input);
  // A negative count skips every chunk that the pixels can do without.
  png_set_keep_unknown_chunks(decoder, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(decoder, info);
  header->width = (int)png_get_image_width(decoder, info);
  header->height = (int)png_get_image_height(decoder, info);
  header->is16Bit = png_get_bit_depth(decoder, info) == 16;
  if (pixels) {
    png_set_expand(decoder);
    if (!keepsDepth) png_set_scale_16(decoder);
    png_set_gray_to_rgb(decoder);
    png_set_add_alpha(decoder, 0xFFFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(decoder);
    png_read_update_info(decoder, info);
    while (passes--) {
      for (int y = 0; y < header->height; y++) png_read_row(decoder, pixels + y * pitch, NULL);
    }
  }
  png_destroy_read_struct(&decoder, &info, NULL);
  return true;
}
