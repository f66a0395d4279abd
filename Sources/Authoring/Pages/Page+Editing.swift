import Batches
import Posix

extension Page {
  /// The page with each marker followed by a reference to its picture. One that already names the
  /// right files stays as its author wrote it.
  /// - Parameter pictures: In the order of the page.
  package func showing(_ pictures: [(Marker, Illustration)]) -> [UInt8] {
    var (result, copied) = ([UInt8](), 0)
    for (range, new) in pictures.compactMap(edit) {
      result.append(contentsOf: bytes[copied..<range.lowerBound] + new)
      copied = range.upperBound
    }
    return result + bytes[copied...]
  }

  /// Whether `showing` would leave this one as it is.
  package func shows(_ picture: Illustration, after marker: Marker) -> Bool {
    edit(after: marker, to: picture) == nil
  }

  private func edit(after marker: Marker, to picture: Illustration) -> (
    range: Range<Int>, new: [UInt8]
  )? {
    let old = reference(after: marker, to: picture)
    let new = Array(picture.reference(on: self, inHTML: marker.isInHTML, replacing: old).utf8)
    if let old {
      let stays =
        old.form == .indirect || picture.isNamed(by: old, on: self) || bytes[old.range] == new[...]
      return stays ? nil : (old.range, new)
    }
    let line = lines[marker.line]
    let ending = Array(
      lines[...marker.line].lazy.map { bytes[$0.range.upperBound..<$0.end] }.last { !$0.isEmpty }
        ?? [10])
    // Without an empty line, what follows would join the picture's paragraph.
    let isCrowded = !marker.isInHTML && lines.dropFirst(marker.line + 1).first?.isBlank == false
    let indent = Array(line.text.prefix(while: \.isWhitespace).utf8)
    let end = line.range.upperBound
    return (end..<end, ending + indent + new + (isCrowded ? ending : []))
  }

  /// The image that starts the line after a marker. Formatters put an empty line between them, but an
  /// image that far off could be anyone's, so it must bear the picture's name, or that of another block.
  private func reference(after marker: Marker, to picture: Illustration) -> ImageReference? {
    let following = lines[(marker.line + 1)...]
    let isApart = following.first?.isBlank == true
    let limit = markers.first { $0.line > marker.line }?.line ?? lines.count
    let paragraph = following[..<limit].dropFirst(isApart ? 1 : 0).prefix { !$0.isBlank }
    guard let first = paragraph.first, let last = paragraph.last,
      let reference = ImageReference(bytes[first.range.lowerBound..<last.range.upperBound])
    else { return nil }
    let isOurs = reference.urls.prefix(Variant.every.count).contains { url in
      let stem = FilePath(url.utf8.percentDecoded).stem
      let name =
        Variant.every.map { stem.hasSuffix($0.suffix) ? stem.dropLast($0.suffix.count) : stem[...] }
        .min { $0.count < $1.count } ?? ""
      let isBlock =
        name.hasPrefix(path.stem + "-") && Int(name.dropFirst(path.stem.count + 1)) != nil
      return name == picture.file.stem || stem == picture.file.stem
        || (marker.embedded != nil && isBlock)
    }
    return !isApart || isOurs ? reference : nil
  }
}
