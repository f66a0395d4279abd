import Diagnostics
import JSONSource
import PortableMath

/// Keyframes as objects, each with its own time.
extension ForeignValues {
  private struct Keyframe {
    /// Nil if it is spaced evenly between its neighbours.
    var time: Double?
    let values: [JSON.Member]
    let timing: JSON?
  }

  private static let fractionKeys = ["offset", "percent", "progress"]
  private static let timeKeys = ["time", "t", "at", "frame"]
  private static let timingKeys = ["easing", "ease", "timing"]

  /// The keys of an animation, from a list of plain values, a list such as `[{"time": 0, "value": 60}]`, or
  /// CSS's `{"0%": {"opacity": 0}}`. Keyframes that name several properties give a group.
  static func keyframes(_ json: JSON) -> JSONOutput? {
    if let items = json.elements, !items.isEmpty, items.allSatisfy({ $0.members == nil }) {
      return .object(["values": json.output])
    }
    let frames =
      json.elements.map { spacedOut($0.map(keyframe)) } ?? json.members?.map(keyframe) ?? []
    var seen: Set<String> = []
    let names = frames.flatMap(\.values).map(\.key).filter { seen.insert($0).inserted }
    guard (1...Corrector.mostMembers).contains(names.count) else { return nil }
    // Times that are not fractions of the duration are scaled to end with it.
    let last = frames.last?.time ?? 1
    let isInSeconds = json.elements?.last?["time"] != nil
    let length = isInSeconds || last > 1 ? last : 1
    let tracks = names.compactMap { track(of: $0, in: frames, lasting: length) }
    guard tracks.count == names.count else { return nil }

    var members =
      tracks.count == 1 ? tracks[0] : [("animations", .array(tracks.map { .members($0) }))]
    if isInSeconds, let duration = time(JSON(JSONOutput.number(length), at: 0)) {
      members.append(("duration?", duration))
    }
    return .members(members)
  }

  /// Gives an offset to each keyframe that lacks one, as the Web Animations API does. That is needless if
  /// none has one, and all have the same properties.
  private static func spacedOut(_ written: [Keyframe]) -> [Keyframe] {
    let keys = written.first?.values.map(\.key)
    guard written.contains(where: { $0.time != nil || $0.values.map(\.key) != keys }) else {
      return written
    }
    var frames = written
    frames[0].time = frames[0].time ?? 0
    frames[frames.count - 1].time = frames.last?.time ?? 1
    let timed = frames.enumerated().compactMap { index, frame in frame.time.map { (index, $0) } }
    for ((first, start), (last, end)) in zip(timed, timed.dropFirst()) {
      for index in first + 1..<last {
        frames[index].time = start + (end - start) * Double(index - first) / Double(last - first)
      }
    }
    return frames
  }

  private static func keyframe(_ json: JSON) -> Keyframe {
    let written = json.value(forAnyOf: fractionKeys + timeKeys)
    let time = written?.number ?? written?.percentage ?? written?.string.flatMap(Double.init(time:))
    return keyframe(json, at: time)
  }

  private static func keyframe(_ member: JSON.Member) -> Keyframe {
    let time = ["from": 0, "to": 1][member.key] ?? Double(percentage: member.key[...])
    return keyframe(member.value, at: time)
  }

  private static func keyframe(_ json: JSON, at time: Double?) -> Keyframe {
    let otherKeys = fractionKeys + timeKeys + timingKeys
    return Keyframe(
      time: time, values: (json.members ?? []).filter { !otherKeys.contains($0.key) },
      timing: json.value(forAnyOf: timingKeys))
  }

  /// The keys of the animation of one property.
  private static func track(of name: String, in frames: [Keyframe], lasting length: Double)
    -> Members?
  {
    var points = frames.compactMap { frame in
      frame.values.first { $0.key == name }.map {
        (time: frame.time.map { $0 / length }, value: $0.value, timing: frame.timing)
      }
    }
    let times = points.compactMap(\.time)
    guard points.count > 1, length > 0, times.isEmpty || times.count == points.count,
      times == times.sorted(), times.allSatisfy((0...1).contains)
    else { return nil }
    // Key times run from 0 to 1, so the values at the ends are held.
    if let first = points.first, first.time ?? 0 > 0 { points.insert((0, first.value, nil), at: 0) }
    if let last = points.last, last.time ?? 1 < 1 { points.append((1, last.value, nil)) }

    var members: Members = ["value", "v", "s"].contains(name) ? [] : [("keyPath", .string(name))]
    members.append(("values", .array(points.map(\.value.output))))
    if !times.isEmpty {
      let rounded = points.compactMap(\.time).map { ($0 * 10_000).rounded() / 10_000 }
      members.append(("keyTimes", .numbers(rounded)))
    }
    let timings = points.dropLast().map(\.timing)
    if timings.contains(where: { $0 != nil }) {
      members.append(("timings", .array(timings.map { $0?.output ?? .string("linear") })))
    }
    return members
  }
}
