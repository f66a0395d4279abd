import Errors
import Geometry

/// Chooses the times at which an export looks at an animation.
///
/// It looks at regular times. Where something jumps, turns sharply, comes or goes between two of them, it halves that interval until it has
/// found the moment.
struct Sampler {
  struct Sample {
    /// From the start of the playback.
    let time: Double
    let canvas: ItemSnapshot
  }

  static var leastRate: Double { 120 }
  /// A change is placed to within this many seconds.
  private static var shortestInterval: Double { 0.0003 }
  /// Between two regular times. They are enough to find four changes.
  private static var mostExtraSamples: Int { 20 }
  /// A picture still has a PSNR of 33 dB if this share of it is black where it should be white.
  private static var allowedShareOfCanvas: Double { 1.0 / 2000 }

  let regularTimes: [Double]
  private let source: Export.Source
  private let builder: SnapshotBuilder
  private let deadline: Deadline
  /// Code that sets values for every frame means them as a movement, and not as a staircase.
  private let movesByFrames: Bool
  /// The last two samples, the later one last.
  private var latest: [Sample] = []
  /// The layers that change too often to be followed between regular times.
  private var ignoredLayers: Set<String?> = []
  /// For each extra sample in the present interval, the layer that needed it most.
  private var causes: [String?] = []

  init(_ source: Export.Source, builder: SnapshotBuilder, deadline: Deadline) {
    self.source = source
    self.builder = builder
    self.deadline = deadline
    let playback = source.playback
    let events = Set(
      source.eventTimes.map { $0 - playback.start }.filter { $0 > 0 && $0 < playback.duration })
    movesByFrames =
      playback.fps >= 60 && Double(events.count) > max(20, playback.duration * playback.fps / 2)
    let samplesPerFrame = movesByFrames ? 1 : (Self.leastRate / playback.fps).rounded(.up)
    regularTimes = Self.times(
      upTo: playback.duration, rate: playback.fps * samplesPerFrame,
      events: movesByFrames ? [] : events)
  }

  /// The times at a steady rate, the end, and the moments just before and at each event.
  private static func times(upTo end: Double, rate: Double, events: Set<Double>) -> [Double] {
    let closest = 1e-4
    var all = (0..<Int((end * rate).rounded(.up))).map { Double($0) / rate }
    all += events.flatMap { [$0 - 2 * closest, $0] }
    all.append(end)
    all.sort()
    let spaced = zip(all, all.dropFirst() + [.infinity]).filter {
      $0 >= closest && $1 - $0 >= closest
    }
    return [0] + spaced.map(\.0)
  }

  /// - Parameter time: The next of `regularTimes`.
  /// - Returns: The samples after the last that it has given, up to the one at this time.
  mutating func samples(upTo time: Double) throws(Failure) -> [Sample] {
    let end = try sample(at: time)
    var samples = [end]
    if !movesByFrames, let start = latest.last {
      samples = try extraSamples(from: start, to: end, after: latest[0]) + samples
    }
    latest = (latest + samples).suffix(2)
    return samples
  }

  private mutating func extraSamples(from start: Sample, to end: Sample, after earlier: Sample)
    throws(Failure) -> [Sample]
  {
    while mismatch(from: start, to: end, guide: earlier) != nil {
      causes = []
      let samples = try bisect(from: start, to: end)
      guard causes.count > Self.mostExtraSamples else { return samples }
      let counts = causes.map { cause in causes.count { $0 == cause } }
      let busiest = causes[counts.firstIndex { $0 == counts.max() } ?? 0]
      ignoredLayers.insert(busiest)
      builder.losses.note(
        "something changes too often to be followed more than \(Int(Self.leastRate)) times a second",
        in: busiest)
    }
    return []
  }

  private mutating func bisect(from start: Sample, to end: Sample) throws(Failure) -> [Sample] {
    guard end.time - start.time > Self.shortestInterval, causes.count <= Self.mostExtraSamples
    else { return [] }
    let middle = try sample(at: (start.time + end.time) / 2)
    guard let mismatch = mismatch(from: start, to: end, guide: middle) else { return [] }
    causes.append(mismatch.worstLayer)
    let before = try bisect(from: start, to: middle)
    return try before + [middle] + bisect(from: middle, to: end)
  }

  /// Nil if it is too small to matter.
  private func mismatch(from start: Sample, to end: Sample, guide: Sample) -> Mismatch? {
    let mismatch = Mismatch(from: start, to: end, guide: guide, ignoring: ignoredLayers)
    let allowed = source.size.x * source.size.y * Self.allowedShareOfCanvas
    return mismatch.area > allowed ? mismatch : nil
  }

  private func sample(at time: Double) throws(Failure) -> Sample {
    try deadline.check()
    let playback = source.playback
    // At its very end, a loop has begun again.
    let isSeam = time > 0 && time == regularTimes.last && playback.plays == .forever
    let items = try source.items(playback.start + time - (isSeam ? 1e-7 : 0))
    let canvas = builder.container(around: Bounds(Rect(size: source.size))) { [builder] in
      builder.snapshots(of: items)
    }
    return Sample(time: time, canvas: canvas.keepingChildren)
  }
}
