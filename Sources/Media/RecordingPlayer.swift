import Diagnostics
import Drawing
import Errors
import PortableMath
import Posix

/// Gives the frames of a recording, on any thread.
///
/// A frame's image is the same object for as long as anything holds it, so a screen that stands still is neither
/// decoded nor painted again. Any frame may be asked for, but rising order is by far the quickest.
package final class RecordingPlayer: Sendable {
  /// The players of one scene. A decoder takes much memory, so opening one closes those that show nothing.
  package final class Pool: Sendable {
    fileprivate let players = Monitor([WeakReference<RecordingPlayer>]())

    package init() {}
  }

  /// An open decoder, and the frames on both sides of its position. Only the thread that has the lock uses it.
  private struct Cursor: @unchecked Sendable {
    var reader: (any FrameReader)?
    var current: LibAVFrame?
    var next: LibAVFrame?
    /// How many frames other cursors have given since this one last gave any.
    var idleCount = 0

    var reached: Int64 { current?.timestamp ?? .min }
  }

  /// Copies of a scene, or a replicator's, may show several times of the recording at once. Each needs a decoder.
  private static var mostCursors: Int { 4 }
  /// A cursor that is still needed gets its turn sooner than this.
  private static var longestIdleCount: Int { 256 }

  package let recording: Recording
  private let pool: Pool
  private let inputs: InputLog
  /// The one that was used last comes last.
  private let cursors = Monitor([Cursor]())
  private let images = Monitor([Int64: WeakReference<Image>]())
  let converter: FrameConverter

  package init(_ recording: Recording, in pool: Pool, inputs: InputLog) {
    self.recording = recording
    self.pool = pool
    self.inputs = inputs
    converter = FrameConverter(orientation: recording.orientation)
  }

  /// Before the start, this is the first frame, and after the end the last. Nothing is decoded yet.
  package func image(at time: Double) -> Image {
    let timestamp = recording.index.timestamp(at: time)
    return images.update { images in
      if let image = images[timestamp]?.value { return image }
      let image = Image(
        size: recording.size, source: VideoFrame(timestamp: timestamp, player: self))
      images = images.filter { $0.value.value != nil }
      images[timestamp] = WeakReference(image)
      return image
    }
  }

  func report(_ failure: Failure, at timestamp: Int64) {
    let time = Double(timestamp) * recording.index.tick - recording.index.start
    inputs.noteFailure(
      "cannot use the recording \(recording.name.quoted) at \(time.description(decimals: 2)) s: "
        + failure.message)
  }

  /// The last frame that the decoder gives at or before a timestamp.
  func decode(_ timestamp: Int64) throws(Failure) -> LibAVFrame {
    try cursors.update { cursors throws(Failure) in
      var cursor = takeCursor(for: timestamp, from: &cursors)
      try position(&cursor, before: timestamp)
      while cursor.current?.timestamp != timestamp {
        if cursor.next == nil { cursor.next = try cursor.reader?.nextFrame() }
        guard let next = cursor.next, next.timestamp <= timestamp else { break }
        cursor.current = next
        cursor.next = nil
      }
      guard let frame = cursor.current ?? cursor.next else { throw Failure("it has no frames") }
      for index in cursors.indices { cursors[index].idleCount += 1 }
      cursor.idleCount = 0
      cursors = cursors.filter { $0.idleCount < Self.longestIdleCount } + [cursor]
      return frame
    }
  }

  /// The nearest one behind a timestamp. Failing that, it is one that is unlikely to be missed, or a new one.
  private func takeCursor(for timestamp: Int64, from cursors: inout [Cursor]) -> Cursor {
    let behind = cursors.indices.filter { cursors[$0].reached <= timestamp }
    let index =
      behind.max { cursors[$0].reached < cursors[$1].reached }
      ?? cursors.firstIndex { $0.reached == recording.index.timestamps.last }
      ?? (cursors.count == Self.mostCursors ? 0 : nil)
    return index.map { cursors.remove(at: $0) } ?? Cursor()
  }

  /// Makes sure that decoding on from the cursor reaches a timestamp, and by the shortest way.
  private func position(_ cursor: inout Cursor, before timestamp: Int64) throws(Failure) {
    let keyframe = recording.index.keyframe(atOrBefore: timestamp)
    // Seeking throws away the frames that the decoder's threads have begun, so it must save more than those.
    let leastSaving = 8
    if cursor.reader != nil, cursor.reached <= timestamp,
      recording.index.frameCount(from: cursor.reached, to: keyframe ?? .min) < leastSaving
    {
      return
    }
    if let keyframe {
      let reader = if let open = cursor.reader { open } else { try openReader() }
      if reader.seek(toKeyframe: keyframe), let first = try reader.nextFrame(),
        first.timestamp <= timestamp
      {
        cursor = Cursor(reader: reader, current: first)
        return
      }
    }
    cursor = Cursor()
    cursor.reader = try openReader()
  }

  private var isIdle: Bool { images.update { $0.values.allSatisfy { $0.value == nil } } }

  private func openReader() throws(Failure) -> any FrameReader {
    let idle = pool.players.update { players in
      var others = players.compactMap(\.value).filter { $0 !== self }
      let firstIdle = others.partition(by: \.isIdle)
      players = (others[..<firstIdle] + [self]).map(WeakReference.init)
      return others[firstIdle...]
    }
    for player in idle { player.cursors.update { $0 = [] } }
    return try recording.makeReader()
  }
}
