import Batches
import JSONSource
import Posix

/// A picture on a page, in all its variants.
package struct Illustration {
  /// The file of the plain variant, whether or not that is among them.
  package let file: FilePath
  package let variants: [Variant]
  /// For a reference that has no alternative text yet.
  let title: String

  package init(file: FilePath, variants: [Variant], title: String) {
    (self.file, self.variants, self.title) = (file, variants, title)
  }

  /// - Parameter alternative: As the old reference had it, and whether that was HTML.
  func reference(on page: Page, alternative: (text: String, isMarkup: Bool)?) -> String {
    let plain = title.split(whereSeparator: \.isWhitespace).joined(separator: " ").printable
    // DocC finds a picture and its variants by the name alone.
    guard page.catalog == nil, variants.count > 1 || variants[0].scale ?? 1 > 1 else {
      let text = alternative.map { $0.isMarkup ? $0.text.escaping("\\[]`*_") : $0.text }
      let target = page.catalog == nil ? url(of: variants[0], on: page) : file.name.urlEscaped
      return "![\(text ?? plain.escaping("\\[]<>`*_&"))](\(target))"
    }
    let isPaired = variants.contains { $0.appearance != variants[0].appearance }
    let groups = [
      variants.filter { $0.appearance == variants[0].appearance },
      variants.filter { $0.appearance != variants[0].appearance },
    ]
    let sets = groups.map { group in
      group.map { url(of: $0, on: page) + ($0.scale.map { " \($0)x" } ?? "") }.joined(
        separator: ", ")
    }
    let text = alternative.map { $0.isMarkup ? $0.text : $0.text.unescaped.markupEscaped }
    let image =
      #"<img src="\#(url(of: variants[0], on: page))""#
      + (variants[0].scale == nil ? "" : #" srcset="\#(sets[0])""#)
      + #" alt="\#(text ?? plain.markupEscaped)">"#
    return isPaired
      ? #"<picture><source media="(prefers-color-scheme: dark)" srcset="\#(sets[1])">\#(image)</picture>"#
      : image
  }

  private func url(of variant: Variant, on page: Page) -> String {
    FilePath(variant.naming(file.text)).relative(to: page.path.parent).urlEscaped
  }
}

/// Markdown's backslashes.
extension String {
  fileprivate func escaping(_ special: String) -> String {
    unicodeScalars.map { special.unicodeScalars.contains($0) ? "\\\($0)" : "\($0)" }.joined()
  }

  fileprivate var unescaped: String {
    var isEscaped = false
    return filter { character in
      isEscaped = character == "\\" && !isEscaped
      return !isEscaped
    }
  }
}
