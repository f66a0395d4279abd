import AnimRenderKit
import Batches
import Encoders
import PortableMath

/// The options that say how frames are written.
extension Option {
  static let time = Option(name: "time", value: "T", help: "one still, at this time")
  static let frames = Option(
    name: "frames", value: "A-B", help: "only these frames, counted from 0")
  static let matte = Option(
    name: "matte", value: "COLOR", help: "what a clear GIF or MP4 will be shown on")
  static let quality = Option(
    name: "quality", value: "1-100", help: "trade size against fidelity; 80 by default")
  static let maxSize = Option(
    name: "max-size", value: "SIZE", help: "such as 500KB; gives up quality, frames and then pixels"
  )
  static let motionBlur = Option(name: "motion-blur", value: "N", help: "samples for each frame")
  static let codec = Option(
    name: "codec", value: "NAME", help: "for MP4: h264, hevc or av1",
    choices: ["h264", "hevc", "av1"])

  static var encoding: [Option] { [time, frames, matte, quality, maxSize, motionBlur] }
}

extension Arguments {
  func jobOptions() throws(UsageError) -> JobOptions {
    var settings = RenderSettings()
    settings.extent = try extent()
    settings.isStrict = has(.strict)
    if try color(of: .matte, appearance: .light)?.pixel().isOpaque == false {
      throw UsageError("--matte must be an opaque colour")
    }
    settings.matte = all(.matte).first
    settings.quality = try integer(of: .quality, in: Quality.range)
    settings.samplesPerFrame = try integer(of: .motionBlur, in: 1...256) ?? 1
    settings.sizeLimit = try value(
      of: .maxSize, "a size such as 500KB, 2MB or 1.5MiB", parse: Int.init(byteCount:))
    settings.codec =
      try value(of: .codec, "h264, hevc or av1") { VideoCodec(rawValue: $0.lowercased()) }
      ?? settings.codec
    var overrides = try sceneOverrides()
    if case .moment(let time) = settings.extent { overrides.moment = time }
    var options = JobOptions(overrides: overrides, settings: settings, signature: signature)
    options.timeout = try timeout()
    return options
  }

  /// Refuses the options that none of the outputs could obey.
  func check(_ outputs: [Output]) throws(UsageError) {
    if has(.codec), !outputs.contains(where: { $0.format == .mp4 }) {
      throw UsageError("--codec goes with an .mp4 output")
    }
    if let still = outputs.first(where: \.isStill), case .frames(let range) = try extent(),
      range.lowerBound < range.upperBound
    {
      throw UsageError(
        "\(still.path.quoted) holds one frame; for a range, use a pattern such as frames/%04d.png")
    }
  }

  private func extent() throws(UsageError) -> RenderSettings.FrameExtent {
    let time = try value(of: .time, "a time such as 0.5 or 300ms", parse: Self.time)
    let frames = try value(of: .frames, "a frame or a rising range, such as 12 or 0-29") {
      text -> ClosedRange<Int>? in
      let ends = text.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false).map {
        Int($0)
      }
      guard let first = ends[0], let last = ends[ends.count - 1], first <= last else { return nil }
      return first...last
    }
    if time != nil, frames != nil {
      throw UsageError("--time does not go with --frames; keep only one")
    }
    return time.map { .moment($0) } ?? frames.map { .frames($0) } ?? .whole
  }
}

extension Int {
  /// A kilobyte is 1,000 bytes, which is the safer reading of someone else's limit.
  fileprivate init?(byteCount text: String) {
    let unit = text.lowercased().drop { !$0.isLetter }
    let units = [
      "": 1, "b": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 0x1p10,
      "mib": 0x1p20, "gib": 0x1p30,
    ]
    guard let factor = units[String(unit)],
      let number = Double(decimal: text.dropLast(unit.count).filter { $0 != " " }),
      (1...1e15).contains(number * factor)
    else { return nil }
    self.init(number * factor)
  }
}
