import CZlib

/// What an image file says about its pixels, besides the pixels themselves.
package struct ImageMetadata {
  /// Nil for sRGB, which is also what a file that says nothing is taken to be.
  private(set) var colorSpace: ColorSpace?
  private(set) var orientation = ExifOrientation.upright

  init() {}

  /// Where a file describes its colours in several ways, the first of these counts, as the PNG
  /// specification says: `cICP`, `iCCP`, `sRGB`, and then `gAMA` with `cHRM`.
  init(png file: [UInt8]) {
    let chunks = Self.chunks(ofPNG: file)
    orientation = ExifOrientation(exif: chunks["eXIf"] ?? [])

    let coded = chunks["cICP"].map { ColorSpace(codePoints: Array($0)) }
    if case .parametric? = coded {
      colorSpace = coded
    } else if let profile = chunks["iCCP"] {
      // The profile follows its name, a null byte and a byte for the method of compression.
      colorSpace = .profile(Self.inflated(profile.drop { $0 != 0 }.dropFirst(2)))
    } else if chunks["sRGB"] == nil {
      func numbers(in name: String) -> [Double] {
        let chunk = chunks[name] ?? []
        return (0..<min(8, chunk.count / 4)).map {
          Double(chunk.dropFirst(4 * $0).prefix(4).bigEndianValue) / 100_000
        }
      }
      colorSpace =
        coded ?? ColorSpace(gamma: numbers(in: "gAMA").first, chromaticities: numbers(in: "cHRM"))
    }
    if colorSpace?.isSRGB == true { colorSpace = nil }
  }

  init(jpeg file: [UInt8]) {
    let profileLabel = "ICC_PROFILE\0".utf8
    var profileParts: [ArraySlice<UInt8>] = []
    var exif: ArraySlice<UInt8>?
    for (marker, bytes) in Self.segments(ofJPEG: file).beforeScan {
      let contents = bytes.dropFirst(4)
      if marker == JPEGMarker.exif, contents.starts(with: ExifOrientation.label) {
        exif = exif ?? contents
      } else if marker == JPEGMarker.profile, contents.starts(with: profileLabel) {
        profileParts.append(contents.dropFirst(profileLabel.count))
      }
    }
    orientation = ExifOrientation(exif: exif ?? [])
    // Each part starts with its own number and the count of parts.
    let ordered = profileParts.sorted { $0.first ?? 0 < $1.first ?? 0 }
    colorSpace = ordered.isEmpty ? nil : .profile(ordered.flatMap { $0.dropFirst(2) })
  }

  init(webP file: [UInt8]) {
    // A chunk is its name, its length and its contents, padded to an even length.
    var rest = file.dropFirst(12)
    while rest.count >= 8 {
      let length = rest.dropFirst(4).prefix(4).reversed().bigEndianValue
      let contents = rest.dropFirst(8).prefix(length)
      if rest.starts(with: "ICCP".utf8) { colorSpace = .profile(Array(contents)) }
      if rest.starts(with: "EXIF".utf8) { orientation = ExifOrientation(exif: contents) }
      rest = rest.dropFirst(8 + length + length % 2)
    }
  }

  package static func isAnimated(png file: [UInt8]) -> Bool { chunks(ofPNG: file)["acTL"] != nil }

  private static let pngChunkNames: Set = ["acTL", "cICP", "iCCP", "sRGB", "gAMA", "cHRM", "eXIf"]

  /// The contents of those that are named above.
  private static func chunks(ofPNG file: [UInt8]) -> [String: ArraySlice<UInt8>] {
    // A chunk is its length, its name, its contents and a checksum.
    var chunks: [String: ArraySlice<UInt8>] = [:]
    var rest = file.dropFirst(8)
    while rest.count >= 12 {
      let length = rest.prefix(4).bigEndianValue
      let name = String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self)
      if pngChunkNames.contains(name) { chunks[name] = rest.dropFirst(8).prefix(length) }
      rest = rest.dropFirst(name == "IEND" ? rest.count : 12 + length)
    }
    return chunks
  }

  /// - Returns: The segments up to the first scan, and the rest of the file from there.
  private static func segments(ofJPEG file: [UInt8]) -> (
    beforeScan: [(marker: UInt8, bytes: ArraySlice<UInt8>)], rest: ArraySlice<UInt8>
  ) {
    // A segment is 0xFF, a marker, its length and its contents. Padding and stray bytes may come between.
    var segments: [(marker: UInt8, bytes: ArraySlice<UInt8>)] = []
    var rest = file.dropFirst(2)
    while rest.count >= 4 {
      let marker = rest[rest.startIndex + 1]
      guard rest.first == 0xFF, marker != 0xFF, marker != 0 else {
        rest = rest.dropFirst()
        continue
      }
      if marker == JPEGMarker.startOfScan { break }
      let bytes = rest.prefix(2 + rest.dropFirst(2).prefix(2).bigEndianValue)
      segments.append((marker, bytes))
      rest = rest.dropFirst(bytes.count)
    }
    return (segments, rest)
  }

  /// A JPEG file without the segments that may tell where and by whom it was taken. Nil for any other file, and for one that needs its
  /// metadata.
  static func bareJPEG(_ file: [UInt8]) -> [UInt8]? {
    let metadata = ImageMetadata(jpeg: file)
    guard file.starts(with: [0xFF, 0xD8]), metadata.colorSpace == nil,
      metadata.orientation == .upright
    else { return nil }
    let (segments, rest) = segments(ofJPEG: file)
    // Only printers' files have Adobe's segment for a reason, and not every player reads those.
    guard !segments.contains(where: { $0.marker == JPEGMarker.adobe }) else { return nil }
    let kept = segments.filter { $0.marker < JPEGMarker.exif }.flatMap(\.bytes)
    // A phone may append more pictures, or a video, after the end of the image.
    guard rest.starts(with: [0xFF, JPEGMarker.startOfScan]),
      let end = rest.indices.dropLast().first(where: {
        rest[$0] == 0xFF && rest[$0 + 1] == JPEGMarker.endOfImage
      })
    else { return nil }
    return [UInt8](file[..<2]) + kept + [UInt8](rest[...(end + 1)])
  }

  private enum JPEGMarker {
    static let endOfImage: UInt8 = 0xD9
    static let adobe: UInt8 = 0xEE
    static let startOfScan: UInt8 = 0xDA
    static let exif: UInt8 = 0xE1
    static let profile: UInt8 = 0xE2
  }

  /// Empty if it is damaged, or larger than any real profile.
  private static func inflated(_ packed: ArraySlice<UInt8>) -> [UInt8] {
    let room = 16 << 20
    return [UInt8](unsafeUninitializedCapacity: room) { buffer, count in
      var size = uLongf(room)
      let status = uncompress(buffer.baseAddress, &size, Array(packed), uLong(packed.count))
      count = status == Z_OK ? Int(size) : 0
    }
  }
}

extension Sequence<UInt8> {
  var bigEndianValue: Int { reduce(0) { $0 << 8 | Int($1) } }
}
