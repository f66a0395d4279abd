import Diagnostics
import Drawing
import Errors
import Geometry
import Images
import Media
import Posix
import SVG

/// What all the stores of one scene have in common. It is changed only while the scene is read.
package final class SharedAssets: @unchecked Sendable {
  package typealias Reporter = (Diagnostic.Severity, String) -> Void

  package let inputs: InputLog
  package let live: LiveAssets
  package let players = RecordingPlayer.Pool()
  let cache: ImageCache
  /// Once it has passed, no more files are read. It holds only until the scene has been read.
  private(set) var deadline: Deadline
  var openSVGFiles = 0
  /// The bitmaps that have yet to be decoded, each with the first place that names it.
  private var pending: [(file: ImageFile, report: Reporter)] = []
  private var noted: Set<ObjectIdentifier> = []

  init(inputs: InputLog, cache: ImageCache, deadline: Deadline) {
    self.inputs = inputs
    self.cache = cache
    self.deadline = deadline
    live = LiveAssets(inputs: inputs)
  }

  /// Notes where an image is named. Its warnings are reported there at once, and any damage when reading is finished.
  package func note(_ image: LoadedImage, report: @escaping Reporter) {
    guard noted.insert(ObjectIdentifier(image)).inserted else { return }
    for warning in image.warnings { report(.warning, warning) }
    note(image.contents.bitmaps, report: report)
  }

  package func note(_ bitmaps: [Image], report: @escaping Reporter) {
    for case let file as ImageFile in bitmaps.map(\.source)
    where noted.insert(ObjectIdentifier(file)).inserted {
      pending.append((file, report))
    }
  }

  /// Whether it matters how large the images are drawn.
  package var hasLargeImages: Bool { pending.contains { !$0.file.isSmall } }

  /// Decodes the bitmaps that have been noted, side by side, so that a damaged one is an error before anything is drawn.
  /// - Parameters:
  ///   - resolutions: How finely the first frame draws them, by the identities of their sources. The others are
  ///     decoded as small as they can be.
  ///   - includesLarge: False if the scene is faulty anyway, and not worth the time.
  package func decodeImages(
    resolutions: [ObjectIdentifier: [Resolution]], includesLarge: Bool, threads: Int
  ) {
    var work: [(file: ImageFile, halvings: Int)] = []
    var reporters: [Reporter] = []
    var pixels = 0
    for (file, report) in pending where includesLarge || file.isSmall {
      let drawn = resolutions[ObjectIdentifier(file)]
      for halvings in Set(drawn?.map(file.halvings) ?? [file.halvings(for: nil)]).sorted() {
        work.append((file, halvings))
        reporters.append(report)
        if drawn != nil || file.isSmall { pixels += file.pixels(halvings: halvings) }
      }
      do { try cache.check(pixels: pixels) } catch {
        return report(.error, "cannot use the image \(file.name.quoted): \(error.message)")
      }
    }
    let problems = work.map(threads: hasLargeImages || work.count > 16 ? threads : 1) {
      [deadline, inputs] file, halvings in
      var problems: [(Diagnostic.Severity, String)] = []
      do throws(Failure) {
        try deadline.check()
        try file.preload(halvings: halvings) {
          problems.append((.warning, "in the image \(file.name.quoted), \($0)"))
        }
      } catch {
        if error.reason == .missingLibrary { inputs.noteMissingLibrary() }
        problems.append((.error, "cannot use the image \(file.name.quoted): \(error.message)"))
      }
      return problems
    }
    for (report, found) in zip(reporters, problems) {
      for (severity, message) in found { report(severity, message) }
    }
  }

  /// Lets go of the reporters, which hold on to all that built the scene.
  package func finishReading() {
    // An image that only an expression names has no place of its own, so its warnings come with those of drawing.
    for image in live.imagesWithWarnings where !noted.contains(ObjectIdentifier(image)) {
      for warning in image.warnings { inputs.warn(warning) }
    }
    pending = []
    deadline = .never
  }
}
