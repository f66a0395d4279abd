import AnimRenderKit
import Batches
import Diagnostics
import Posix
import SceneFormat

/// A page without scripts that shows each scene's outputs beside its source.
package enum Gallery {
  /// In bytes. A longer source is not shown; it is usually a Lottie export.
  private static let longestSource = 40_000

  private static let head = """
    <!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="generator" content="animrender">
    """

  /// Whether a page is an earlier gallery, and so may be replaced.
  package static func recognizes(_ page: [UInt8]) -> Bool {
    page.lazy.filter { $0 != .carriageReturn }.starts(with: head.utf8)
  }

  /// - Parameter folder: Where the page will be.
  package static func page(of results: [JobResult], in folder: FilePath) -> String {
    var groups: [[JobResult]] = []
    for result in results {
      if groups.last?[0].job.source.name == result.job.source.name {
        groups[groups.count - 1].append(result)
      } else {
        groups.append([result])
      }
    }
    let links = groups.enumerated().map {
      ##"<a href="#scene-\##($0 + 1)">\##($1[0].job.source.stem.markupEscaped)</a>"##
    }
    return """
      \(head)
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Gallery</title>
      <style>
      \(WebStyle.base)
      body { max-width: 1280px; margin: auto; padding: 24px }
      nav { display: flex; flex-wrap: wrap; gap: 4px 16px }
      section { display: grid; grid-template-columns: repeat(auto-fit, minmax(320px, 1fr)); gap: 24px;
        margin-top: 24px; padding: 20px; border-radius: 12px; background: var(--panel) }
      h2 { margin: 0 } p { margin: 4px 0 12px; color: var(--faint) }
      img, video { max-width: 100%; vertical-align: top; margin: 0 8px 8px 0; outline: 1px solid var(--rule) }
      figure { display: inline-block; vertical-align: top; max-width: 100%; margin: 0 8px 8px 0 }
      figcaption { color: var(--faint); overflow-wrap: anywhere }
      figure pre { width: 0; min-width: max(100%, 240px); box-sizing: border-box; white-space: pre-wrap }
      section:has(figure) { grid-template-columns: minmax(0, 1fr) }
      pre { max-height: 420px; overflow: auto }
      </style>
      <h1>Gallery</h1>
      <nav>\(links.joined(separator: "\n"))</nav>
      \(groups.enumerated().map { section($1, number: $0 + 1, in: folder) }.joined(separator: "\n"))
      </html>

      """
  }

  private static func section(_ results: [JobResult], number: Int, in folder: FilePath) -> String {
    let source = results[0].job.source
    let document = source.document()
      .flatMap { source.mayQuote($0) ? $0 : nil }
    let title = (document?.title ?? source.stem).markupEscaped
    let about = [
      source.stem + "." + FilePath(source.name).fileExtension,
      document?.json?["description"]?.string,
    ].compactMap { $0 }
    let shown = results.flatMap { previews(of: $0, title: title, in: folder) }
    var seen: Set<String> = []
    let text = document.map {
      $0.text.count > longestSource
        ? "\($0.text.count) bytes, too long to show." : String(decoding: $0.text, as: UTF8.self)
    }
    return """
      <section id="scene-\(number)">
      <div><h2>\(title)</h2><p>\(about.map(\.markupEscaped).joined(separator: "<br>"))</p>
      \(shown.filter { seen.insert($0).inserted }.joined(separator: "\n"))</div>
      <pre tabindex="0"><code>\((text ?? "").markupEscaped)</code></pre>
      </section>
      """
  }

  /// A row of data is one figure, with its warnings under its pictures.
  private static func previews(of result: JobResult, title: String, in folder: FilePath) -> [String]
  {
    let row = result.job.options.overrides.row
    // A figure is too narrow for the lines of the source.
    let messages = result.diagnostics.withTheirNotes.map { group in
      row == nil
        ? group.map(\.text).joined(separator: "\n") : "\(group[0].severity): \(group[0].message)"
    }
    let text = messages.joined(separator: "\n").markupEscaped
    let problems = text.isEmpty ? [] : [#"<pre class="problems">\#(text)</pre>"#]
    let pictures =
      result.diagnostics.hasErrors
      ? [] : result.job.outputs.map { preview(of: $0, title: title, in: folder) }
    guard let row else {
      return pictures.isEmpty ? problems : pictures
    }
    let caption = "<figcaption>\(row.title.markupEscaped)</figcaption>"
    return ["<figure>\(([caption] + pictures + problems).joined())</figure>"]
  }

  private static func preview(of output: Output, title: String, in folder: FilePath) -> String {
    let url = FilePath(output.path).relative(to: folder).urlEscaped
    return switch output.format {
    case .gif, .webp, .apng, .png, .svg: #"<img src="\#(url)" alt="\#(title)" loading="lazy">"#
    case .mp4, .webm:
      #"<video src="\#(url)" aria-label="\#(title)" autoplay loop muted playsinline></video>"#
    default: #"<a href="\#(url)">\#(FilePath(output.path).name.markupEscaped)</a>"#
    }
  }
}
