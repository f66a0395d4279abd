import CLibAV
import Errors
import Libraries
import PortableMath

/// Reads a sound file from some time on, as stereo at the mixer's rate.
final class SoundReader {
  private static let library = SharedLibrary.swResample.load(for: "sound", with: swresample_bind)
  /// A decoder needs some of the packets before a time in order to be right at that time.
  private static var leadIn: Double { 0.5 }
  /// Timestamps are rounded, so a frame follows straight on the one before unless it is off by more than this.
  private static var largestDrift: Double { 0.01 }

  private var library: SwResample
  private let decoder: StreamDecoder
  private let speed: Double
  /// The time of sample 0, on the file's own clock.
  private let origin: Double
  private let startTime: Double
  private var resampler: (context: OpaquePointer, input: [Int32])?
  /// The latest frame that was decoded, and the number of its first sample.
  private var chunk: (samples: [SIMD2<Float>], start: Int)?
  private var position = 0

  init(_ file: SoundFile, from time: Double, speed: Double) throws(Failure) {
    library = try Self.library.get()
    decoder = try StreamDecoder(.sound, of: file.path)
    self.speed = speed
    startTime = time
    origin = file.start + time
    // Seeking is not exact in all formats, and passing over packets is quick enough.
    decoder.earliestTime = origin - Self.leadIn
  }

  deinit { freeResampler() }

  /// The time of the next sample, in the file.
  var time: Double { startTime + Double(position) * speed / Double(Mixer.sampleRate) }

  /// Where the file has no sound, the samples are 0.
  func read(count: Int) throws(Failure) -> [SIMD2<Float>] {
    var result = [SIMD2<Float>](repeating: .zero, count: count)
    let wanted = position..<position + count
    position += count
    repeat {
      guard let (samples, start) = chunk else { continue }
      for number in wanted.clamped(to: start..<start + samples.count) {
        result[number - wanted.lowerBound] = samples[number - start]
      }
      if start + samples.count >= wanted.upperBound { break }
    } while try decodeChunk()
    return result
  }

  /// False at the end.
  private func decodeChunk() throws(Failure) -> Bool {
    guard let frame = try decoder.nextFrame() else { return false }
    let rate = Double(Mixer.sampleRate)
    var start = chunk.map { $0.start + $0.samples.count }
    if frame.timestamp != libav_no_timestamp {
      let time = Double(frame.timestamp) * decoder.stream.pointee.time_base.value
      let stated = ((time - origin) / speed * rate).clamped(to: -1e15...1e15)
      if abs(stated - (start.map(Double.init) ?? .infinity)) > Self.largestDrift * rate
        / min(speed, 1)
      {
        start = Int(stated.rounded())
      }
    }
    chunk = (try resample(frame.pointer), start ?? 0)
    return true
  }

  private func resample(_ frame: UnsafeMutablePointer<AVFrame>) throws(Failure) -> [SIMD2<Float>] {
    // Playing faster is the same as taking the sound to have been sampled at a higher rate.
    let rate = Int32(clamping: Int((Double(frame.pointee.sample_rate) * speed).rounded()))
    let channels = libav_channel_count(frame)
    if case let input = [frame.pointee.format, rate, channels], input != resampler?.input {
      freeResampler()
      resampler = libav_stereo_resampler(&library, frame, rate, Int32(Mixer.sampleRate))
        .map { ($0, input) }
    }
    guard let context = resampler?.context else {
      throw Failure("libswresample cannot convert its samples")
    }
    let room = max(1, library.swr_get_out_samples(context, frame.pointee.nb_samples))
    var floats = [Float](repeating: 0, count: 2 * Int(room))
    let count = libav_resample(&library, context, frame, &floats, room)
    try decoder.demuxer.av.checkReading(count)
    // The library shares the power of a single channel between the two, where players give each all of it.
    let gain = channels == 1 ? Float(2).squareRoot() : 1
    return (0..<Int(count)).map { SIMD2(floats[2 * $0], floats[2 * $0 + 1]) * gain }
  }

  private func freeResampler() {
    var context = resampler?.context
    library.swr_free(&context)
    resampler = nil
  }
}
