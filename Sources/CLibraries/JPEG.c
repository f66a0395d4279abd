#include "CLibraries.h"

#include <jerror.h>
#include <setjmp.h>
#include <string.h>

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf exit;
} Errors;

static void fail(j_common_ptr decoder) { longjmp(((Errors *)decoder->err)->exit, 1); }

// Most warnings are harmless. After these ones libjpeg would invent pixels, so they are errors.
static void warn(j_common_ptr decoder, int level) {
  if (level >= 0) return;
  switch (decoder->err->msg_code) {
#if JPEG_LIB_VERSION >= 70 || defined(D_ARITH_CODING_SUPPORTED)
  case JWRN_ARITH_BAD_CODE:
#endif
  case JWRN_BOGUS_PROGRESSION:
  case JWRN_HIT_MARKER:
  case JWRN_HUFF_BAD_CODE:
  case JWRN_JPEG_EOF:
  case JWRN_MUST_RESYNC:
    fail(decoder);
  }
}

int jpeg_scan_count(const unsigned char *file, size_t size) {
  int count = 0;
  for (size_t place = 0; place + 3 < size;) {
    const unsigned char *marker = memchr(file + place, 0xFF, size - 3 - place);
    if (!marker || marker[1] == JPEG_EOI) break;
    // Stuffing, padding, restarts and the file's start are not followed by a length.
    int code = marker[1];
    bool hasLength = code >= 0xC0 && code != 0xFF && (code < 0xD0 || code > 0xD8);
    place = (size_t)(marker - file) + (hasLength ? 2 + (marker[2] << 8 | marker[3]) : 1);
    count += code == 0xDA;
  }
  return count;
}

bool jpeg_decode(const LibJPEG *library, const unsigned char *file, size_t size,
                 unsigned char *pixels, size_t pitch, unsigned divisor, ImageHeader *header) {
  Errors errors;
  struct jpeg_decompress_struct decoder = {.err = library->jpeg_std_error(&errors.manager)};
  errors.manager.error_exit = fail;
  errors.manager.emit_message = warn;
  if (setjmp(errors.exit)) {
    errors.manager.format_message((j_common_ptr)&decoder, header->problem);
    library->jpeg_destroy_decompress(&decoder);
    return false;
  }

  library->jpeg_CreateDecompress(&decoder, JPEG_LIB_VERSION, sizeof decoder);
  library->jpeg_mem_src(&decoder, file, size);
  library->jpeg_read_header(&decoder, TRUE);
  header->width = (int)decoder.image_width;
  header->height = (int)decoder.image_height;
  header->isCMYK = decoder.out_color_space == JCS_CMYK;
  if (pixels) {
    if (!header->isCMYK) decoder.out_color_space = JCS_EXT_RGBA;
    decoder.scale_num = 1;
    decoder.scale_denom = divisor;
    library->jpeg_start_decompress(&decoder);
    // A component gets its table from its first scan. One that had none would be drawn as grey.
    for (int index = 0; index < decoder.num_components; index++) {
      if (!decoder.comp_info[index].quant_table) ERREXIT(&decoder, JERR_SOF_NO_SOS);
    }
    while (decoder.output_scanline < decoder.output_height) {
      JSAMPROW row = pixels + decoder.output_scanline * pitch;
      library->jpeg_read_scanlines(&decoder, &row, 1);
    }
    library->jpeg_finish_decompress(&decoder);
  }
  library->jpeg_destroy_decompress(&decoder);
  return true;
}
