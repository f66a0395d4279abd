/// libav plays most files that are cut short as if they were whole. These are the signs of a cut that do not show in
/// the times of the packets.
extension Demuxer {
  /// Ask it after the last packet has been read.
  var endsTooSoon: Bool {
    switch container {
    case "mov": input.position > input.size
    case "wav": isShorterThanRIFFHeaderSays
    case "ogg": !endsWithLastOggPage
    case "aac": endsInsideADTSFrame
    default: false
    }
  }

  private var isShorterThanRIFFHeaderSays: Bool {
    let stated = input.bytes(in: 4..<8).reversed().reduce(0) { $0 << 8 | Int($1) }
    // Programs that write to a pipe cannot know the length, and put in one from about here on.
    let unknown = 0x7FFF_0000
    return stated < unknown && stated > input.size
  }

  /// A frame of bare AAC starts with twelve set bits, and states its length in bits 30 to 42. libav passes on a frame
  /// that is too short.
  private var endsInsideADTSFrame: Bool {
    let header = input.bytes(in: lastPacketPosition..<lastPacketPosition + 6).map(Int.init)
    guard header.count == 6 else { return true }
    guard header[0] == 0xFF, header[1] >> 4 == 0xF else { return false }
    let length = (header[3] & 3) << 11 | header[4] << 3 | header[5] >> 5
    return lastPacketPosition + length > input.size
  }

  /// By RFC 3533, a page has a header of 27 bytes, a table with the lengths of its segments, and then those. A flag in
  /// the header marks the last page of a stream.
  private var endsWithLastOggPage: Bool {
    let headerSize = 27
    let largestPage = 65_307
    let lastPageFlag = UInt8(4)
    let tail = input.bytes(in: input.size - largestPage..<input.size)
    return tail.indices.dropLast(headerSize - 1).contains { start in
      guard tail[start...].starts(with: "OggS\0".utf8), tail[start + 5] & lastPageFlag != 0 else {
        return false
      }
      let segmentCount = Int(tail[start + headerSize - 1])
      let lengths = tail[(start + headerSize)...].prefix(segmentCount)
      return lengths.reduce(start + headerSize + segmentCount) { $0 + Int($1) } <= tail.count
    }
  }
}
