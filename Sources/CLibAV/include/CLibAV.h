// libav, loaded on first use: linking it would add about 45 ms to every start of the program.
#pragma once

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#if LIBAVFORMAT_VERSION_INT < AV_VERSION_INT(58, 76, 100)
#error "animrender needs FFmpeg 4.4 or later"
#endif

#define LIBAV_FUNCTIONS(X)                                                                       \
  X(av_d2q) X(av_dict_free) X(av_dict_set) X(av_frame_alloc) X(av_frame_free) X(av_free)         \
  X(av_interleaved_write_frame) X(av_log_set_level) X(av_malloc) X(av_packet_alloc)              \
  X(av_packet_free) X(av_packet_rescale_ts) X(av_strerror) X(av_write_trailer)                   \
  X(avcodec_alloc_context3) X(avcodec_find_encoder_by_name) X(avcodec_free_context)              \
  X(avcodec_open2) X(avcodec_parameters_from_context) X(avcodec_receive_packet)                  \
  X(avcodec_send_frame) X(avformat_alloc_output_context2) X(avformat_free_context)               \
  X(avformat_new_stream) X(avformat_write_header) X(avio_alloc_context) X(avio_context_free)     \
  X(avio_flush)

#define LIBAV_FIELD(name) __typeof__(name) *_Nonnull name;

/// The functions that we call, with the types that their headers give them.
typedef struct {
  LIBAV_FUNCTIONS(LIBAV_FIELD)
} LibAV;

/// Fills the table from libavformat, which brings libavcodec and libavutil with it. Returns null, or the
/// name of a missing function.
const char *_Nullable libav_bind(void *_Nonnull library, LibAV *_Nonnull table);

typedef int (*LibAVWrite)(void *_Nonnull opaque, const uint8_t *_Nonnull bytes, int count);
typedef int64_t (*LibAVSeek)(void *_Nonnull opaque, int64_t offset, int whence);

/// Output through callbacks, whose exact types differ between versions. Null if memory is short.
AVIOContext *_Nullable libav_open_output(const LibAV *_Nonnull av, void *_Nonnull opaque,
                                         _Nonnull LibAVWrite write, _Nullable LibAVSeek seek);

// Macros that Swift cannot import.
static const int libav_try_again = AVERROR(EAGAIN);
static const int libav_end_of_file = AVERROR_EOF;
static const int libav_io_error = AVERROR(EIO);
static const int libav_major_version = LIBAVFORMAT_VERSION_MAJOR;
