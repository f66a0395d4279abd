#include "CAssets.h"

#include <jerror.h>
#include <setjmp.h>

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf exit;
} Errors;

static void fail(j_common_ptr decoder) { longjmp(((Errors *)decoder->err)->exit, 1); }

// Most warnings are about oddities that spoil no pixel. These two say that some are missing.
static void warn(j_common_ptr decoder, int level) {
  int code = decoder->err->msg_code;
  if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) fail(decoder);
}

bool jpeg_decode(const LibJPEG *library, const unsigned char *file, size_t size,
                 unsigned char *pixels, size_t pitch, ImageReport *report) {
  Errors errors;
  struct jpeg_decompress_struct decoder = {.err = library->jpeg_std_error(&errors.manager)};
  errors.manager.error_exit = fail;
  errors.manager.emit_message = warn;
  if (setjmp(errors.exit)) {
    errors.manager.format_message((j_common_ptr)&decoder, report->problem);
    library->jpeg_destroy_decompress(&decoder);
    return false;
  }

  library->jpeg_CreateDecompress(&decoder, JPEG_LIB_VERSION, sizeof decoder);
  library->jpeg_mem_src(&decoder, file, size);
  library->jpeg_read_header(&decoder, TRUE);
  report->width = (int)decoder.image_width;
  report->height = (int)decoder.image_height;
  report->isInk = decoder.out_color_space == JCS_CMYK;
  if (pixels) {
    if (!report->isInk) decoder.out_color_space = JCS_EXT_RGBA;
    library->jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < decoder.output_height) {
      JSAMPROW row = pixels + decoder.output_scanline * pitch;
      library->jpeg_read_scanlines(&decoder, &row, 1);
    }
    library->jpeg_finish_decompress(&decoder);
  }
  library->jpeg_destroy_decompress(&decoder);
  return true;
}
