import CLibAV
import Errors

/// When each frame of a stream is shown. Frames need not be evenly spaced: a simulator records one only when
/// its screen changes.
struct FrameIndex: Sendable {
  /// Seconds for each step of a timestamp.
  let tick: Double
  /// Rising, and never empty.
  let timestamps: [Int64]
  /// The frames at which decoding can begin, apart from the start of the file, in rising order.
  var keyframes: [Int64] = []
  /// Whether frames after a keyframe may depend on some before it.
  var hasOpenGroups = false
  /// When the last frame is over, in seconds on the stream's clock.
  let end: Double

  var start: Double { Double(timestamps[0]) * tick }
  var duration: Double { end - start }

  /// The timestamp of the frame that is on screen some seconds after the first appears.
  func timestamp(at time: Double) -> Int64 {
    // Containers round their times, so a frame that is due in a moment counts as shown.
    let slack = min(0.002, duration / Double(timestamps.count) / 4)
    let due = (start + time + slack) / tick
    return timestamps[max(0, timestamps.partitionPoint { Double($0) <= due } - 1)]
  }

  func keyframe(atOrBefore timestamp: Int64) -> Int64? {
    keyframes[..<keyframes.partitionPoint { $0 <= timestamp }].last
  }

  /// Negative if the second timestamp is the earlier.
  func frameCount(from first: Int64, to last: Int64) -> Int {
    timestamps.partitionPoint { $0 <= last } - timestamps.partitionPoint { $0 <= first }
  }

  /// Frames a second, if they are evenly spaced.
  var constantRate: Double? {
    guard timestamps.count > 1, let last = timestamps.last else { return nil }
    let span = Double(last) - Double(timestamps[0])
    let period = span / Double(timestamps.count - 1)
    let isEven = timestamps.enumerated().allSatisfy { index, timestamp in
      abs(Double(timestamp) - Double(timestamps[0]) - Double(index) * period) <= period / 8
    }
    guard isEven else { return nil }
    // The measured rate has the rounding error of the last timestamp. A usual one within that is meant.
    let rate = 1 / (period * tick)
    let usual = [rate.rounded(), rate.rounded() * 1000 / 1001]
    return usual.first { abs($0 / rate - 1) <= min(0.01, 1 / span) } ?? rate
  }
}

extension FrameIndex {
  /// Goes through all of a file's packets, without decoding any. That also shows whether it is cut short.
  init(scanning stream: UnsafeMutablePointer<AVStream>, of demuxer: Demuxer, deadline: Deadline)
    throws(Failure)
  {
    let isMovie = demuxer.container == "mov"
    let isMatroska = demuxer.container == "matroska"
    var timestamps: [Int64] = []
    var keyframes: [Int64] = []
    var latestKeyframe = Int64.min
    var hasOpenGroups = false
    var ends = (own: -Double.infinity, all: -Double.infinity)
    while let (pointer, tick) = try demuxer.nextPacket() {
      try deadline.check()
      let packet = pointer.pointee
      guard packet.pts != libav_no_timestamp else { continue }
      guard !isMovie || packet.flags & AV_PKT_FLAG_CORRUPT == 0 else { throw .cutShort }
      let end = (Double(packet.pts) + Double(packet.duration)) * tick
      ends.all = max(ends.all, end)
      guard packet.stream_index == stream.pointee.index else { continue }
      if packet.flags & AV_PKT_FLAG_KEY != 0 { latestKeyframe = packet.pts }
      hasOpenGroups = hasOpenGroups || packet.pts < latestKeyframe
      // An edit list may cut frames off, which are then only there for others to be decoded from.
      guard packet.flags & AV_PKT_FLAG_DISCARD == 0 else { continue }
      guard timestamps.count < Limits.frames else {
        throw Failure("it is over the limit of \(Limits.frames) frames")
      }
      if packet.flags & AV_PKT_FLAG_KEY != 0, !timestamps.isEmpty { keyframes.append(packet.pts) }
      timestamps.append(packet.pts)
      ends.own = max(ends.own, end)
    }
    timestamps.sort()
    let tick = stream.pointee.time_base.value
    guard let first = timestamps.first, let last = timestamps.last, tick > 0 else {
      throw Failure("it has no frames")
    }
    if demuxer.endsTooSoon { throw .cutShort }
    if !isMovie, let stated = demuxer.statedDuration(of: stream), ends.all < stated - 0.25 {
      throw .cutShort
    }
    // A movie gives its lengths in the order of decoding, so only their sum tells when the last frame is over.
    if isMovie, stream.pointee.duration > 0 {
      ends.own = (Double(first) + Double(stream.pointee.duration)) * tick
    }
    let lastStart = Double(last) * tick
    self.init(
      tick: tick, timestamps: timestamps,
      keyframes: isMovie || isMatroska ? keyframes.sorted() : [],
      hasOpenGroups: hasOpenGroups, end: ends.own > lastStart ? ends.own : lastStart + 1 / 60)
  }
}

extension Failure {
  static let cutShort = Failure("it is cut short")
}

extension Array {
  /// The count of the elements at its front that pass a test, if none after those does.
  fileprivate func partitionPoint(_ passes: (Element) -> Bool) -> Int {
    var range = 0..<count
    while !range.isEmpty {
      let middle = range.lowerBound + range.count / 2
      range = passes(self[middle]) ? middle + 1..<range.upperBound : range.lowerBound..<middle
    }
    return range.lowerBound
  }
}
