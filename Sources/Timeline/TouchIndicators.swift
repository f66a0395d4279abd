import Drawing
import Geometry
import Layers
import Timing

/// The discs that show where fingers are. One is used again as soon as it is free.
struct TouchIndicators {
  private static var diameter: Double { 44 }
  /// A disc fades and shrinks into place over this many seconds, or over `largestFadeShare` of a short touch.
  private static var fadeDuration: Double { 0.05 }
  private static var largestFadeShare: Double { 0.3 }
  private static var fadedOpacity: Double { 0.3 }
  private static var fadedScale: Double { 1.15 }

  private var discs: [(layer: LayerBuilder, freeFrom: Double)] = []
  /// The start of the latest touch and the disc that it took. All the discs before that one were busy then.
  private var latest = (start: -Double.infinity, disc: 0)
  private var lastEnd = -Double.infinity

  var layers: [Layer] { discs.map { $0.layer.finished() } }

  func isDown(at time: Double) -> Bool { lastEnd >= time }

  mutating func add(_ path: TouchPath) {
    let first = path.start == latest.start ? latest.disc : 0
    let index = discs[first...].firstIndex { $0.freeFrom <= path.start } ?? discs.count
    if index == discs.count { discs.append((Self.makeDisc(), 0)) }
    discs[index].freeFrom = path.end
    latest = (path.start, index)
    lastEnd = max(lastEnd, path.end)

    let fadeShare = min(Self.fadeDuration / path.duration, Self.largestFadeShare)
    func fade(from faded: Double) -> Keyframes {
      Keyframes(
        .straight([faded, 1, 1, faded].map(Value.number)), mode: .linear,
        keyTimes: [0, fadeShare, 1 - fadeShare, 1])
    }
    let tracks: KeyValuePairs = [
      "opacity": fade(from: Self.fadedOpacity),
      "position": Keyframes(.straight(path.points.map(Value.pair)), mode: .paced),
      "transform.scale": fade(from: Self.fadedScale),
    ]
    let animations = tracks.compactMap { name, keyframes in
      Property.named(name).map {
        Animation(
          timing: MediaTiming(duration: path.duration), fillMode: .removed,
          effect: .change(PropertyChange($0, .keyframes(keyframes, rotation: nil)))
        ).added(at: path.start)
      }
    }
    discs[index].layer.edit(at: path.start) { $0.add(animations, tag: 0) }
  }

  /// Grey with a light rim, so that it shows on anything.
  private static func makeDisc() -> LayerBuilder {
    let values: KeyValuePairs<String, Value> = [
      "size": .pair(Point(diameter, diameter)), "cornerRadius": .number(diameter / 2),
      "opacity": .number(0), "backgroundColor": .color(Color(hex: 0x787880, alpha: 0.45)),
      "borderWidth": .number(1.5), "borderColor": .color(Color(hex: 0xFFFFFF, alpha: 0.8)),
    ]
    let settings = values.compactMap { name, value in
      Property.named(name).map { Setting($0, value) }
    }
    let disc = LayerBuilder(in: nil)
    _ = disc.define(LayerTimeline(settings: settings))
    return disc
  }
}
