import Drawing
import Errors
import Geometry
import Timing

/// The format that an export is written in. Each lacks different features.
package enum ExportTarget: Sendable { case lottie, svg }

/// An animation as vectors and keyframes.
///
/// It knows nothing of layers. It looks at the display list many times a second, follows each item from one list to the next, and fits
/// keyframes to the numbers that change. So whatever can be drawn can be exported, however it came to move.
package struct Export {
  /// What is exported.
  package struct Source {
    package let size: Point
    package let playback: Playback
    /// In the output's pixels, with the background as an item.
    package let items: (_ time: Double) throws(Failure) -> [DisplayItem]
    /// The output's pixels for each point.
    package var scale = 1.0
    /// When something is known to start or to end. Other such times are searched for.
    package var eventTimes: [Double] = []
    package var markers: [Marker] = []
    /// What its texts say at some times.
    package var words: (_ times: [Double]) -> [String] = { _ in [] }

    package init(
      size: Point, playback: Playback, items: @escaping (Double) throws(Failure) -> [DisplayItem]
    ) {
      self.size = size
      self.playback = playback
      self.items = items
    }
  }

  /// How far an exported shape may be from the true one, in points.
  private static var tolerance: Double { 0.1 }

  let source: Source
  /// Its times count from the start of the playback.
  let root: ExportNode
  let fitter: CurveFitter
  /// What could not be kept.
  package let warnings: [String]
  /// What may look a little different, though nothing is lost.
  package let notes: [String]

  /// - Parameter progress: Is told the share that is done, and returns whether to go on.
  package init(
    _ source: Source, as target: ExportTarget, deadline: Deadline, progress: (Double) -> Bool
  ) throws(Failure) {
    let images = ImageStore()
    let losses = LossLog()
    let builder = SnapshotBuilder(target: target, images: images, losses: losses)
    guard source.playback.duration * Sampler.leastRate <= Double(Limits.frames) else {
      throw Failure(
        "an export looks at \(Int(Sampler.leastRate)) frames a second, which passes the limit of \(Limits.frames) frames"
      )
    }
    let canvas = ItemSnapshot(kind: .plainGroup, bounds: Bounds(Rect(size: source.size)))
    let history = ItemHistory(of: canvas)
    var sampler = Sampler(source, builder: builder, deadline: deadline)
    var previousTime: Double?
    var valueCount = 0
    for (index, time) in sampler.regularTimes.enumerated() {
      guard progress(Double(index) / Double(sampler.regularTimes.count)) else { throw .cancelled }
      for sample in try sampler.samples(upTo: time) {
        valueCount += history.record(sample.canvas, at: sample.time, after: previousTime)
        previousTime = sample.time
      }
      guard valueCount <= Limits.exportedValues else {
        throw Failure(
          "so much changes that an export passes its limit of \(Limits.exportedValues) values; export less of it, or render a video"
        )
      }
    }
    self.source = source
    // SVG's own animations freeze if an easing overshoots.
    fitter = CurveFitter(allowsOvershoot: target == .lottie, deadline: deadline)
    let resolver = NodeResolver(
      target: target, fitter: fitter, images: images, losses: losses,
      tolerance: Self.tolerance * min(1, source.scale))
    root = ExportNode(
      spans: history.spans, bounds: canvas.bounds, tolerance: resolver.tolerance,
      children: NodeResolver.unwrapped(resolver.node(for: history)))
    let losesPlays = target == .lottie && source.playback.plays.count ?? 1 > 1
    warnings =
      losses.messages
      + (losesPlays ? ["Lottie has no count of plays, so it holds one of them"] : [])
    var notes: [String] = []
    if root.contains(where: \.isDetailedImage) {
      notes.append("parts of it are stored as pixels, which each player scales in its own way")
    }
    if target == .lottie, root.contains(where: \.isDashedCurve) {
      notes.append(
        "lottie-web measures curves a little short, so it draws their dashes a little further along"
      )
    }
    if target == .lottie, root.contains(where: \.hasEdgeBetweenPercents) {
      notes.append(
        "lottie-web rounds a gradient's locations to whole per cents, which moves its sharp edges")
    }
    self.notes = notes
    try deadline.check()
  }
}
