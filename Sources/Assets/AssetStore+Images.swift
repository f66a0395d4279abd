import Diagnostics
import Drawing
import Errors
import Images
import Media
import Posix
import SVG
import Text

/// A bitmap or an SVG file, as a name has led to it.
package final class LoadedImage: Sendable {
  package let contents: ImageContents
  let name: String
  /// What of an SVG file is not drawn, each with its line.
  let warnings: [String]

  fileprivate init(_ contents: ImageContents, name: String, warnings: [String] = []) {
    self.contents = contents
    self.name = name
    self.warnings = warnings.map { "in the image \(name.quoted), \($0)" }
  }
}

extension AssetStore {
  /// How deep SVG files may show one another. A file that shows itself reaches this too.
  private static var mostNestedSVGFiles: Int { 8 }

  /// The kind of file is told by its contents, whatever its name says.
  func readImage(_ name: String) throws(Failure) -> LoadedImage {
    var bytes = try contents(of: name)
    let path = archive == nil && !name.hasPrefix("data:") ? path(named: name) : nil
    if Gzip.recognizes(bytes), case let unpacked = try Gzip.unpack(bytes),
      SVGDocument.recognizes(unpacked)
    {
      bytes = unpacked
    }
    // An APNG has a picture for those who cannot play it.
    let format = RecordingFormat(startingWith: bytes)
    if let format, format != .apng, format != .gif || !takesGIFsAsImages {
      throw Failure(#"it is a recording or an animation; show it in a layer of the type "video""#)
    }
    guard SVGDocument.recognizes(bytes) else {
      let kept = path == nil ? bytes : []
      let file = try ImageFile(name: name, bytes: bytes, cache: shared.cache, inputs: inputs) {
        () throws(Failure) in try path?.contents() ?? kept
      }
      let isAnimated = format == .gif && GIFBlocks.imageCount(in: bytes) != 1
      return LoadedImage(
        .bitmap(Image(size: file.size, source: file)), name: name,
        warnings: isAnimated ? ["only the first frame is drawn"] : [])
    }

    lazy var text = SourceText(indexing: bytes)
    func describe(_ problem: SVGProblem) -> String {
      let place = text.error(in: "", at: problem.offset, "").place
      return "at \(place?.line ?? 1):\(place?.column ?? 1), \(problem.failure.message)"
    }
    do throws(SVGProblem) {
      let document = try (path.map { store(in: $0.parent) } ?? self).svg(bytes, name: name)
      return LoadedImage(.svg(document), name: name, warnings: document.warnings.map(describe))
    } catch {
      throw Failure(describe(error), reason: error.failure.reason)
    }
  }

  /// Reads an SVG file that lies in this store's folder, and that may name only the files there.
  package func svg(_ bytes: [UInt8], name: String) throws(SVGProblem) -> SVGDocument {
    let files = store(
      in: folder, access: access.narrowed(to: folder, ofKind: "SVG"), archive: archive)
    shared.openSVGFiles += 1
    defer { shared.openSVGFiles -= 1 }
    let resources = SVGResources(
      image: { [shared] name throws(Failure) in
        guard shared.openSVGFiles < Self.mostNestedSVGFiles else {
          throw Failure(
            "SVG files show one another over \(Self.mostNestedSVGFiles) deep, or in a circle")
        }
        return try files.image(name).contents
      }, font: font, deadline: deadline)
    return try SVGDocument(bytes, name: name, resources: resources)
  }
}
