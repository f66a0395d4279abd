import Assets
import Diagnostics
import Drawing
import Errors
import Expressions
import Layers
import SVG
import Text

/// Loads the images and fonts that values name.
extension BuildContext {
  func image(_ datum: Datum, at source: SourceValue) -> ImageContents? {
    guard let name = decode(source, as: datum, with: { $0.string() }) else { return nil }
    do {
      return try image(named: name, at: source)
    } catch {
      return fail(at: source, error.message)
    }
  }

  func image(named name: String, at source: SourceValue) throws(Failure) -> ImageContents {
    let assets = assets(for: source)
    do {
      let image = try assets.image(name)
      assets.shared.note(image) { [self] severity, message in
        if severity == .error { error(at: source, message) } else { warn(at: source, message) }
      }
      return image.contents
    } catch {
      throw Failure("cannot use the image \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  func font(_ datum: Datum, at source: SourceValue) -> FontFamily? {
    guard let name = decode(source, as: datum, with: { $0.string() }) else { return nil }
    do {
      return try assets(for: source).font(name)
    } catch {
      return fail(at: source, "cannot use the font \(name.quoted)\(inLayer): \(error.message)")
    }
  }

  private var inLayer: String { scope?.writtenName.map { " in the layer \($0.quoted)" } ?? "" }
}
