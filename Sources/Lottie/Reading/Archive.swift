import CZlib
import Diagnostics
import Errors
import JSONSource
import Posix

/// A Telegram sticker or a dotLottie file, unpacked.
package struct Archive {
  /// The animation's name in the archive; nil if it has none.
  package let name: String?
  package let json: [UInt8]
  /// What else there is, by path.
  package private(set) var files: [String: [UInt8]] = [:]
  /// What is in it and is not used.
  package private(set) var omissions: [String] = []

  package static var sizeLimit: Int { 128 << 20 }

  /// Nil if the bytes are neither gzip nor zip.
  package init?(_ bytes: [UInt8], within work: WorkBudget) throws(Failure) {
    if bytes.starts(with: [0x1F, 0x8B]) {
      (name, json) = (
        nil,
        try Self.inflate(bytes[...], window: MAX_WBITS + 16, limit: Self.sizeLimit, within: work)
      )
      return
    }
    guard bytes.starts(with: "PK".utf8), bytes.dropFirst(2).first ?? .max < 8 else { return nil }
    files = try Self.unzip(bytes, within: work)
    let animations = files.keys.filter {
      ($0.hasPrefix("animations/") || $0.hasPrefix("a/")) && $0.hasSuffix(".json")
    }.sorted()
    let manifest = files["manifest.json"].flatMap {
      bytes in
      work.withoutRefusal {
        JSON.parse(SourceFile(name: "", bytes: bytes, within: work), within: work)
      }
    }
    let listed = manifest?["animations"]?.elements ?? []
    let wanted = [
      manifest?["initial"]?["animation"], manifest?["activeAnimationId"], listed.first?["id"],
    ].lazy.compactMap { [files] id -> String? in
      guard case .string(let id) = id?.content else { return nil }
      return ["a/\(id).json", "animations/\(id).json"].first { files[$0] != nil }
    }
    guard let chosen = wanted.first ?? animations.first, let found = files[chosen] else {
      throw Failure("this zip file has no animation in animations/ or a/, so it is not dotLottie")
    }
    (name, json) = (chosen, found)
    if animations.count > 1 {
      omissions.append("only \(chosen.quoted) of its \(animations.count) animations is drawn")
    }
    if listed.contains(where: {
      $0["initialTheme"]?.isNull == false || $0["defaultTheme"]?.isNull == false
    }) {
      omissions.append("its theme is not applied; give the slots their values with --set")
    }
  }

  /// Reads the directory at the end, which has the true sizes.
  private static func unzip(_ bytes: [UInt8], within work: WorkBudget) throws(Failure) -> [String:
    [UInt8]]
  {
    func slice(_ start: Int, _ count: Int) throws(Failure) -> ArraySlice<UInt8> {
      guard start + count <= bytes.count else {
        throw Failure("the zip file is cut short or damaged at byte \(min(start, bytes.count))")
      }
      return bytes[start..<start + count]
    }
    func number(_ start: Int, _ count: Int) throws(Failure) -> Int {
      try slice(start, count).reversed().reduce(0) { $0 << 8 | Int($1) }
    }
    guard
      let end = bytes.indices.suffix(65_557).last(where: {
        bytes[$0...].starts(with: [0x50, 0x4B, 5, 6])
      })
    else {
      throw Failure("the zip file is cut short: it has no directory")
    }
    var (files, room, entry) = ([String: [UInt8]](), sizeLimit, try number(end + 16, 4))
    var unread = bytes.count
    for _ in 0..<(try number(end + 10, 2)) {
      guard try number(entry, 4) == 0x0201_4B50 else {
        throw Failure("the zip file's directory is damaged at byte \(entry)")
      }
      let name = String(decoding: try slice(entry + 46, number(entry + 28, 2)), as: UTF8.self)
      guard name.utf8.count <= String.longestName, !name.hasTooManyMarks else {
        throw Failure("the name \(name.quoted) in the zip file is too long")
      }
      guard work.afford(300 + name.utf8.count + 16 * name.cost) else { throw tooMuch(work) }
      let (method, header) = try (number(entry + 10, 2), number(entry + 42, 4))
      guard try number(entry + 8, 2) & 1 == 0, method == 0 || method == Z_DEFLATED else {
        throw Failure("\(name.quoted) in the zip file is encrypted, or not packed with deflate")
      }
      let packed = try slice(
        header + 30 + number(header + 26, 2) + number(header + 28, 2), number(entry + 20, 4))
      // Entries that share their data could have it unpacked over and over.
      unread -= packed.count
      guard unread >= 0 else { throw Failure("\(name.quoted) in the zip file overlaps another") }
      guard method != 0 || packed.count <= room else { throw tooLarge }
      let contents =
        method == 0
        ? Array(packed) : try inflate(packed, window: -MAX_WBITS, limit: room, within: work)
      guard try crc32(0, contents, uInt(contents.count)) == number(entry + 16, 4) else {
        throw Failure("\(name.quoted) in the zip file is damaged")
      }
      (files[name], room) = (contents, room - contents.count)
      entry += try 46 + number(entry + 28, 2) + number(entry + 30, 2) + number(entry + 32, 2)
    }
    return files
  }

  private static var tooLarge: Failure { Failure("it would unpack to over \(sizeLimit >> 20) MiB") }

  private static func tooMuch(_ work: WorkBudget) -> Failure {
    Failure(work.refusal(remedy: "make the archive smaller") ?? "it was not unpacked")
  }

  private static func inflate(
    _ packed: ArraySlice<UInt8>, window: Int32, limit: Int, within work: WorkBudget
  )
    throws(Failure) -> [UInt8]
  {
    // zlib keeps the stream's address, so it must not move.
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    stream.initialize(to: z_stream())
    defer { stream.deallocate() }
    guard inflate_start(stream, window) == Z_OK else { throw Failure("zlib could not start") }
    defer { inflateEnd(stream) }
    var (output, chunk, status) = ([UInt8](), [UInt8](repeating: 0, count: 1 << 16), Z_OK)
    packed.withUnsafeBufferPointer { input in
      (stream.pointee.next_in, stream.pointee.avail_in) = (
        UnsafeMutablePointer(mutating: input.baseAddress), uInt(input.count)
      )
      chunk.withUnsafeMutableBufferPointer { chunk in
        while status == Z_OK, output.count <= limit, !work.isSpent {
          (stream.pointee.next_out, stream.pointee.avail_out) = (
            chunk.baseAddress, uInt(chunk.count)
          )
          let unread = stream.pointee.avail_in
          status = CZlib.inflate(stream, Z_NO_FLUSH)
          let made = chunk.count - Int(stream.pointee.avail_out)
          output += UnsafeBufferPointer(rebasing: chunk[..<made])
          work.afford(10 + Int(unread - stream.pointee.avail_in) / 4 + made / 32)
          // A gzip file may be several joined together, and zlib stops after each.
          let rest = input.suffix(Int(stream.pointee.avail_in))
          if status == Z_STREAM_END, window > 0, rest.starts(with: [0x1F, 0x8B]) {
            status = inflateReset(stream)
          }
        }
      }
    }
    guard output.count <= limit else { throw tooLarge }
    guard !work.isSpent else { throw tooMuch(work) }
    guard status == Z_STREAM_END else {
      let reason = stream.pointee.msg.map { String(cString: $0) } ?? "it is cut short"
      let place = packed.count - Int(stream.pointee.avail_in)
      throw Failure("the packed data is damaged after byte \(place): \(reason)")
    }
    return output
  }
}
