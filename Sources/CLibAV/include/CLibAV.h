// libav, loaded on first use: linking it would add about 45 ms to every start of the program.
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

#if LIBAVFORMAT_VERSION_INT < AV_VERSION_INT(58, 76, 100)
#error "animrender needs FFmpeg 4.4 or later"
#endif

// FFmpeg 5.1 has changed how the channels of a sound are described.
#define LIBAV_HAS_CHANNEL_LAYOUTS (LIBAVUTIL_VERSION_INT >= AV_VERSION_INT(57, 28, 100))

#define LIBAV_FUNCTIONS(X)                                                                       \
  X(av_d2q) X(av_dict_free) X(av_dict_get) X(av_dict_set) X(av_find_best_stream)                 \
  X(av_frame_alloc) X(av_frame_free) X(av_frame_get_buffer) X(av_free)                           \
  X(av_interleaved_write_frame) X(av_log_set_level) X(av_malloc) X(av_packet_alloc)              \
  X(av_packet_free) X(av_packet_rescale_ts) X(av_packet_unref) X(av_pix_fmt_desc_get)            \
  X(av_read_frame) X(av_seek_frame) X(av_strerror) X(av_write_trailer)                           \
  X(avcodec_alloc_context3) X(avcodec_find_decoder) X(avcodec_find_decoder_by_name)              \
  X(avcodec_find_encoder_by_name) X(avcodec_flush_buffers) X(avcodec_free_context)               \
  X(avcodec_get_name) X(avcodec_open2) X(avcodec_parameters_from_context)                        \
  X(avcodec_parameters_to_context) X(avcodec_receive_frame) X(avcodec_receive_packet)            \
  X(avcodec_send_frame) X(avcodec_send_packet) X(avformat_alloc_context)                         \
  X(avformat_alloc_output_context2) X(avformat_close_input) X(avformat_find_stream_info)         \
  X(avformat_free_context) X(avformat_new_stream) X(avformat_open_input)                         \
  X(avformat_write_header) X(avio_alloc_context) X(avio_context_free) X(avio_flush)

#define SWSCALE_FUNCTIONS(X)                                                                     \
  X(sws_freeContext) X(sws_getCoefficients) X(sws_getContext) X(sws_scale)                       \
  X(sws_setColorspaceDetails)

#if LIBAV_HAS_CHANNEL_LAYOUTS
#define SWRESAMPLE_SETUP_FUNCTIONS(X) X(swr_alloc_set_opts2)
#else
#define SWRESAMPLE_SETUP_FUNCTIONS(X) X(swr_alloc_set_opts) X(av_get_default_channel_layout)
#endif
#define SWRESAMPLE_FUNCTIONS(X)                                                                  \
  SWRESAMPLE_SETUP_FUNCTIONS(X) X(swr_convert) X(swr_free) X(swr_get_out_samples) X(swr_init)

#define LIBAV_FIELD(name) __typeof__(name) *_Nonnull name;

// The functions that we call, with the types that their headers give them.
typedef struct { LIBAV_FUNCTIONS(LIBAV_FIELD) } LibAV;
typedef struct { SWSCALE_FUNCTIONS(LIBAV_FIELD) } SwScale;
typedef struct { SWRESAMPLE_FUNCTIONS(LIBAV_FIELD) } SwResample;

// Each fills its table from a library that is open. It returns null, or the name of a missing function.
// libavformat brings libavcodec and libavutil with it.
const char *_Nullable libav_bind(void *_Nonnull library, LibAV *_Nonnull table);
const char *_Nullable swscale_bind(void *_Nonnull library, SwScale *_Nonnull table);
const char *_Nullable swresample_bind(void *_Nonnull library, SwResample *_Nonnull table);

// The rest hides what differs between versions of the libraries.

typedef int (*LibAVRead)(void *_Nonnull opaque, uint8_t *_Nonnull bytes, int count);
typedef int (*LibAVWrite)(void *_Nonnull opaque, const uint8_t *_Nonnull bytes, int count);
typedef int64_t (*LibAVSeek)(void *_Nonnull opaque, int64_t offset, int whence);

/// Input or output through callbacks. Null if memory is short.
AVIOContext *_Nullable libav_open_io(const LibAV *_Nonnull av, void *_Nonnull opaque,
                                     _Nullable LibAVRead read, _Nullable LibAVWrite write,
                                     _Nullable LibAVSeek seek);

/// The nine numbers that say how a video is turned, or null if it is upright.
const int32_t *_Nullable libav_display_matrix(const AVStream *_Nonnull stream);

/// Resizes a frame into one plane of RGBA, with 8 or 16 bits for each channel. Negative if it fails.
int libav_convert_picture(const SwScale *_Nonnull library, const AVFrame *_Nonnull frame,
                          enum AVPixelFormat format, uint8_t *_Nonnull pixels, int pitch, int width,
                          int height);

int libav_channel_count(const AVFrame *_Nonnull frame);
void libav_set_stereo_codec(AVCodecContext *_Nonnull codec);
void libav_set_stereo_frame(AVFrame *_Nonnull frame);

/// Makes a converter from sound such as `frame` has to pairs of floats. Null if it fails.
struct SwrContext *_Nullable libav_stereo_resampler(const SwResample *_Nonnull library,
                                                    AVFrame *_Nonnull frame, int fromRate,
                                                    int toRate);
/// Returns how many pairs it has written, of the `room` that there is. Negative if it fails.
int libav_resample(const SwResample *_Nonnull library, struct SwrContext *_Nonnull resampler,
                   const AVFrame *_Nonnull frame, float *_Nonnull pairs, int room);

// Macros that Swift cannot import.
static const int libav_try_again = AVERROR(EAGAIN);
static const int libav_end_of_file = AVERROR_EOF;
static const int libav_io_error = AVERROR(EIO);
static const int libav_major_version = LIBAVFORMAT_VERSION_MAJOR;
static const int swscale_major_version = LIBSWSCALE_VERSION_MAJOR;
static const int swresample_major_version = LIBSWRESAMPLE_VERSION_MAJOR;
static const int64_t libav_no_timestamp = AV_NOPTS_VALUE;
