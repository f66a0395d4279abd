import Batches
import Diagnostics
import Posix

extension Page {
  /// The page with each comment followed by a reference to its picture. One that already names the
  /// right files stays as its author wrote it.
  /// - Parameter pictures: In the order of the page.
  package func showing(_ pictures: [(RenderComment, PageImage)]) -> [UInt8] {
    var result: [UInt8] = []
    var copied = 0
    for (range, new) in pictures.compactMap(edit) {
      result.append(contentsOf: bytes[copied..<range.lowerBound] + new)
      copied = range.upperBound
    }
    return result + bytes[copied...]
  }

  /// Whether `showing` would leave this one as it is.
  package func shows(_ picture: PageImage, after comment: RenderComment) -> Bool {
    edit(after: comment, to: picture) == nil
  }

  private func edit(after comment: RenderComment, to picture: PageImage) -> (
    range: Range<Int>, new: [UInt8]
  )? {
    let old = reference(after: comment, to: picture)
    let new = Array(picture.reference(on: self, inHTML: comment.isInHTML, replacing: old).utf8)
    if let old {
      let stays =
        old.syntax == .indirect || picture.isNamed(by: old, on: self)
        || bytes[old.range] == new[...]
      return stays ? nil : (old.range, new)
    }
    let line = lines[comment.line]
    let ending = Array(
      lines[...comment.line].lazy.map { bytes[$0.range.upperBound..<$0.end] }.last { !$0.isEmpty }
        ?? [.lineFeed])
    // Without an empty line, what follows would join the picture's paragraph.
    let isCrowded = !comment.isInHTML && lines.dropFirst(comment.line + 1).first?.isBlank == false
    let indent = Array(bytes[line.range].prefix { $0 <= .space })
    let end = line.range.upperBound
    return (end..<end, ending + indent + new + (isCrowded ? ending : []))
  }

  /// The image that starts the line after a comment. Formatters put an empty line between them, but an
  /// image that far off could be anyone's, so it must have the picture's name, or that of another block.
  private func reference(after comment: RenderComment, to picture: PageImage) -> ImageReference? {
    let following = lines[(comment.line + 1)...]
    let isApart = following.first?.isBlank == true
    let paragraph = following.dropFirst(isApart ? 1 : 0).prefix { !$0.isBlank && !$0.hasComment }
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
        || (comment.embedded != nil && isBlock)
    }
    return !isApart || isOurs ? reference : nil
  }
}
