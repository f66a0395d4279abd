import Batches
import Diagnostics
import Posix

/// A picture on a page, in all its variants.
package struct PageImage {
  /// The file of the plain variant, whether or not that is among them.
  let file: FilePath
  private let variants: [Variant]
  /// For a reference that has no alternative text yet.
  private let title: String

  package init(file: FilePath, variants: [Variant], title: String) {
    self.file = file
    self.variants = variants
    self.title = title.split(whereSeparator: \.isWhitespace).joined(separator: " ").printable
  }

  /// Files that DocC would take for variants of this picture, though they are not made with it.
  package var strayVariants: [FilePath] {
    Variant.every.filter { other in !variants.contains { $0.suffix == other.suffix } }
      .map { FilePath($0.addingSuffix(to: file.text)) }.filter { $0.kind != nil }
  }

  func isNamed(by reference: ImageReference, on page: Page) -> Bool {
    let named = Set(
      reference.urls.map { $0.dropFirst($0.hasPrefix("./") ? 2 : 0).utf8.percentDecoded })
    return page.catalog == nil
      ? named == Set(variants.map { path(of: $0, on: page) })
      : named == [file.name] || named == [file.stem]
  }

  /// What takes the place of `old`, or else a new reference.
  func reference(on page: Page, inHTML: Bool, replacing old: ImageReference?) -> String {
    // DocC finds a picture and its variants by the name alone.
    let isDocC = page.catalog != nil
    if old?.syntax == .directive { return "\"\(file.name.escaping("\\\""))\"" }
    if old == nil, page.path.fileExtension == "tutorial" {
      return #"@Image(source: "\#(file.name.escaping("\\\""))", alt: "\#(title.escaping("\\\""))")"#
    }
    let isPlain = variants.count == 1 && variants[0].scale ?? 1 == 1
    guard isDocC || (isPlain && !inHTML && old?.syntax != .html) else {
      return markup(on: page, replacing: old)
    }
    let kept = old?.syntax == .markdown ? old?.attributes ?? [] : []
    let tip = kept.dropFirst().map { $1.contains("\"") ? " '\($1)'" : " \"\($1)\"" }.joined()
    let target = isDocC ? file.name : path(of: variants[0], on: page)
    return "![\(kept.first?.value ?? title.escaping("\\[]<>`*_&"))](\(target.urlEscaped)\(tip))"
  }

  private func markup(on page: Page, replacing old: ImageReference?) -> String {
    func sources(_ group: [Variant]) -> String {
      group.map { path(of: $0, on: page).urlEscaped + ($0.scale.map { " \($0)x" } ?? "") }.joined(
        separator: ", ")
    }
    let dark = variants.filter { $0.appearance != variants[0].appearance }
    let others = old?.attributes.map { name, value in
      old?.syntax == .html
        ? (
          name,
          value.split(separator: "\"", omittingEmptySubsequences: false).joined(separator: "&#34;")
        ) : (name, value.unescaped.markupEscaped)
    }
    let attributes =
      [("src", path(of: variants[0], on: page).urlEscaped)]
      + (variants[0].scale == nil ? [] : [("srcset", sources(variants.dropLast(dark.count)))])
      + (others ?? [("alt", title.markupEscaped)])
    let image = "<img" + attributes.map { " \($0)=\"\($1)\"" }.joined() + ">"
    return dark.isEmpty
      ? image
      : #"<picture><source media="(prefers-color-scheme: dark)" srcset="\#(sources(dark))">\#(image)</picture>"#
  }

  private func path(of variant: Variant, on page: Page) -> String {
    FilePath(variant.addingSuffix(to: file.text)).relative(to: page.path.parent)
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
