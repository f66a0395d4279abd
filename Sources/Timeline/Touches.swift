import Diagnostics
import Drawing
import Geometry
import Layers
import Timing

/// The discs that show where fingers are. One is used again as soon as it is free.
struct Touches {
  private var discs: [(layer: LayerBuilder, freeFrom: Double)] = []

  var layers: [Layer] { discs.map { $0.layer.finished() } }

  func isDown(at time: Double) -> Bool { discs.contains { $0.freeFrom >= time } }

  mutating func add(_ stroke: Stroke, within work: WorkBudget) {
    work.afford(discs.count / 8)
    let index = discs.firstIndex { $0.freeFrom <= stroke.start } ?? discs.count
    if index == discs.count { discs.append((Self.disc(within: work), 0)) }
    discs[index].freeFrom = stroke.end

    let ramp = min(0.05 / stroke.duration, 0.3)
    func swell(from low: Double) -> Keyframes {
      Keyframes(
        .straight([low, 1, 1, low].map(Value.number)), mode: .linear,
        keyTimes: [0, ramp, 1 - ramp, 1], curves: [])
    }
    let tracks = [
      "position": Keyframes(.straight(stroke.points.map(Value.pair)), mode: .paced),
      "opacity": swell(from: 0.3),
      "transform.scale": swell(from: 1.15),
    ]
    let animations = tracks.sorted { $0.key < $1.key }.compactMap { name, keyframes in
      Property.named(name).map {
        Animation(
          timing: MediaTiming(duration: stroke.duration), fillMode: .removed,
          effect: .change(PropertyChange($0, .keyframes(keyframes, rotation: nil)))
        ).added(at: stroke.start)
      }
    }
    discs[index].layer.edit(at: stroke.start) { $0.play(animations, tag: 0) }
  }

  /// Grey with a light rim, so that it shows on anything.
  private static func disc(within work: WorkBudget) -> LayerBuilder {
    let look: KeyValuePairs<String, Value> = [
      "size": .pair(Point(44, 44)), "cornerRadius": .number(22), "opacity": .number(0),
      "backgroundColor": .color(Color(hex: 0x787880, alpha: 0.45)),
      "borderWidth": .number(1.5), "borderColor": .color(Color(hex: 0xFFFFFF, alpha: 0.8)),
    ]
    let disc = LayerBuilder(in: nil, charging: work)
    _ = disc.define(
      LayerTimeline(
        settings: look.compactMap { name, value in Property.named(name).map { Setting($0, value) } }
      ))
    return disc
  }
}
