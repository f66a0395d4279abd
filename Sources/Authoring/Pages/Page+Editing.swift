import Batches
import Posix

extension Page {
  /// The page with each marker followed by a reference to its picture. One that already names the
  /// right files stays as its author wrote it.
  /// - Parameter pictures: In the order of the page.
  package func showing(_ pictures: [(Marker, Illustration)]) -> [UInt8] {
    var result = bytes
    for (marker, picture) in pictures.reversed() {
      let old = reference(after: marker, to: picture)
      let new = picture.reference(on: self, alternative: old?.reference.alternative)
      guard old == nil || old?.reference.urls != ImageReference(new)?.urls else { continue }
      let line = lines[marker.line]
      let indent = Array(line.text.prefix(while: \.isWhitespace).utf8)
      if let old {
        result.replaceSubrange(old.range, with: indent + new.utf8)
        continue
      }
      let ending =
        lines.lazy.map { bytes[$0.range.upperBound..<$0.end] }.prefix(marker.line + 1).last {
          !$0.isEmpty
        } ?? [10]
      // Without an empty line, what follows would join the picture's paragraph.
      let isCrowded = lines.dropFirst(marker.line + 1).first?.isBlank == false
      result.insert(
        contentsOf: Array(ending) + indent + new.utf8 + (isCrowded ? ending : []),
        at: line.range.upperBound)
    }
    return result
  }

  /// The image on the line after a marker. Formatters put an empty line between them, but an image
  /// that far off could be anyone's, so it must bear the picture's name.
  private func reference(after marker: Marker, to picture: Illustration) -> (
    reference: ImageReference, range: Range<Int>
  )? {
    let following = lines[(marker.line + 1)...]
    let isApart = following.first?.isBlank == true
    let paragraph = following.dropFirst(isApart ? 1 : 0).prefix { !$0.isBlank }.prefix(20)
    for last in paragraph.indices {
      let own = paragraph[...last]
      guard let reference = ImageReference(own.map(\.text).joined(separator: "\n")) else {
        continue
      }
      let stem = picture.file.stem.urlEscaped
      let isOurs = reference.urls.contains { url in
        [".", "~dark", "@"].contains {
          url.split(separator: "/").last?.hasPrefix(stem + $0) == true
        }
      }
      return !isApart || isOurs
        ? (reference, lines[own.startIndex].range.lowerBound..<lines[last].range.upperBound) : nil
    }
    return nil
  }
}
