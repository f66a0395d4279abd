import Posix

extension Output {
  /// The files of a numbered output that follow its new last frame, and are left from a longer render.
  ///
  /// To be sure that nothing else is removed, they must follow without a gap, and be PNG files of our
  /// encoder's making that have the size of the old frame at `last`.
  /// - Parameters:
  ///   - sample: A frame that has just been written.
  ///   - isInUse: Whether something else in this call reads or writes a file.
  func leftoverFrames(after last: Int, like sample: FilePath, isInUse: (FilePath) -> Bool)
    -> [FilePath]
  {
    guard let old = PNGHeader(of: FilePath(path(forFrame: last))),
      old.encoding == PNGHeader(of: sample)?.encoding
    else { return [] }
    var frames: [FilePath] = []
    while case let next = FilePath(path(forFrame: last + 1 + frames.count)),
      next.linkTarget == nil, !isInUse(next), PNGHeader(of: next) == old
    {
      frames.append(next)
    }
    return frames
  }
}

/// The first bytes of a PNG file, but for those that depend on the picture's contents.
private struct PNGHeader: Equatable {
  /// The width and the height.
  let size: [UInt8]
  /// The layout of the pixels, and the chunks that come before them.
  let encoding: [UInt8]

  init?(of path: FilePath) {
    guard path.kind == .regular, let bytes = try? File.reading(path.text).readBytes(count: 56),
      bytes.count == 56
    else { return nil }
    size = Array(bytes[16..<24])
    // What is left out is the size, the header's checksum, and the length of the first chunk of pixels.
    encoding = Array(bytes[..<16] + bytes[24..<29] + bytes[33..<46] + bytes[50..<54])
  }
}
