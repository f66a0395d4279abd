#include "CLibAV.h"

#include <dlfcn.h>

#define BIND(name) \
  if (!(table->name = dlsym(library, #name))) return #name;

const char *libav_bind(void *library, LibAV *table) {
  LIBAV_FUNCTIONS(BIND)
  return NULL;
}

const char *swscale_bind(void *library, SwScale *table) {
  SWSCALE_FUNCTIONS(BIND)
  return NULL;
}

const char *swresample_bind(void *library, SwResample *table) {
  SWRESAMPLE_FUNCTIONS(BIND)
  return NULL;
}

AVIOContext *libav_open_io(const LibAV *av, void *opaque, LibAVRead read, LibAVWrite write,
                           LibAVSeek seek) {
  const int size = 1 << 16;
  unsigned char *buffer = av->av_malloc(size);
  if (!buffer) return NULL;
  AVIOContext *context =
      av->avio_alloc_context(buffer, size, write != NULL, opaque, read, (void *)write, seek);
  if (!context) av->av_free(buffer);
  return context;
}

const int32_t *libav_display_matrix(const AVStream *stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData *all = stream->codecpar->coded_side_data;
  int count = stream->codecpar->nb_coded_side_data;
#else
  const AVPacketSideData *all = stream->side_data;
  int count = stream->nb_side_data;
#endif
  for (int index = 0; index < count; index++) {
    if (all[index].type == AV_PKT_DATA_DISPLAYMATRIX && all[index].size >= 36) {
      return (const int32_t *)all[index].data;
    }
  }
  return NULL;
}

int libav_convert_picture(const SwScale *library, const AVFrame *frame, enum AVPixelFormat format,
                          uint8_t *pixels, int pitch, int width, int height) {
  // Colour is interpolated for each pixel, and the result is the same on every processor.
  int flags = SWS_BICUBIC | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP | SWS_ACCURATE_RND | SWS_BITEXACT;
  struct SwsContext *scaler = library->sws_getContext(
      frame->width, frame->height, frame->format, width, height, format, flags, NULL, NULL, NULL);
  if (!scaler) return AVERROR(EINVAL);
  // A frame that names no matrix gets that of BT.601, as in ffmpeg.
  const int *matrix = library->sws_getCoefficients(frame->colorspace);
  const int unchanged = 1 << 16;
  library->sws_setColorspaceDetails(scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix,
                                    1, 0, unchanged, unchanged);
  int status = library->sws_scale(scaler, (const uint8_t *const *)frame->data, frame->linesize, 0,
                                  frame->height, (uint8_t *[4]){pixels}, (int[4]){pitch});
  library->sws_freeContext(scaler);
  return status;
}

#if LIBAV_HAS_CHANNEL_LAYOUTS

static AVChannelLayout stereo = AV_CHANNEL_LAYOUT_STEREO;

int libav_channel_count(const AVFrame *frame) { return frame->ch_layout.nb_channels; }
void libav_set_stereo_codec(AVCodecContext *codec) { codec->ch_layout = stereo; }
void libav_set_stereo_frame(AVFrame *frame) { frame->ch_layout = stereo; }

static struct SwrContext *allocate_resampler(const SwResample *library, AVFrame *frame,
                                             int fromRate, int toRate) {
  struct SwrContext *resampler = NULL;
  library->swr_alloc_set_opts2(&resampler, &stereo, AV_SAMPLE_FMT_FLT, toRate, &frame->ch_layout,
                               frame->format, fromRate, 0, NULL);
  return resampler;
}

#else

int libav_channel_count(const AVFrame *frame) { return frame->channels; }

void libav_set_stereo_codec(AVCodecContext *codec) {
  codec->channel_layout = AV_CH_LAYOUT_STEREO;
  codec->channels = 2;
}

void libav_set_stereo_frame(AVFrame *frame) {
  frame->channel_layout = AV_CH_LAYOUT_STEREO;
  frame->channels = 2;
}

static struct SwrContext *allocate_resampler(const SwResample *library, AVFrame *frame,
                                             int fromRate, int toRate) {
  int64_t layout = (int64_t)frame->channel_layout;
  if (!layout) layout = library->av_get_default_channel_layout(frame->channels);
  return library->swr_alloc_set_opts(NULL, AV_CH_LAYOUT_STEREO, AV_SAMPLE_FMT_FLT, toRate, layout,
                                     frame->format, fromRate, 0, NULL);
}

#endif

struct SwrContext *libav_stereo_resampler(const SwResample *library, AVFrame *frame, int fromRate,
                                          int toRate) {
  struct SwrContext *resampler = allocate_resampler(library, frame, fromRate, toRate);
  if (resampler && library->swr_init(resampler) < 0) library->swr_free(&resampler);
  return resampler;
}

int libav_resample(const SwResample *library, struct SwrContext *resampler, const AVFrame *frame,
                   float *pairs, int room) {
  return library->swr_convert(resampler, (uint8_t *[1]){(uint8_t *)pairs}, room,
                              (const uint8_t **)frame->extended_data, frame->nb_samples);
}
